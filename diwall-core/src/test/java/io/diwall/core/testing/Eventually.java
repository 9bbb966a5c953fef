package io.diwall.core.testing;

import java.time.Duration;

/** Waits for what happens on another thread or in another process. */
public final class Eventually {
  private Eventually() {}

  /** Repeats an assertion until it holds, for 20 seconds at most. */
  public static void holds(Runnable assertion) {
    long end = System.nanoTime() + Duration.ofSeconds(20).toNanos();
    while (true) {
      try {
        assertion.run();
        return;
      } catch (AssertionError e) {
        if (System.nanoTime() - end > 0) {
          throw e;
        }
        java.util.concurrent.locks.LockSupport.parkNanos(30_000_000);
      }
    }
  }
}
