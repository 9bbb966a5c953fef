package io.diwall.core.vault;

import static java.util.stream.Collectors.toSet;

import io.diwall.PasswordRules;
import io.diwall.Vault;
import io.diwall.WritableVault;
import java.nio.CharBuffer;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Random passwords that pass a site's composition rules. */
public final class Passwords {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Passwords() {}

  /** Follows the owner's rules for the origin. The length counts only where there are none. */
  public static char[] generate(@Nullable Vault vault, String origin, Optional<Integer> length) {
    PasswordRules usual = PasswordRules.defaults();
    Optional<PasswordRules> set =
        vault instanceof WritableVault writable ? writable.passwordRules(origin) : Optional.empty();
    return generate(set.or(() -> length.map(usual::length)).orElse(usual));
  }

  static char[] generate(PasswordRules rules) {
    String alphabet = rules.characters();
    boolean letters = alphabet.chars().anyMatch(Character::isLetter);
    char[] password = new char[rules.length()];
    do {
      for (int i = 0; i < password.length; i++) {
        password[i] = alphabet.charAt(RANDOM.nextInt(alphabet.length()));
      }
    } while ((letters && !Character.isLetter(password[0]))
        || !kindsIn(CharBuffer.wrap(password)).equals(kindsIn(alphabet)));
    return password;
  }

  private static Set<Integer> kindsIn(CharSequence text) {
    return text.chars()
        .mapToObj(c -> Character.isLetterOrDigit(c) ? Character.getType(c) : -1)
        .collect(toSet());
  }
}
