package io.diwall.core.run;

import io.diwall.core.support.Deadline;

/** Counts a runner's runs and sessions, from their first call until their listeners are done. */
final class ActiveRuns {
  private int count;
  private boolean refusing;

  synchronized void begin() {
    if (refusing) {
      throw new IllegalStateException("This runner is closed.");
    }
    count++;
  }

  synchronized void end() {
    count--;
    notifyAll();
  }

  synchronized void refuseMore() {
    refusing = true;
  }

  /** Returns whether all of it has ended. */
  synchronized boolean awaitEnd(Deadline limit) {
    try {
      while (count > 0 && !limit.passed()) {
        wait(limit.millisLeft() + 1);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return count == 0;
  }
}
