package io.diwall.cli;

import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code diwall vault link}. */
@Command(
    name = "link",
    description = {
      "Link an entry to another password manager, whose program prints the value.",
      "",
      "  diwall vault link https://wiki.example password -- pass show wiki/admin",
      ""
    })
final class VaultLink implements Callable<Integer> {
  @Mixin VaultEntryArguments named = new VaultEntryArguments();

  @Parameters(
      index = "2..*",
      arity = "1..*",
      paramLabel = "COMMAND",
      description =
          "After --, the program and its arguments. It runs with no shell, and its first line is"
              + " the value.")
  List<String> command = new ArrayList<>();

  @Mixin VaultKindOption kind = new VaultKindOption();

  @Option(
      names = "--replace",
      description = "Replace what the entry holds. That stays in the history.")
  boolean replace;

  @Mixin VaultFileOptions options = new VaultFileOptions();

  @Override
  public Integer call() {
    VaultEntry entry = kind.applyTo(named.entry());
    try (VaultFile vault = options.openFile()) {
      if (!replace && vault.entries().contains(entry)) {
        throw VaultCommand.taken(entry);
      }
      vault.link(entry, command);
      return VaultOutput.print(vault, List.of(named.among(vault.entries())));
    }
  }
}
