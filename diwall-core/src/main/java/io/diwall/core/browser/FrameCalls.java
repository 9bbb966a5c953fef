package io.diwall.core.browser;

import io.diwall.core.support.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The commands for a document's frames, which travel in one message to the document itself. They
 * leave when the first answer is wanted.
 */
final class FrameCalls {
  /** The reply for a frame that its parent cannot call, such as one of another origin. */
  private static final String APART = "apart";

  private final Function<List<List<Object>>, Supplier<String>> send;
  private final List<List<Object>> calls = new ArrayList<>();
  private @Nullable Supplier<String> answer;
  private @Nullable List<String> replies;
  private @Nullable Fault failure;

  /** {@code send} returns the wait for the replies, a line each. */
  FrameCalls(Function<List<List<Object>>, Supplier<String>> send) {
    this.send = send;
  }

  boolean hasLeft() {
    return answer != null;
  }

  /** Returns the wait for the reply, which is empty if the frame must be asked by itself. */
  Supplier<Optional<String>> add(List<Object> call) {
    int place = calls.size();
    calls.add(call);
    return () -> Optional.of(replies().get(place)).filter(reply -> !reply.equals(APART));
  }

  private List<String> replies() {
    if (failure != null) {
      // They share a process, so one frame that hangs has held up all.
      throw failure;
    }
    if (replies == null) {
      answer = send.apply(calls);
      try {
        replies = List.of(answer.get().split("\n", -1));
      } catch (Fault fault) {
        failure = fault;
        throw fault;
      }
    }
    return replies;
  }
}
