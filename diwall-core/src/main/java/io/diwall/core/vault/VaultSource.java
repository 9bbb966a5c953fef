package io.diwall.core.vault;

import io.diwall.KeePassFile;
import io.diwall.Vault;
import io.diwall.VaultFile;
import org.jspecify.annotations.Nullable;

/** Where a run's secrets come from: {@code secrets_dir_effectif} and {@code secrets_dir_source}. */
public record VaultSource(@Nullable String directory, String source) {
  /** Whether it is a host's own store, rather than one of Diwall's. */
  public static boolean isHosts(Vault vault) {
    return !(vault instanceof SecretsFolder
        || vault instanceof SecretsFile
        || vault instanceof VaultFile
        || vault instanceof KeePassFile
        || vault instanceof MemoryVault
        || vault instanceof LockedVault);
  }

  public static VaultSource of(@Nullable Vault vault) {
    if (vault instanceof SecretsFolder folder) {
      return folder.source();
    } else if (vault instanceof SecretsFile file) {
      return file.source();
    } else if (vault instanceof VaultFile encrypted) {
      return new VaultSource(null, "coffre:" + encrypted.file());
    } else if (vault instanceof KeePassFile database) {
      return new VaultSource(null, "keepass:" + database.file());
    }
    return new VaultSource(
        null, vault == null ? "non_configure" : vault instanceof MemoryVault ? "memoire" : "hote");
  }
}
