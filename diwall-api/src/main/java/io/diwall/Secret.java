package io.diwall;

/**
 * A value that cannot be printed or serialised by accident. It does not stop code in the same JVM.
 */
public final class Secret {
  private final char[] value;

  private Secret(char[] value) {
    this.value = value;
  }

  /** Copies the characters; the caller should then wipe its array. */
  public static Secret copyOf(char[] value) {
    if (value.length == 0) {
      throw new IllegalArgumentException("A secret cannot be empty.");
    }
    return new Secret(value.clone());
  }

  /** Returns the clear text in a new array, which the caller should wipe. */
  public char[] insecureReveal() {
    return value.clone();
  }

  @Override
  public String toString() {
    return "Secret[hidden]";
  }
}
