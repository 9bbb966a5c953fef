package io.diwall.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** Argument checks that fail at the faulty call. */
public final class Checks {
  private Checks() {}

  public static String notBlank(String value, String what) {
    if (requireNonNull(value, what).isBlank()) {
      throw new IllegalArgumentException("The " + what + " is empty.");
    }
    return value;
  }

  public static int atLeast(int minimum, int value, String what) {
    if (value < minimum) {
      throw new IllegalArgumentException(
          "The " + what + " must be at least " + minimum + ", not " + value + ".");
    }
    return value;
  }

  public static Duration positive(Duration value, String what) {
    if (notNegative(value, what).isZero()) {
      throw new IllegalArgumentException("The " + what + " must be longer than zero.");
    }
    return value;
  }

  public static Duration notNegative(Duration value, String what) {
    if (requireNonNull(value, what).isNegative()) {
      throw new IllegalArgumentException("The " + what + " cannot be negative.");
    }
    return value;
  }
}
