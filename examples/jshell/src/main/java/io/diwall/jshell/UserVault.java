package io.diwall.jshell;

import io.diwall.DiwallException;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Opens the command line's vault. Nothing secret is typed at jshell, which keeps a history. */
public final class UserVault {
  private UserVault() {}

  /**
   * Returns the vault file that {@code DIWALL_FICHIER_CLE} unlocks, else the configured secrets
   * folder, else an empty vault. It prints why one cannot be opened, since the shell goes on.
   */
  public static Vault open() {
    try {
      return variable("DIWALL_FICHIER_CLE")
          .map(UserVault::unlock)
          .or(() -> Diwall.installation().secretsDirectory().map(Diwall::secretsDirectory))
          .orElseGet(() -> empty("Set DIWALL_FICHIER_CLE to a key file to open yours."));
    } catch (DiwallException e) {
      return empty(e.getMessage());
    }
  }

  private static Vault unlock(Path keyFile) {
    Path file =
        variable("DIWALL_COFFRE")
            .orElseGet(() -> Diwall.installation().dataDirectory().resolve("coffre.diwall"));
    char[] passphrase = Diwall.readKeyFile(keyFile);
    try {
      return Diwall.openVault(file, passphrase);
    } finally {
      Arrays.fill(passphrase, '\0');
    }
  }

  private static Vault empty(String reason) {
    System.out.println("The vault is an empty one. " + reason);
    return Diwall.inMemoryVault();
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank()).map(Path::of);
  }
}
