package io.diwall.core.vault;

import static java.util.Objects.requireNonNull;

import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.internal.ReservedEntries;
import io.diwall.internal.Urls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The entries of a writable vault, in the order in which they were stored. Not thread-safe. */
final class Contents {
  private final Map<VaultEntry, Secret> values = new LinkedHashMap<>();

  List<VaultEntry> entries() {
    return List.copyOf(values.keySet());
  }

  List<VaultEntry> entries(String origin) {
    String exact = Urls.findOrigin(origin).orElse("");
    return values.keySet().stream().filter(entry -> entry.origin().equals(exact)).toList();
  }

  Optional<Secret> read(VaultEntry entry) {
    return Optional.ofNullable(values.get(entry));
  }

  boolean put(VaultEntry entry, Secret value) {
    requireNonNull(value, "value");
    if (entry.kind() == VaultEntry.Kind.TOTP_SEED) {
      Totp.seed(reveal(value));
    }
    // An equal key would stay in the map, and with it the old kind.
    values.remove(entry);
    values.put(entry, value);
    return true;
  }

  boolean putIfAbsent(VaultEntry entry, Secret value) {
    return !values.containsKey(entry) && put(entry, value);
  }

  boolean remove(VaultEntry entry) {
    return values.remove(entry) != null;
  }

  boolean confirmPending(VaultEntry entry) {
    Secret pending = values.remove(ReservedEntries.pendingOf(entry));
    return pending != null && put(entry.ofKind(VaultEntry.Kind.SECRET), pending);
  }

  static String reveal(Secret secret) {
    return new String(secret.insecureReveal());
  }
}
