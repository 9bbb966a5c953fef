package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.CsvImport;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code diwall vault import}. */
@Command(
    name = "import",
    mixinStandardHelpOptions = true,
    description = {
      "Copy logins from a password manager's CSV export, or a folder of HOST.json files. Nothing in"
          + " the vault is overwritten.",
      "",
      "  diwall vault import passwords.csv                        shows what it would add",
      "  diwall vault import passwords.csv --site wiki.example    adds that site",
      ""
    })
final class VaultImport implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE.csv|DIR",
      description =
          "An export of Chrome, Firefox, Bitwarden, 1Password or KeePassXC, or a secrets folder.")
  Path source = Path.of("");

  @Option(
      names = "--site",
      paramLabel = "SITE",
      description = "Add the file's logins for this host name or origin. Repeatable.")
  List<String> sites = new ArrayList<>();

  @Option(names = "--all", description = "Add all of the file's logins.")
  boolean all;

  @Option(
      names = "--origin",
      paramLabel = "ORIGIN",
      description =
          "For a folder: bind this host's file to this origin instead of https://HOST. Repeatable.")
  List<String> origins = new ArrayList<>();

  @Mixin VaultFileOptions options = new VaultFileOptions();

  @Override
  public Integer call() {
    boolean folder =
        Files.isDirectory(source)
            || (Files.notExists(source)
                && !source.toString().toLowerCase(Locale.ROOT).endsWith(".csv"));
    if (folder ? all || !sites.isEmpty() : !origins.isEmpty() || (all && !sites.isEmpty())) {
      throw Refusal.incompatible(
          "A CSV file takes either --site or --all, and a folder takes --origin.");
    }
    try (VaultFile vault = options.openFile()) {
      return folder
          ? VaultOutput.print(vault, vault.importFolder(source, origins.toArray(String[]::new)))
          : importCsv(vault);
    }
  }

  /** An export holds all of its owner's passwords, and an agent needs few: none is the default. */
  private int importCsv(VaultFile vault) {
    boolean chosen = all || !sites.isEmpty();
    CsvImport result =
        chosen ? vault.importCsv(source, sites.toArray(String[]::new)) : vault.previewCsv(source);
    ObjectNode document = VaultOutput.document(vault, vault.file(), result.added());
    if (!chosen) {
      document.set("would_add", document.remove("entrees"));
    }
    document.put("imported", chosen).put("other_rows", result.otherRows());
    ArrayNode skipped = document.putArray("skipped");
    result.added().stream()
        .map(VaultImport::login)
        .distinct()
        .forEach(login -> note((chosen ? "Added " : "Would add ") + login));
    for (CsvImport.Skipped row : result.skipped()) {
      skipped.addObject().put("row", row.row()).put("item", row.item()).put("reason", row.reason());
      note(
          "Row "
              + row.row()
              + (row.item().isEmpty() ? "" : " (" + row.item() + ")")
              + ": "
              + row.reason());
    }
    if (!chosen) {
      note("Nothing was stored yet. Choose sites with --site HOST, or take them all with --all.");
    }
    note(
        source
            + " holds your passwords in clear. Delete it when you are done, and empty the trash.");
    return Output.print(document, 0);
  }

  private static String login(VaultEntry entry) {
    return entry.origin() + entry.account().map(account -> ", account " + account).orElse("");
  }

  private static void note(String line) {
    Output.note(Output.inert(line));
  }
}
