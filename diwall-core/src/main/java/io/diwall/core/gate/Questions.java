package io.diwall.core.gate;

import io.diwall.DiwallException;
import io.diwall.core.config.Settings;
import io.diwall.core.support.Deadline;
import java.time.Duration;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The requests that wait for the approver. Wording a question takes the guards, so it is put by the
 * thread that drives the run, whose deadlines stand still meanwhile.
 */
final class Questions {
  /** A page that keeps asking must not keep a step from ending, nor wear a person down. */
  private static final int MAX_PER_STEP = 10;

  /** How a question ended. A refusal has words, which follow the rule's. */
  record Outcome(boolean approved, String words) {}

  private static final Outcome APPROVED = new Outcome(true, "");
  private static final Outcome NO_ANSWER = refusal("the approver did not answer");

  private record Held(Supplier<Question> question, Consumer<Outcome> then) {}

  private final Settings.Requests settings;
  private final Queue<Held> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicInteger asked = new AtomicInteger();
  private volatile Runnable onHeld = () -> {};
  private volatile boolean closed;

  Questions(Settings.Requests settings) {
    this.settings = settings;
  }

  void whenHeld(Runnable action) {
    onHeld = action;
  }

  void newStep() {
    asked.set(0);
  }

  void hold(Supplier<Question> question, Consumer<Outcome> then) {
    if (settings.approver() == null) {
      then.accept(refusal("there is no approver to ask"));
    } else if (asked.incrementAndGet() > MAX_PER_STEP) {
      then.accept(refusal("one step may ask " + MAX_PER_STEP + " times at most"));
    } else {
      waiting.add(new Held(question, then));
      if (closed) {
        refuseWaiting();
      }
      onHeld.run();
    }
  }

  /** Returns whether there was a question. */
  boolean putAll(BooleanSupplier abandoned) {
    boolean any = false;
    for (Held next = waiting.poll(); next != null; next = waiting.poll()) {
      Held held = next;
      Outcome outcome = Deadline.standingStill(() -> put(held, abandoned));
      held.then().accept(outcome);
      if (outcome.equals(NO_ANSWER)) {
        // Nobody is there for the others either.
        refuseWaiting();
      }
      any = true;
    }
    return any;
  }

  void close() {
    closed = true;
    refuseWaiting();
  }

  private void refuseWaiting() {
    for (Held held = waiting.poll(); held != null; held = waiting.poll()) {
      held.then().accept(NO_ANSWER);
    }
  }

  private Outcome put(Held held, BooleanSupplier abandoned) {
    try {
      Question question = held.question().get();
      return await(
          new FutureTask<>(() -> Objects.requireNonNull(settings.approver()).approves(question)),
          abandoned);
    } catch (ExecutionException | RuntimeException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      return refusal(
          cause instanceof DiwallException own
              ? own.getMessage()
              : "the approver threw " + cause.getClass().getName());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return NO_ANSWER;
    }
  }

  private Outcome await(FutureTask<Boolean> answer, BooleanSupplier abandoned)
      throws ExecutionException, InterruptedException {
    var thread = new Thread(answer, "diwall-approver");
    thread.setDaemon(true);
    thread.start();
    long start = System.nanoTime();
    try {
      while (Duration.ofNanos(System.nanoTime() - start).compareTo(settings.approvalTimeout()) < 0
          && !abandoned.getAsBoolean()) {
        try {
          return answer.get(50, TimeUnit.MILLISECONDS) ? APPROVED : refusal("the approver said no");
        } catch (TimeoutException stillThinking) {
          // The browser may have been closed meanwhile.
        }
      }
      return NO_ANSWER;
    } finally {
      answer.cancel(true);
    }
  }

  private static Outcome refusal(String words) {
    return new Outcome(false, words);
  }
}
