package io.diwall;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the passwords that Diwall generates for a site look like. Immutable.
 *
 * <p>A password has one character at least of each kind that the alphabet holds: lower-case letter,
 * capital, digit and sign. It starts with a letter if the alphabet has any.
 */
public final class PasswordRules {
  private static final int SHORTEST = 6;
  private static final int LONGEST = 128;
  private static final int FEWEST_CHARACTERS = 10;

  // No look-alikes, and the signs that forms, shells and CSV files all leave alone.
  private static final PasswordRules DEFAULTS = new PasswordRules(24, "a-km-zA-HJ-NP-Z2-9_.@-");

  private final int length;
  private final String alphabet;
  private final String characters;

  private PasswordRules(int length, String alphabet) {
    if (length < SHORTEST || length > LONGEST) {
      throw new IllegalArgumentException(
          "The password length must be from %d to %d, not %d."
              .formatted(SHORTEST, LONGEST, length));
    }
    this.length = length;
    this.alphabet = alphabet;
    this.characters = expand(alphabet);
  }

  /** Returns 24 characters among letters, digits and {@code -_.@}, without look-alikes. */
  public static PasswordRules defaults() {
    return DEFAULTS;
  }

  /** Returns these rules with another length, from 6 to 128. */
  public PasswordRules length(int length) {
    return new PasswordRules(length, alphabet);
  }

  /** Returns how many characters a password has. */
  public int length() {
    return length;
  }

  /**
   * Returns these rules with another alphabet.
   *
   * @param alphabet ten or more ASCII characters other than space, such as {@code a-zA-Z0-9!#}. A
   *     dash between two letters or digits makes a range; any other is itself
   */
  public PasswordRules alphabet(String alphabet) {
    return new PasswordRules(length, requireNonNull(alphabet, "alphabet"));
  }

  /** Returns the alphabet as it was given. */
  public String alphabet() {
    return alphabet;
  }

  /** Returns each character of the alphabet once, with its ranges spelled out. */
  public String characters() {
    return characters;
  }

  private static String expand(String alphabet) {
    if (!alphabet.matches("[!-~]*+")) {
      throw new IllegalArgumentException(
          "The alphabet may hold only ASCII letters, digits and signs, and no space.");
    }
    var members = new BitSet();
    for (int i = 0; i < alphabet.length(); ) {
      String next = alphabet.substring(i, Math.min(alphabet.length(), i + 3));
      boolean range = next.matches("\\p{Alnum}-\\p{Alnum}");
      if (range
          && (next.charAt(0) > next.charAt(2)
              || !next.matches("\\d-\\d|[a-z]-[a-z]|[A-Z]-[A-Z]"))) {
        throw new IllegalArgumentException(
            "The alphabet's " + next + " is no range. Write a-z, A-Z or 0-9, and put a dash last.");
      }
      members.set(next.charAt(0), next.charAt(range ? 2 : 0) + 1);
      i += range ? 3 : 1;
    }
    if (members.cardinality() < FEWEST_CHARACTERS) {
      throw new IllegalArgumentException(
          "The alphabet needs %d different characters or more, such as a-zA-Z0-9."
              .formatted(FEWEST_CHARACTERS));
    }
    return new String(members.stream().toArray(), 0, members.cardinality());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PasswordRules rules
        && length == rules.length
        && characters.equals(rules.characters);
  }

  @Override
  public int hashCode() {
    return Objects.hash(length, characters);
  }

  @Override
  public String toString() {
    return length + " characters among " + alphabet;
  }
}
