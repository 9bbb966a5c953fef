package io.diwall.core.testing;

import io.diwall.Secret;
import io.diwall.VaultFile;
import io.diwall.core.vault.QuickVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** A user's home folder, with a vault in the default place and its key file. */
public record Home(Path folder) {
  private static final String PASSPHRASE = "a long passphrase";

  public Path vault() {
    return folder.resolve(".local/share/diwall/coffre.diwall");
  }

  public Path keyFile() {
    return folder.resolve("key");
  }

  public Path state() {
    return folder.resolve(".local/state");
  }

  public Home withLogin(String origin, String username, String password) throws IOException {
    Files.createDirectories(vault().getParent());
    try (VaultFile vault = QuickVaults.create(vault(), PASSPHRASE)) {
      vault.put(origin, "username", Secret.copyOf(username.toCharArray()));
      vault.put(origin, "password", Secret.copyOf(password.toCharArray()));
    }
    Files.writeString(keyFile(), PASSPHRASE + "\n");
    Files.setPosixFilePermissions(keyFile(), PosixFilePermissions.fromString("rw-------"));
    return this;
  }

  /** The variables that point Diwall at this folder. The driver's cache stays shared. */
  public Map<String, String> variables() {
    return Map.of(
        "XDG_CONFIG_HOME", folder.resolve(".config").toString(),
        "XDG_DATA_HOME", folder.resolve(".local/share").toString(),
        "XDG_STATE_HOME", state().toString());
  }
}
