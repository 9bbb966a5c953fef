package io.diwall;

import io.diwall.internal.ReservedEntries;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A vault that can also store: generated passwords and tokens read from pages need one.
 *
 * <p>Pending values and password rules are kept as entries, named {@code NAME.diwall-pending} and
 * {@code diwall-password-rules}, so an implementation needs no code for them. Diwall's own vaults
 * also keep a {@linkplain #history history} and {@linkplain #allowSending allowed destinations};
 * another implementation has neither unless it overrides those methods.
 */
public interface WritableVault extends Vault {
  /** Lists every entry. */
  List<VaultEntry> entries();

  /**
   * Stores a value, replacing that of an equal entry. The entry's destinations stay as they are.
   */
  void put(VaultEntry entry, Secret value);

  /** Stores a value under {@link VaultEntry#of}. */
  default void put(String origin, String name, Secret value) {
    put(VaultEntry.of(origin, name), value);
  }

  /** Stores a value unless an equal entry exists, in one atomic step. Returns whether it did. */
  boolean putIfAbsent(VaultEntry entry, Secret value);

  /**
   * Removes an entry, with its destinations. Its value joins the {@link #history}. Returns whether
   * there was one.
   */
  boolean remove(VaultEntry entry);

  /**
   * Returns when each of an entry's earlier values was replaced or removed, the latest first.
   * Diwall's own vaults keep the last 10.
   */
  default List<Instant> history(VaultEntry entry) {
    return List.of();
  }

  /** Lists the entries that were removed and can still be restored. */
  default List<VaultEntry> removedEntries() {
    return List.of();
  }

  /**
   * Brings back the value before the present one, which joins the history. Returns whether there
   * was one.
   */
  default boolean restore(VaultEntry entry) {
    return restore(entry, 1);
  }

  /**
   * Brings back an earlier value. Returns whether there was one.
   *
   * @param back its place in the {@link #history}, counted from 1
   */
  default boolean restore(VaultEntry entry, int back) {
    return false;
  }

  /** Forgets an entry's earlier values for good. Returns whether there were any. */
  default boolean purgeHistory(VaultEntry entry) {
    return false;
  }

  /**
   * Lets the pages of an entry's origin send its value to one more origin. From then on the vault
   * lists the entry with that origin among its {@link VaultEntry#destinations}.
   *
   * @throws DiwallException if the vault has no such entry, or cannot store destinations
   */
  default void allowSending(VaultEntry entry, String origin) {
    throw new DiwallException(
        ErrorCodes.SECRETS_ERROR,
        "This vault cannot store where "
            + entry
            + " may be sent. Override allowSending, and list the entry with withDestinations.");
  }

  /** Takes back what {@link #allowSending} allowed. Returns whether it was allowed. */
  default boolean revokeSending(VaultEntry entry, String origin) {
    return false;
  }

  /** Lists the entries whose replacement has been generated and awaits confirmation. */
  default List<VaultEntry> pendingEntries() {
    return entries().stream().flatMap(entry -> ReservedEntries.replacedBy(entry).stream()).toList();
  }

  /**
   * Makes an entry's pending value its own, as {@link #put} would. Returns whether there was one.
   *
   * <p>By default this stores and then removes, so an interruption loses nothing. Override it with
   * one atomic step if other threads or processes may replace the same entry at the same time.
   */
  default boolean confirmPending(VaultEntry entry) {
    Optional<Secret> pending = read(ReservedEntries.pendingOf(entry));
    pending.ifPresent(
        value -> {
          put(entry.ofKind(VaultEntry.Kind.SECRET), value);
          discardPending(entry);
        });
    return pending.isPresent();
  }

  /** Removes an entry's pending value, and keeps its own. Returns whether there was one. */
  default boolean discardPending(VaultEntry entry) {
    return remove(ReservedEntries.pendingOf(entry));
  }

  /** Returns the rules that the owner has set for the passwords generated for an origin. */
  default Optional<PasswordRules> passwordRules(String origin) {
    return read(ReservedEntries.rulesOf(origin))
        .map(text -> ReservedEntries.readRules(origin, text));
  }

  /** Sets the rules for an origin. A value that is already pending stays as it is. */
  default void putPasswordRules(String origin, PasswordRules rules) {
    put(ReservedEntries.rulesOf(origin), ReservedEntries.write(rules));
  }

  /** Removes the rules for an origin. Returns whether there were any. */
  default boolean removePasswordRules(String origin) {
    return remove(ReservedEntries.rulesOf(origin));
  }
}
