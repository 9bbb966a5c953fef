package io.diwall.core.vault;

import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A vault that is unlocked at its first look-up. */
public final class LockedVault implements Vault {
  private final Supplier<Vault> unlock;
  private @Nullable Vault open;

  public LockedVault(Supplier<Vault> unlock) {
    this.unlock = unlock;
  }

  /** Returns the vault itself, for work that needs more than a look-up. */
  public static @Nullable Vault unlocked(@Nullable Vault vault) {
    return vault instanceof LockedVault locked ? locked.open() : vault;
  }

  @Override
  public List<VaultEntry> entries(String origin) {
    return open().entries(origin);
  }

  @Override
  public Optional<Secret> read(VaultEntry entry) {
    return open().read(entry);
  }

  /** A page that opens is no reason to ask for a passphrase. */
  @Override
  public synchronized boolean allowsReadAhead() {
    return open != null && open.allowsReadAhead();
  }

  @Override
  public synchronized void close() {
    if (open != null) {
      open.close();
    }
  }

  private synchronized Vault open() {
    if (open == null) {
      open = unlock.get();
    }
    return open;
  }
}
