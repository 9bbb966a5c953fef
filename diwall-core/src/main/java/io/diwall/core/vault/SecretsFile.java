package io.diwall.core.vault;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.core.io.IoErrors;
import io.diwall.core.platform.Mounts;
import io.diwall.core.platform.Permissions;
import io.diwall.internal.Urls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One owner-only file of secrets that lists the hosts it is for. */
public final class SecretsFile implements Vault {
  private final Path file;

  public SecretsFile(Path file) {
    this.file = file.toAbsolutePath();
  }

  VaultSource source() {
    return new VaultSource(String.valueOf(file.getParent()), "fichier:" + file);
  }

  @Override
  public List<VaultEntry> entries(String origin) {
    return Urls.findOrigin(origin)
        .map(exact -> List.copyOf(open().valuesFor(exact).keySet()))
        .orElse(List.of());
  }

  @Override
  public boolean allowsReadAhead() {
    return true;
  }

  @Override
  public Optional<Secret> read(VaultEntry entry) {
    return Optional.ofNullable(open().valuesFor(entry.origin()).get(entry));
  }

  @Override
  public List<String> warnings() {
    return Mounts.warnings("file", file);
  }

  private HostFile open() {
    try {
      Permissions.requireOwnerOnly(file);
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED,
          "Cannot use the secrets file " + file + ": " + IoErrors.reason(e) + ".");
    }
    var secrets = new HostFile(file);
    if (!secrets.namesItsOrigins()) {
      throw secrets.refused(
          "does not say which hosts it is for. Add \"origines_autorisees\": [\"HOST\"].");
    }
    return secrets;
  }

  @Override
  public String toString() {
    return "Secrets file " + file;
  }
}
