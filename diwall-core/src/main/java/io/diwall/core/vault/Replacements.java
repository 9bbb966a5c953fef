package io.diwall.core.vault;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.WritableVault;
import io.diwall.internal.ReservedEntries;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The vault's side of changing a password: the new value waits beside the old one. */
public final class Replacements {
  private Replacements() {}

  /** Returns the entry's pending value. If it has none, one is generated and stored first. */
  public static Secret pendingOrNew(WritableVault vault, VaultEntry entry) {
    requireUnreserved(entry);
    requireUnlinked(vault, entry);
    if (entry.kind() != VaultEntry.Kind.SECRET || vault.read(entry).isEmpty()) {
      throw refusal(
          "The vault holds no password "
              + entry
              + " to replace. Name one that it holds, or generate a first one instead.");
    }
    VaultEntry slot = ReservedEntries.pendingOf(entry);
    if (vault.read(slot).filter(value -> isCurrent(vault, entry, value)).isPresent()) {
      // A host's store was stopped halfway through a confirmation.
      vault.discardPending(entry);
    }
    return vault
        .read(slot)
        .or(
            () -> {
              char[] password = Passwords.generate(vault, entry.origin(), Optional.empty());
              // Whoever stores first wins, and all type that value.
              vault.putIfAbsent(slot, Secret.copyOf(password));
              Arrays.fill(password, '\0');
              return vault.read(slot);
            })
        .orElseThrow(
            () -> refusal("The vault did not keep the replacement of " + entry + ". Try again."));
  }

  public static void requireUnlinked(WritableVault vault, VaultEntry entry) {
    if (vault instanceof VaultFile file && file.links().containsKey(entry)) {
      throw Contents.linked(entry);
    }
  }

  /**
   * Whether one more value leaves the owner every recent one to restore. A model that stores again
   * and again must not push the real one out of the history.
   */
  public static boolean keepsEveryValue(WritableVault vault, VaultEntry entry) {
    List<Instant> history = vault.history(entry);
    return vault instanceof ContentsVault
        && (history.size() < Slot.HISTORY_LENGTH
            || history.get(history.size() - 1).isBefore(Instant.now().minus(Duration.ofDays(7))));
  }

  /** Makes the pending value the entry's own. */
  public static void confirm(WritableVault vault, VaultEntry entry) {
    if (!vault.confirmPending(entry)) {
      throw refusal(
          "No replacement of " + entry + " is pending. Type one into the site's form first.");
    }
  }

  /** A value taken from a page must not become the next password, nor the rules that shape it. */
  public static VaultEntry requireUnreserved(VaultEntry entry) {
    if (ReservedEntries.isReserved(entry)) {
      throw refusal("The name \"" + entry.name() + "\" is reserved. Choose another.");
    }
    return entry;
  }

  private static boolean isCurrent(WritableVault vault, VaultEntry entry, Secret value) {
    return vault.read(entry).map(Contents::reveal).equals(Optional.of(Contents.reveal(value)));
  }

  private static DiwallException refusal(String message) {
    return new DiwallException(ErrorCodes.SECRETS_ERROR, message);
  }
}
