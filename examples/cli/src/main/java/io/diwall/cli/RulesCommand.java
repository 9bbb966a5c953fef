package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Journal;
import io.diwall.JournalEntry;
import io.diwall.JournalQuery;
import io.diwall.core.Diwall;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code diwall rules}. */
@Command(name = "rules", description = "Draft or check a file for --rules.")
final class RulesCommand {

  @Command(
      name = "from",
      mixinStandardHelpOptions = true,
      description = "Print the YAML rules that allow just what a recorded run sent.")
  int from(
      @Parameters(paramLabel = "RUN", description = "The run's operation_id, or last.") String run,
      @Option(
              names = "--journal",
              paramLabel = "FILE",
              description =
                  "Default: DIWALL_JOURNAL, else diwall/operations.jsonl in the XDG state folder.")
          @Nullable Path file) {
    // The output is meant to be redirected to a rules file.
    Output.reportFailuresOnStandardError();
    Journal journal = Diwall.journal(file != null ? file : Diwall.installation().journal());
    Output.OUT.print(journal.draftRules(run.equals("last") ? lastRunIn(journal) : run));
    return 0;
  }

  @Command(
      name = "check",
      mixinStandardHelpOptions = true,
      description = "Read a rules file, and print its rules or its first fault.")
  int check(@Parameters(paramLabel = "FILE", description = "A .yaml or .json file.") Path file) {
    ObjectNode document = Output.success();
    Diwall.readRules(file).toString().lines().forEach(document.putArray("regles")::add);
    return Output.print(document, 0);
  }

  private static String lastRunIn(Journal journal) {
    try (Stream<JournalEntry> runs = journal.entries(JournalQuery.all().last(1))) {
      return runs.findFirst()
          .orElseThrow(
              () ->
                  new DiwallException(
                      ErrorCodes.FILE_NOT_FOUND, "The journal " + journal.file() + " has no run."))
          .operationId();
    }
  }
}
