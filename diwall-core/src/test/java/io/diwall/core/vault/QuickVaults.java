package io.diwall.core.vault;

import io.diwall.VaultFile;
import java.nio.file.Path;

/**
 * Vault files whose key costs nothing to derive. A real one takes a second each time it is opened.
 */
public final class QuickVaults {
  private QuickVaults() {}

  public static VaultFile create(Path file, String passphrase) {
    return EncryptedVault.create(file, passphrase.toCharArray(), new Envelope.Costs(8, 1, 1));
  }
}
