package io.diwall.internal;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.PasswordRules;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import java.util.Optional;

/**
 * The entries in which Diwall keeps pending values and password rules. As ordinary entries they fit
 * any store.
 */
public final class ReservedEntries {
  private static final String PENDING = ".diwall-pending";
  private static final String RULES = "diwall-password-rules";

  private ReservedEntries() {}

  public static VaultEntry pendingOf(VaultEntry entry) {
    return renamed(entry, entry.name() + PENDING);
  }

  /** The entry that this one is to replace, if it holds a pending value. */
  public static Optional<VaultEntry> replacedBy(VaultEntry entry) {
    return Optional.of(entry.name())
        .filter(whole -> whole.endsWith(PENDING))
        .map(whole -> whole.substring(0, whole.length() - PENDING.length()))
        .filter(start -> !start.isBlank())
        .map(start -> renamed(entry, start));
  }

  /** An identifier, so that its text is not searched for in pages. */
  public static VaultEntry rulesOf(String origin) {
    return VaultEntry.of(origin, RULES).ofKind(VaultEntry.Kind.IDENTIFIER);
  }

  public static boolean isReserved(VaultEntry entry) {
    return isRules(entry) || replacedBy(entry).isPresent();
  }

  public static boolean isRules(VaultEntry entry) {
    return entry.name().equals(RULES);
  }

  public static Secret write(PasswordRules rules) {
    return Secret.copyOf((rules.length() + " " + rules.alphabet()).toCharArray());
  }

  public static PasswordRules readRules(String origin, Secret stored) {
    String[] parts = new String(stored.insecureReveal()).split(" ", 2);
    try {
      return PasswordRules.defaults()
          .length(Integer.parseInt(parts[0]))
          .alphabet(parts.length < 2 ? "" : parts[1]);
    } catch (IllegalArgumentException quotesTheValue) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR,
          "The password rules for " + origin + " are unreadable. Set them again.");
    }
  }

  private static VaultEntry renamed(VaultEntry entry, String name) {
    VaultEntry other = VaultEntry.of("http://localhost", name).ofKind(VaultEntry.Kind.SECRET);
    // The origin is not parsed again: an older release may have stored one that is refused now.
    return Specs.entry(
            new Specs.StoredEntry(
                entry.account().map(other::forAccount).orElse(other), entry.origin()))
        .withDestinations(entry.destinations());
  }
}
