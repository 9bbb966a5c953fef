package io.diwall.cli;

import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A vault that is unlocked at its first look-up. */
final class LockedVault implements Vault {
  private final Supplier<Vault> unlock;
  private @Nullable Vault open;

  LockedVault(Supplier<Vault> unlock) {
    this.unlock = unlock;
  }

  @Override
  public List<VaultEntry> entries(String origin) {
    return open().entries(origin);
  }

  @Override
  public Optional<Secret> read(VaultEntry entry) {
    return open().read(entry);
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
