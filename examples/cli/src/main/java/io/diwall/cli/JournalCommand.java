package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Journal;
import io.diwall.JournalEntry;
import io.diwall.JournalQuery;
import io.diwall.Scenario;
import io.diwall.Write;
import io.diwall.core.Diwall;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** {@code diwall journal}. */
@Command(
    name = "journal",
    description = {"List past runs, oldest first; or verify, export or review them.", ""})
final class JournalCommand implements Callable<Integer> {
  private static final int MAX_WRITES = 10;
  private static final String ID = "The run's operation_id.";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  /** TEXTE is the released name of TEXT. */
  enum Format {
    TEXT,
    TEXTE,
    JSON
  }

  @Option(
      names = "--journal",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description =
          "Default: DIWALL_JOURNAL, else diwall/operations.jsonl in the XDG state folder.")
  @Nullable Path file;

  @Option(
      names = "--url-contains",
      paramLabel = "TEXT",
      description = "Runs whose start URL contains this.")
  String url = "";

  @Option(
      names = "--intention",
      paramLabel = "TEXT",
      description = "Runs whose purpose contains this.")
  String intention = "";

  @Option(
      names = "--since",
      paramLabel = "DATE",
      description = "Runs from this month, day or time on, such as 2026-03-01 or 2026-03-01T14:30.")
  @Nullable String from;

  @Option(
      names = "--until",
      paramLabel = "DATE",
      description = "Runs up to and including this month, day or time.")
  @Nullable String until;

  @Option(names = "--wrote", description = "Runs that could have changed something.")
  boolean writing;

  @Option(names = "--failed", description = "Runs that failed or were interrupted.")
  boolean failed;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Only the last N matches. Default: 0, all.")
  int limit;

  @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
  Format format = Format.TEXT;

  @Option(
      names = "--export-skill",
      paramLabel = "ID",
      description = "Export this run into DIWALL_SKILLS_DIR. Needs --name.")
  @Nullable String skill;

  @Option(names = "--name", paramLabel = "NAME", description = "The name of the exported scenario.")
  @Nullable String name;

  @Option(
      names = "--replace",
      scope = ScopeType.INHERIT,
      description = "Let an export replace a file.")
  boolean replace;

  @Override
  public Integer call() {
    if (skill != null) {
      if (name == null || !name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]{0,99}")) {
        throw new Refusal(
            name == null ? Refusal.MISSING_ARGUMENT : Refusal.INVALID_ARGUMENT,
            2,
            "--export-skill needs --name, a name of letters, digits, spaces and _ . -");
      }
      return write(journal().export(skill).named(name), Places.skills().resolve(name + ".json"));
    } else if (limit < 0) {
      throw new IllegalArgumentException("--limit cannot be negative.");
    }
    try (Stream<JournalEntry> runs = journal().entries(query())) {
      var out = new PrintStream(new BufferedOutputStream(Output.OUT, 1 << 16), false, UTF_8);
      var count = new AtomicLong();
      Consumer<JournalEntry> print =
          entry ->
              out.print(
                  format != Format.JSON
                      ? describe(entry)
                      : (count.get() == 0 ? "[\n" : ",\n") + entry.toJson());
      runs.forEach(print.andThen(entry -> count.incrementAndGet()));
      if (format == Format.JSON) {
        out.println(count.get() == 0 ? "[]" : "\n]");
      } else if (count.get() == 0) {
        Output.note("No run matches in " + journal().file() + ".");
      }
      out.flush();
    }
    return 0;
  }

  @Command(
      name = "verify",
      mixinStandardHelpOptions = true,
      description = "Check that no entry was edited, removed or reordered. Exits 1 if one was.")
  int verify(
      @Option(
              names = "--head",
              paramLabel = "HASH",
              description =
                  "The tete that an earlier check printed. Without it, the removal of the newest"
                      + " entries goes unseen.")
          @Nullable String head) {
    Journal.Verification check = head == null ? journal().verify() : journal().verify(head);
    ObjectNode document =
        Output.object()
            .put("succes", check.intact())
            .put("journal", journal().file().toString())
            .put("lignes_chainees", check.chainedLines())
            .put("lignes_non_chainees", check.unchainedLines())
            .put("lignes_tronquees", check.tornLines())
            .put("tete", check.head().orElse(null));
    check.faults().forEach(document.putArray("anomalies")::add);
    return Output.print(document, check.intact() ? 0 : 1);
  }

  @Command(
      name = "export",
      mixinStandardHelpOptions = true,
      description = "Write a run's successful steps as a scenario that replays with no model.")
  int export(
      @Parameters(index = "0", paramLabel = "ID", description = ID) String id,
      @Parameters(index = "1", paramLabel = "FILE", description = "A .json or .yaml file.")
          Path target) {
    return write(journal().export(id), target);
  }

  @Command(
      name = "report",
      mixinStandardHelpOptions = true,
      description = "Print the path of a run's HTML report, writing it for an interrupted run.")
  int report(@Parameters(paramLabel = "ID", description = ID) String id) {
    return Output.print(Output.success().put("rapport", journal().report(id).toString()), 0);
  }

  @Command(
      name = "writes",
      mixinStandardHelpOptions = true,
      description = "List what a run wrote or was kept from writing, with the fields.")
  int writes(@Parameters(paramLabel = "ID", description = ID) String id) {
    try (Stream<JournalEntry> runs = journal().entries()) {
      JournalEntry run =
          runs.filter(entry -> entry.operationId().equals(id))
              .findFirst()
              .orElseThrow(
                  () ->
                      new DiwallException(
                          ErrorCodes.FILE_NOT_FOUND,
                          "The journal " + journal().file() + " has no run " + id + "."));
      ObjectNode document = Output.success();
      document.putArray("ecritures");
      document.setAll(
          ((ObjectNode) Output.parse(run.toJson()))
              .retain("ecritures", "ecritures_omises", "secrets_transmis"));
      return Output.print(document, 0);
    }
  }

  @Command(
      name = "index",
      mixinStandardHelpOptions = true,
      description =
          "Rewrite the HTML index of runs, interrupted ones included, and print its path.")
  int index() {
    return Output.print(Output.success().put("index", journal().index().toString()), 0);
  }

  private Journal journal() {
    return Diwall.journal(file != null ? file : Diwall.installation().journal());
  }

  private int write(Scenario scenario, Path target) {
    if (Files.exists(target) && !replace) {
      throw new DiwallException(
          ErrorCodes.WRITE_FAILED, target + " already exists. Add --replace to replace it.");
    }
    Diwall.writeScenario(scenario, target);
    return Output.print(
        Output.success()
            .put("scenario", target.toAbsolutePath().toString())
            .put("actions", scenario.steps().size()),
        0);
  }

  private JournalQuery query() {
    JournalQuery query = JournalQuery.all().urlContaining(url).intentionContaining(intention);
    query = from == null ? query : query.since(bound(from, false));
    query = until == null ? query : query.before(bound(until, true));
    query = writing ? query.writing() : query;
    query = failed ? query.failed() : query;
    return limit == 0 ? query : query.last(limit);
  }

  /** Returns the start of the month, day, minute or second, or else the start of the next. */
  private static Instant bound(String text, boolean next) {
    ZoneId zone = ZoneId.systemDefault();
    int step = next ? 1 : 0;
    try {
      if (text.length() <= "2026-03".length()) {
        return YearMonth.parse(text).plusMonths(step).atDay(1).atStartOfDay(zone).toInstant();
      } else if (text.length() <= "2026-03-01".length()) {
        return LocalDate.parse(text).plusDays(step).atStartOfDay(zone).toInstant();
      }
      var time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
      Instant instant =
          time instanceof LocalDateTime local ? local.atZone(zone).toInstant() : Instant.from(time);
      return instant.plusSeconds(
          step * (text.startsWith(":", "2026-03-01T14:30".length()) ? 1L : 60L));
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "--since and --until take a date such as 2026-03, 2026-03-01 or 2026-03-01T14:30.", e);
    }
  }

  private static String describe(JournalEntry entry) {
    var lines = new ArrayList<String>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s  %s  %-11s  %-5s  %s",
            TIME.format(entry.time()),
            entry.operationId(),
            entry.outcome().name().toLowerCase(Locale.ROOT),
            entry.wrote() ? "wrote" : "read",
            entry.url()));
    entry.intention().ifPresent(text -> lines.add("    purpose: " + text));
    if (!entry.actions().isEmpty()) {
      lines.add("    actions: " + String.join(", ", entry.actions()));
    }
    List<Write> writes = entry.writes();
    writes.stream().limit(MAX_WRITES).forEach(write -> lines.add("    write:   " + write));
    if (writes.size() > MAX_WRITES) {
      lines.add("    more:    diwall journal writes " + entry.operationId());
    }
    JsonNode json = Output.parse(entry.toJson());
    Optional.ofNullable(json.path("nom").textValue())
        .ifPresent(name -> lines.add("    name:    " + name));
    json.path("etapes_echouees")
        .forEach(index -> lines.add("    failed:  step " + (index.asInt() + 1)));
    if (json.has("session_expiree")) {
      lines.add("    the session expired");
    }
    entry.error().ifPresent(code -> lines.add("    error:   " + code));
    return lines.stream().map(Output::inert).collect(Collectors.joining("\n", "", "\n"));
  }
}
