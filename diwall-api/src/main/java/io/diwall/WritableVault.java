package io.diwall;

import io.diwall.internal.ReservedEntries;
import java.util.List;
import java.util.Optional;

/**
 * A vault that can also store: generated passwords and tokens read from pages need one.
 *
 * <p>Pending values and password rules are kept as entries, named {@code NAME.diwall-pending} and
 * {@code diwall-password-rules}, so an implementation needs no code for them.
 */
public interface WritableVault extends Vault {
  /** Lists every entry. */
  List<VaultEntry> entries();

  /** Stores a value, replacing that of an equal entry. */
  void put(VaultEntry entry, Secret value);

  /** Stores a value under {@link VaultEntry#of}. */
  default void put(String origin, String name, Secret value) {
    put(VaultEntry.of(origin, name), value);
  }

  /** Stores a value unless an equal entry exists, in one atomic step. Returns whether it did. */
  boolean putIfAbsent(VaultEntry entry, Secret value);

  /** Removes an entry. Returns whether there was one. */
  boolean remove(VaultEntry entry);

  /** Lists the entries whose replacement has been generated and awaits confirmation. */
  default List<VaultEntry> pendingEntries() {
    return entries().stream().flatMap(entry -> ReservedEntries.replacedBy(entry).stream()).toList();
  }

  /**
   * Makes an entry's pending value its own, and forgets the old one. Returns whether there was one.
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

  /** Forgets an entry's pending value, and keeps its own. Returns whether there was one. */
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
