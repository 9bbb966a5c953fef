package io.diwall.jshell;

import io.diwall.DiwallException;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import io.diwall.core.Installation;

/** Opens the command line's vault. Nothing secret is typed at jshell, which keeps a history. */
public final class UserVault {
  private UserVault() {}

  /** Returns the user's vault, or else an empty one after saying why, since the shell goes on. */
  public static Vault open() {
    Installation user = Diwall.installation();
    try {
      return user.findVault(
              file ->
                  user.keyFile()
                      .<Vault>map(key -> Diwall.unlockVault(file, key))
                      .orElseGet(() -> empty("Set DIWALL_KEY_FILE to a key file to open yours.")))
          .orElseGet(() -> empty("To have one of your own, run: diwall vault create"));
    } catch (DiwallException e) {
      return empty(e.getMessage());
    }
  }

  private static Vault empty(String reason) {
    System.out.println("The vault is an empty one. " + reason);
    return Diwall.inMemoryVault();
  }
}
