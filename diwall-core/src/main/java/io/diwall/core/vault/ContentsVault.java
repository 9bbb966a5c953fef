package io.diwall.core.vault;

import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** What the vault file and the vault in memory share: all but where their contents are kept. */
abstract class ContentsVault implements WritableVault {
  abstract <T> T look(Function<Contents, T> query);

  /** Makes one atomic change, and returns what the edit does: whether it changed something. */
  abstract boolean change(Predicate<Contents> edit);

  @Override
  public List<VaultEntry> entries() {
    return look(Contents::entries);
  }

  @Override
  public List<VaultEntry> entries(String origin) {
    return look(contents -> contents.entries(origin));
  }

  @Override
  public boolean allowsReadAhead() {
    return true;
  }

  /** A link's program runs outside any lock, so a slow one holds up no other reader. */
  @Override
  public Optional<Secret> read(VaultEntry entry) {
    return look(contents -> contents.held(entry)).map(held -> held.read(entry.toString()));
  }

  @Override
  public void put(VaultEntry entry, Secret value) {
    change(contents -> contents.put(entry, value));
  }

  @Override
  public boolean putIfAbsent(VaultEntry entry, Secret value) {
    return change(contents -> contents.putIfAbsent(entry, value));
  }

  @Override
  public boolean remove(VaultEntry entry) {
    return change(contents -> contents.remove(entry));
  }

  @Override
  public boolean confirmPending(VaultEntry entry) {
    return change(contents -> contents.confirmPending(entry));
  }

  @Override
  public List<Instant> history(VaultEntry entry) {
    return look(contents -> contents.slot(entry)).history().stream()
        .map(Slot.Earlier::until)
        .toList();
  }

  @Override
  public List<VaultEntry> removedEntries() {
    return look(Contents::removedEntries);
  }

  @Override
  public boolean restore(VaultEntry entry, int back) {
    return change(contents -> contents.restore(entry, back));
  }

  @Override
  public boolean purgeHistory(VaultEntry entry) {
    return change(contents -> contents.purgeHistory(entry));
  }

  @Override
  public void allowSending(VaultEntry entry, String origin) {
    change(contents -> contents.allowSending(entry, origin));
  }

  @Override
  public boolean revokeSending(VaultEntry entry, String origin) {
    return change(contents -> contents.revokeSending(entry, origin));
  }
}
