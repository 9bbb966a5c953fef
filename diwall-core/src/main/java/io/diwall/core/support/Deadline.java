package io.diwall.core.support;

import java.time.Duration;
import java.util.function.Supplier;

/** A moment by which something must be over, on the clock of the thread that set it. */
public final class Deadline {
  private static final Duration FOR_EVER = Duration.ofDays(3_650);
  private static final ThreadLocal<Clock> CLOCK = ThreadLocal.withInitial(Clock::new);

  /** Runs with the system's, except while it is stopped. */
  private static final class Clock {
    private long behind;
    private long stoppedAt;
    private boolean stopped;

    synchronized long now() {
      return stopped ? stoppedAt : System.nanoTime() - behind;
    }

    synchronized void stop(boolean stop) {
      stoppedAt = now();
      behind = System.nanoTime() - stoppedAt;
      stopped = stop;
    }
  }

  private final Clock clock = CLOCK.get();
  private final long end;
  private final Duration length;

  private Deadline(Duration length) {
    this.end = clock.now() + bounded(length).toNanos();
    this.length = length;
  }

  public static Deadline in(Duration length) {
    return new Deadline(length);
  }

  /** A length that can be added to a clock without overflow. */
  public static Duration bounded(Duration length) {
    return length.compareTo(FOR_EVER) > 0 ? FOR_EVER : length;
  }

  public static Deadline inMillis(long millis) {
    return in(Duration.ofMillis(millis));
  }

  /** Runs {@code work} while every deadline that this thread has set stands still. */
  public static <T> T standingStill(Supplier<T> work) {
    CLOCK.get().stop(true);
    try {
      return work.get();
    } finally {
      CLOCK.get().stop(false);
    }
  }

  public Duration length() {
    return length;
  }

  public long millisLeft() {
    return Math.max(0, (end - clock.now()) / 1_000_000);
  }

  public boolean passed() {
    return end - clock.now() <= 0;
  }

  /** This deadline, or one in {@code millis} if that comes first. */
  public Deadline atMost(long millis) {
    return millisLeft() <= millis ? this : inMillis(millis);
  }

  @Override
  public String toString() {
    return length.toMillis() + " ms";
  }
}
