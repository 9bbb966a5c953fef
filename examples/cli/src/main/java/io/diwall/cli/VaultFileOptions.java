package io.diwall.cli;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which vault file, and where its passphrase comes from. */
class VaultFileOptions {
  @Option(
      names = "--vault",
      paramLabel = "FILE",
      description =
          "The encrypted vault. Default: DIWALL_VAULT, else diwall/coffre.diwall in the XDG data"
              + " folder.")
  @Nullable Path vault;

  @Option(
      names = "--key-file",
      paramLabel = "FILE",
      description =
          "An owner-only file that holds the passphrase. Default: DIWALL_KEY_FILE, else a"
              + " prompt.")
  @Nullable Path keyFile;

  @Option(
      names = "--passphrase-stdin",
      description = "Read the passphrase from the first line of standard input.")
  boolean passphraseOnStdin;

  /** False where standard input carries a protocol. */
  boolean mayReadInput = true;

  Path file() {
    return vault != null ? vault : Diwall.installation().vaultFile();
  }

  VaultFile openFile() {
    if (Files.notExists(file())) {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED,
          "There is no vault at " + file() + ". Run diwall vault create.");
    }
    return withPassphrase(() -> Terminal.ask("Passphrase for " + file() + ": "), Diwall::openVault);
  }

  VaultFile createFile() {
    if (Files.exists(file())) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR,
          file() + " already exists and was left as it is. Choose another with --vault.");
    }
    return withPassphrase(() -> SecretInput.askNew("New passphrase"), Diwall::createVault);
  }

  private VaultFile withPassphrase(
      Supplier<char[]> prompt, BiFunction<Path, char[], VaultFile> use) {
    if (passphraseOnStdin && keyFile != null) {
      throw Refusal.incompatible("Give either --key-file or --passphrase-stdin.");
    }
    Optional<Path> key =
        Optional.ofNullable(keyFile)
            .or(Diwall.installation()::keyFile)
            .filter(file -> !passphraseOnStdin);
    char[] passphrase;
    if (key.isPresent()) {
      passphrase = Diwall.readKeyFile(key.get());
    } else if (!mayReadInput) {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED,
          "The vault "
              + file()
              + " is locked. The user must start this server with --key-file FILE.");
    } else if (Terminal.takesInput()) {
      passphrase = prompt.get();
    } else if (passphraseOnStdin) {
      passphrase = SecretInput.line(System.in);
    } else {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED,
          "The vault "
              + file()
              + " needs a passphrase, and there is no terminal to ask at. Give --key-file FILE"
              + " or --passphrase-stdin.");
    }
    try {
      return use.apply(file(), passphrase);
    } finally {
      Arrays.fill(passphrase, '\0');
    }
  }
}
