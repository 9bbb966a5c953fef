package io.diwall.core.mcp;

import io.diwall.ErrorCodes;
import io.diwall.Toolbox;
import io.diwall.core.support.Daemon;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs tool calls one at a time, in the order given: a click must not overtake its fill. */
final class CallQueue {
  static final int MAX_WAITING = 100;

  /** A reply as it travels, with its picture in base64. */
  record Answer(String text, boolean isError, @Nullable String png) {
    static Answer error(String text) {
      return new Answer(text, true, null);
    }
  }

  /** Cancelling its answer drops a call that waits, and interrupts one that runs. */
  record Call(String tool, String arguments, Runnable onStart, CompletableFuture<Answer> answer) {}

  private final Toolbox toolbox;
  private final Queue<Call> waiting = new ArrayDeque<>();
  private @Nullable Thread worker;
  private @Nullable Call running;
  private boolean closed;

  CallQueue(Toolbox toolbox) {
    this.toolbox = toolbox;
  }

  List<Toolbox.Tool> tools() {
    return toolbox.tools();
  }

  void submit(Call call) {
    if (enqueue(call)) {
      var unused = call.answer().whenComplete((answer, cancelled) -> withdraw(call));
    } else if (isClosed()) {
      call.answer().cancel(false);
    } else {
      call.answer()
          .complete(
              Answer.error(
                  "Failed (%s): %d calls are waiting, so this was not done. Wait for their replies."
                      .formatted(ErrorCodes.LIMIT_EXCEEDED, MAX_WAITING)));
    }
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  private synchronized boolean enqueue(Call call) {
    if (closed || waiting.size() >= MAX_WAITING) {
      return false;
    }
    waiting.add(call);
    if (worker == null) {
      worker = Daemon.of("diwall-calls", this::work);
      worker.start();
    }
    return true;
  }

  private synchronized void withdraw(Call call) {
    if (worker != null && call.equals(running)) {
      worker.interrupt();
    } else {
      waiting.remove(call);
    }
  }

  private void work() {
    for (Call call = next(); call != null; call = next()) {
      Answer answer = run(call);
      finish();
      call.answer().complete(answer);
    }
  }

  /** The thread ends with the queue, so that a server that nobody closes leaves none behind. */
  private synchronized @Nullable Call next() {
    while (!closed && !waiting.isEmpty()) {
      Call call = waiting.remove();
      if (!call.answer().isDone()) {
        running = call;
        return call;
      }
    }
    worker = null;
    return null;
  }

  /** Under the lock, so that one call's cancellation cannot reach the next. */
  private synchronized void finish() {
    running = null;
    Thread.interrupted();
  }

  private Answer run(Call call) {
    try {
      call.onStart().run();
      Toolbox.Reply reply = toolbox.call(call.tool(), call.arguments());
      return new Answer(
          reply.text(),
          reply.isError(),
          reply.image().map(image -> Base64.getEncoder().encodeToString(image.png())).orElse(null));
    } catch (RuntimeException | Error e) {
      // Its message has not been cleaned.
      return Answer.error(
          "Failed (%s): %s. Please report this."
              .formatted(ErrorCodes.INTERNAL, e.getClass().getName()));
    }
  }

  /** Cancels every call that has no answer yet, and those to come. */
  void close() {
    List<Call> unanswered;
    synchronized (this) {
      closed = true;
      unanswered = new ArrayList<>(waiting);
      if (running != null) {
        unanswered.add(running);
      }
    }
    unanswered.forEach(call -> call.answer().cancel(false));
  }
}
