package io.diwall.core.support;

import java.time.Duration;

/** A moment by which something must be over. */
public record Deadline(long nanoTime, Duration length) {
  private static final Duration FOR_EVER = Duration.ofDays(3_650);

  public static Deadline in(Duration length) {
    return new Deadline(
        System.nanoTime() + (length.compareTo(FOR_EVER) > 0 ? FOR_EVER : length).toNanos(), length);
  }

  public static Deadline inMillis(long millis) {
    return in(Duration.ofMillis(millis));
  }

  public long millisLeft() {
    return Math.max(0, (nanoTime - System.nanoTime()) / 1_000_000);
  }

  public boolean passed() {
    return nanoTime - System.nanoTime() <= 0;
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
