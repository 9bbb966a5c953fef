package io.diwall.core.run;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.StepResult;
import io.diwall.core.support.Daemon;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The turns that a session's owner takes. Each has a thread of its own, since it can outlast any
 * call of the agent's.
 */
final class OwnersTurns {
  private static final int MAX_UNTOLD = 10;

  private final List<StepResult> untold = new ArrayList<>();
  private int open;

  synchronized void start(Supplier<Optional<StepResult>> turn) {
    open++;
    Daemon.of(
            "diwall-owner",
            () -> {
              try {
                // What ends a session is told to the next call.
                Fault.caught(() -> turn.get().ifPresent(this::keep));
              } finally {
                ended();
              }
            })
        .start();
  }

  private synchronized void keep(StepResult step) {
    if (untold.size() == MAX_UNTOLD) {
      untold.remove(0);
    }
    untold.add(step);
  }

  private synchronized void ended() {
    open--;
    notifyAll();
  }

  /** Whether there is no turn, and none that the agent has yet to hear of. */
  synchronized boolean isQuiet() {
    return open == 0 && untold.isEmpty();
  }

  synchronized void awaitEnd(Duration patience) {
    Deadline limit = Deadline.in(patience);
    while (open > 0) {
      if (limit.passed()) {
        throw new DiwallException(
            ErrorCodes.OWNER_HAS_THE_PAGE,
            "The session is paused for its owner, who has not handed back yet. Ask again to go on"
                + " waiting.");
      }
      try {
        wait(limit.millisLeft() + 1);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new DiwallException(
            ErrorCodes.INTERRUPTED, "Interrupted while waiting for the owner.");
      }
    }
  }

  synchronized List<StepResult> takeUntold() {
    List<StepResult> taken = List.copyOf(untold);
    untold.clear();
    return taken;
  }
}
