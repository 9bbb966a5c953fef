package io.diwall.cli;

import io.diwall.DiwallException;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for where a run's secrets come from. */
final class VaultOptions extends VaultFileOptions {
  @Option(
      names = "--secrets",
      paramLabel = "FILE",
      description = "One owner-only JSON file of secrets, with its origines_autorisees.")
  @Nullable Path secretsFile;

  @Option(
      names = "--secrets-dir",
      paramLabel = "DIR",
      description =
          "A folder of HOST.json files. Default: DIWALL_SECRETS_DIR or the configuration, ahead of"
              + " the default vault.")
  @Nullable Path secretsDirectory;

  /**
   * Opens the vault that options, variables or the configuration name, else the default one if it
   * exists.
   */
  Optional<Vault> open() {
    return open(true);
  }

  /**
   * A vault file that no option names is only unlocked, with a prompt perhaps, once it is needed.
   */
  Optional<Vault> open(boolean neededNow) {
    if (Stream.of(secretsFile, secretsDirectory, vault).filter(Objects::nonNull).count() > 1) {
      throw Refusal.incompatible("Give only one of --vault, --secrets and --secrets-dir.");
    } else if (secretsFile != null) {
      return Optional.of(Diwall.secretsFile(secretsFile));
    } else if (secretsDirectory != null) {
      return Optional.of(Diwall.secretsDirectory(secretsDirectory));
    } else if (vault != null || keyFile != null || keePassKey != null || passphraseOnStdin) {
      return Optional.of(openAny());
    }
    return Diwall.installation().findVault(file -> neededNow ? openAny() : openIfUnattended());
  }

  /** An open vault also hides the passwords that a page shows. A run can do without that. */
  private Vault openIfUnattended() {
    try {
      return Diwall.installation().keyFile().isPresent()
          ? openAny()
          : Diwall.lazyVault(this::openAny);
    } catch (DiwallException e) {
      Output.note(e.getMessage());
      return Diwall.lazyVault(this::openAny);
    }
  }
}
