package io.diwall.cli;

import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall vault mailbox}. */
@Command(
    name = "mailbox",
    description =
        "Store the mailbox that a site sends its login codes to. The mail password comes from a"
            + " prompt, or else from standard input.")
final class VaultMailbox implements Callable<Integer> {
  @Mixin VaultEntryArguments named = new VaultEntryArguments();

  @Option(
      names = "--imap",
      required = true,
      paramLabel = "URL",
      description =
          "imaps://USER@HOST, with :PORT and /FOLDER if need be. The user may be a mail address.")
  String imap = "";

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SENDER",
      description = "The one address whose messages count.")
  String sender = "";

  @Option(
      names = "--replace",
      description = "Replace what the entry holds. That stays in the history.")
  boolean replace;

  @Mixin VaultFileOptions options = new VaultFileOptions();

  @Override
  public Integer call() {
    VaultEntry entry = named.entry();
    try (VaultFile vault = options.openFile()) {
      if (!replace && vault.entries().contains(entry)) {
        throw VaultCommand.taken(entry);
      }
      vault.put(
          entry.ofKind(VaultEntry.Kind.MAILBOX),
          Diwall.mailbox(imap, sender, SecretInput.value("Mail password", false)));
      return VaultOutput.print(vault, List.of(named.among(vault.entries())));
    }
  }
}
