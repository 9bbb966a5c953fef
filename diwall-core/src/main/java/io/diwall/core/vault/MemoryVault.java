package io.diwall.core.vault;

import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import java.util.List;
import java.util.Optional;

/** A vault that lasts until it is closed. */
public final class MemoryVault implements WritableVault {
  private Contents contents = new Contents();

  @Override
  public synchronized List<VaultEntry> entries() {
    return contents.entries();
  }

  @Override
  public synchronized List<VaultEntry> entries(String origin) {
    return contents.entries(origin);
  }

  @Override
  public boolean allowsReadAhead() {
    return true;
  }

  @Override
  public synchronized Optional<Secret> read(VaultEntry entry) {
    return contents.read(entry);
  }

  @Override
  public synchronized void put(VaultEntry entry, Secret value) {
    contents.put(entry, value);
  }

  @Override
  public synchronized boolean putIfAbsent(VaultEntry entry, Secret value) {
    return contents.putIfAbsent(entry, value);
  }

  @Override
  public synchronized boolean remove(VaultEntry entry) {
    return contents.remove(entry);
  }

  @Override
  public synchronized boolean confirmPending(VaultEntry entry) {
    return contents.confirmPending(entry);
  }

  @Override
  public synchronized void close() {
    contents = new Contents();
  }

  @Override
  public synchronized String toString() {
    return "Vault in memory, " + entries().size() + " entries";
  }
}
