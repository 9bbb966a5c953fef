package io.diwall;

import java.util.List;

/** A vault that can also store: generated passwords and tokens read from pages need one. */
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
}
