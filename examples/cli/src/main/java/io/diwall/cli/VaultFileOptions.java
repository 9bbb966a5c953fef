package io.diwall.cli;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.KeePassFile;
import io.diwall.Vault;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import io.diwall.core.UserTerminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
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
          "The encrypted vault, or a KeePass FILE.kdbx. Default: DIWALL_VAULT, else"
              + " diwall/coffre.diwall in the XDG data folder.")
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

  @Option(
      names = "--keepass-key",
      paramLabel = "FILE",
      description = "The key file of a KeePass database that has one.")
  @Nullable Path keePassKey;

  /** False where standard input carries a protocol. */
  boolean mayReadInput = true;

  Path file() {
    return vault != null ? vault : Diwall.installation().vaultFile();
  }

  boolean isKeePass() {
    return file().toString().toLowerCase(Locale.ROOT).endsWith(".kdbx");
  }

  /** For a run, which may do with a vault that cannot store. */
  Vault openAny() {
    return isKeePass() ? openKeePass() : openFile();
  }

  KeePassFile openKeePass() {
    Path key = keePassKey;
    if (Files.notExists(file())) {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED, "There is no KeePass file at " + file() + ". Check the path.");
    } else if (key == null) {
      return withPassphrase(this::ask, Diwall::openKeePass);
    }
    boolean hasPassphrase =
        keyFile != null
            || passphraseOnStdin
            || Diwall.installation().keyFile().isPresent()
            || (mayReadInput && UserTerminal.takesInput());
    return hasPassphrase
        ? withPassphrase(this::ask, (file, passphrase) -> Diwall.openKeePass(file, passphrase, key))
        : Diwall.openKeePass(file(), new char[0], key);
  }

  VaultFile openFile() {
    requireOwnFormat();
    if (Files.notExists(file())) {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED,
          "There is no vault at " + file() + ". Run diwall vault create.");
    }
    return withPassphrase(this::ask, Diwall::openVault);
  }

  VaultFile createFile() {
    requireOwnFormat();
    if (Files.exists(file())) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR,
          file() + " already exists and was left as it is. Choose another with --vault.");
    }
    return withPassphrase(() -> SecretInput.askNew("New passphrase"), Diwall::createVault);
  }

  private void requireOwnFormat() {
    if (isKeePass()) {
      throw Refusal.incompatible(
          "Diwall only reads a KeePass file, so make this change in KeePass. To let an entry be"
              + " sent to another origin, put that origin in the entry's attribute"
              + " Diwall-Send-To.");
    } else if (keePassKey != null) {
      throw Refusal.incompatible(
          "--keepass-key goes with --vault FILE.kdbx. A passphrase's file is --key-file.");
    }
  }

  private char[] ask() {
    keyOfSetup().ifPresent(Output::note);
    return SecretInput.ask("Passphrase for " + file() + ": ");
  }

  /** Its user has never seen the passphrase. */
  private Optional<String> keyOfSetup() {
    return Optional.of(Setup.defaultKeyFile())
        .filter(key -> !isKeePass() && Files.exists(key))
        .map(key -> "If diwall setup made this vault, set DIWALL_KEY_FILE to " + key);
  }

  private <T> T withPassphrase(Supplier<char[]> prompt, BiFunction<Path, char[], T> use) {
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
    } else if (UserTerminal.takesInput()) {
      passphrase = prompt.get();
    } else if (passphraseOnStdin) {
      passphrase = SecretInput.line(System.in);
    } else {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED,
          "The vault "
              + file()
              + " needs a passphrase, and there is no terminal to ask at. Give --key-file FILE"
              + " or --passphrase-stdin."
              + keyOfSetup().map(hint -> " " + hint).orElse(""));
    }
    try {
      return use.apply(file(), passphrase);
    } finally {
      Arrays.fill(passphrase, '\0');
    }
  }
}
