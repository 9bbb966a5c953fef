package io.diwall.cli;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.StoredFile;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.UserFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Takes a download out of the vault. No other kind of entry can be read this way. */
@Command(
    name = "save",
    mixinStandardHelpOptions = true,
    description = "Write a download that went into the vault to a new owner-only file.")
final class VaultSave implements Callable<Integer> {
  @Mixin VaultEntryArguments named = new VaultEntryArguments();

  @Parameters(index = "2", paramLabel = "FILE", description = "Where to write it.")
  Path file = Path.of("");

  @Mixin VaultFileOptions options = new VaultFileOptions();

  @Override
  public Integer call() throws IOException {
    try (VaultFile vault = options.openFile()) {
      VaultEntry entry = named.among(vault.entries());
      if (entry.kind() != VaultEntry.Kind.FILE) {
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR,
            "The vault has no download " + entry + ". Run diwall vault list.");
      } else if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new DiwallException(
            ErrorCodes.WRITE_FAILED, file + " exists already. Name another file.");
      }
      UserFiles.replace(file, StoredFile.insecureContent(vault.read(entry).orElseThrow()));
      return VaultOutput.print(vault, List.of(entry));
    }
  }
}
