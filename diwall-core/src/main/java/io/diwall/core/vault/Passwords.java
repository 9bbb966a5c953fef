package io.diwall.core.vault;

import io.diwall.internal.Checks;
import java.nio.CharBuffer;
import java.security.SecureRandom;
import java.util.List;

/** Random passwords that pass the usual composition rules. */
public final class Passwords {
  // The signs are those that forms, shells and CSV files all leave alone.
  private static final List<String> CLASSES =
      List.of("abcdefghijkmnopqrstuvwxyz", "ABCDEFGHJKLMNPQRSTUVWXYZ", "23456789", "-_.@");
  private static final String ALPHABET = String.join("", CLASSES);
  private static final SecureRandom RANDOM = new SecureRandom();

  private Passwords() {}

  /** Starts with a letter, and has a lower-case letter, a capital, a digit and a sign. */
  public static char[] generate(int length) {
    char[] password = new char[Checks.atLeast(CLASSES.size(), length, "password length")];
    do {
      for (int i = 0; i < length; i++) {
        password[i] = ALPHABET.charAt(RANDOM.nextInt(ALPHABET.length()));
      }
    } while (!Character.isLetter(password[0]) || !hasEveryClass(password));
    return password;
  }

  private static boolean hasEveryClass(char[] password) {
    return CLASSES.stream()
        .allMatch(group -> CharBuffer.wrap(password).chars().anyMatch(c -> group.indexOf(c) >= 0));
  }
}
