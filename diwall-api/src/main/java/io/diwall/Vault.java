package io.diwall;

import java.util.List;
import java.util.Optional;

/**
 * Where secrets are looked up. Implement it to put your own store behind Diwall.
 *
 * <p>Implementations must be thread-safe. They report trouble with a {@link DiwallException}; the
 * message of any other exception is dropped, since it might quote a value. A run calls them on
 * another thread, so that a slow store cannot outlast a step's deadline.
 */
public interface Vault extends AutoCloseable {
  /** Lists the entries that belong to exactly this origin, such as {@code https://wiki.example}. */
  List<VaultEntry> entries(String origin);

  /** Reads a value. Diwall calls this at the moment of typing, and see {@link #allowsReadAhead}. */
  Optional<Secret> read(VaultEntry entry);

  /**
   * Returns whether Diwall may read an origin's secrets as soon as one of its pages opens, to hide
   * those that the page shows before they are typed. Diwall's own vaults allow it. The default is
   * no, since a store may count or audit each read.
   */
  default boolean allowsReadAhead() {
    return false;
  }

  /**
   * Returns the key that saved logins are encrypted with: 32 random characters or more, the same
   * each time. Without one they are written in clear. The vault file has a key of its own.
   */
  default Optional<Secret> savedLoginKey() {
    return Optional.empty();
  }

  /** Returns what a user should know about how values are kept, such as "not encrypted". */
  default List<String> warnings() {
    return List.of();
  }

  /** Forgets the key and the values. */
  @Override
  default void close() {}
}
