package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The vault commands about an entry's earlier values. Each prints the history that it leaves. */
abstract class VaultHistory implements Callable<Integer> {
  @Mixin VaultEntryArguments named = new VaultEntryArguments();
  @Mixin VaultFileOptions options = new VaultFileOptions();

  @Command(
      name = "history",
      description = "Show when an entry's last 10 values were replaced or removed.")
  static final class Show extends VaultHistory {
    @Override
    void change(VaultFile vault, VaultEntry entry) {}
  }

  @Command(
      name = "restore",
      description = "Bring back an entry's value before. The present one goes into the history.")
  static final class Restore extends VaultHistory {
    @Option(
        names = "--back",
        paramLabel = "N",
        description = "Which earlier value, as history numbers them. Default: 1.")
    int back = 1;

    @Override
    void change(VaultFile vault, VaultEntry entry) {
      if (!vault.restore(entry, back)) {
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR,
            "The history of "
                + entry
                + " has no value number "
                + back
                + ": it holds "
                + vault.history(entry).size()
                + ". Nothing was changed.");
      }
    }
  }

  @Command(
      name = "purge",
      description = "Forget an entry's earlier values for good. The present one stays.")
  static final class Purge extends VaultHistory {
    @Override
    void change(VaultFile vault, VaultEntry entry) {
      vault.purgeHistory(entry);
    }
  }

  abstract void change(VaultFile vault, VaultEntry entry);

  @Override
  public Integer call() {
    try (VaultFile vault = options.openFile()) {
      List<VaultEntry> known =
          Stream.concat(vault.entries().stream(), vault.removedEntries().stream()).toList();
      VaultEntry entry = named.among(known);
      if (!known.contains(entry)) {
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR,
            "The vault has no "
                + entry
                + ", nor a history of it. Run diwall vault list, with --removed for the removed"
                + " entries.");
      }
      change(vault, entry);
      ObjectNode document =
          VaultOutput.document(
              vault, vault.file(), vault.entries().stream().filter(entry::equals).toList());
      ArrayNode history = document.putArray("history");
      for (Instant until : vault.history(entry)) {
        history.addObject().put("back", history.size()).put("until", until.toString());
      }
      return Output.print(document, 0);
    }
  }
}
