package io.diwall.cli;

import io.diwall.ErrorCodes;
import io.diwall.Toolbox;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs tool calls one at a time, in the order given: a click must not overtake its fill. */
final class CallQueue implements AutoCloseable {
  static final int MAX_WAITING = 100;
  private static final long STOP_MILLIS = 5_000;

  /** A reply as it travels, with its picture in base64. */
  record Answer(String text, boolean isError, @Nullable String png) {
    static Answer error(String text) {
      return new Answer(text, true, null);
    }
  }

  private record Call(String tool, String arguments, CompletableFuture<Answer> answer) {}

  private final Toolbox toolbox;
  private final Queue<Call> waiting = new ArrayDeque<>();
  private final Thread worker;
  private @Nullable Call running;
  private boolean closed;

  CallQueue(Toolbox toolbox) {
    this.toolbox = toolbox;
    worker = Daemons.create("diwall-calls", this::work);
    worker.start();
  }

  List<Toolbox.Tool> tools() {
    return toolbox.tools();
  }

  /** Cancelling the result drops a call that waits, and interrupts one that runs. */
  synchronized CompletableFuture<Answer> submit(String tool, String arguments) {
    var call = new Call(tool, arguments, new CompletableFuture<>());
    if (closed) {
      call.answer().cancel(false);
    } else if (waiting.size() >= MAX_WAITING) {
      call.answer()
          .complete(
              Answer.error(
                  "Failed (%s): %d calls are waiting, so this was not done. Wait for their replies."
                      .formatted(ErrorCodes.LIMIT_EXCEEDED, MAX_WAITING)));
    } else {
      waiting.add(call);
      var unused = call.answer().whenComplete((answer, cancelled) -> withdraw(call));
      notifyAll();
    }
    return call.answer();
  }

  private synchronized void withdraw(Call call) {
    if (call.equals(running)) {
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

  private synchronized @Nullable Call next() {
    while (!closed) {
      Call call = waiting.poll();
      if (call == null) {
        try {
          wait();
        } catch (InterruptedException meantForACall) {
          // None is running.
        }
      } else if (!call.answer().isDone()) {
        running = call;
        return call;
      }
    }
    return null;
  }

  /** Under the lock, so that one call's cancellation cannot reach the next. */
  private synchronized void finish() {
    running = null;
    Thread.interrupted();
  }

  private Answer run(Call call) {
    try {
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

  /** Ends the session too, unless its call will not stop: that one is left to the runner. */
  @Override
  public void close() {
    cancelAll();
    try {
      worker.join(STOP_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!worker.isAlive()) {
      toolbox.close();
    }
  }

  /** Cancels every call that has no answer yet, and those to come. */
  void cancelAll() {
    Queue<Call> unanswered;
    synchronized (this) {
      closed = true;
      unanswered = new ArrayDeque<>(waiting);
      if (running != null) {
        unanswered.add(running);
      }
      notifyAll();
    }
    unanswered.forEach(call -> call.answer().cancel(false));
  }
}
