package io.diwall.core.journal;

import static io.diwall.JournalEntry.Outcome.FAILED;
import static io.diwall.JournalEntry.Outcome.INTERRUPTED;
import static io.diwall.JournalEntry.Outcome.RUNNING;
import static io.diwall.JournalEntry.Outcome.SUCCEEDED;
import static io.diwall.Target.css;
import static io.diwall.Target.mark;
import static io.diwall.core.testing.Refusals.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Journal;
import io.diwall.JournalEntry;
import io.diwall.Scenario;
import io.diwall.core.Diwall;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.result.RunStart;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.Repository;
import io.diwall.core.wire.JournalJson;
import io.diwall.core.wire.StepJson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  @TempDir Path folder;
  private RunArchive archive;
  private Journal journal;

  @BeforeEach
  void openArchive() {
    archive = Runs.archive(folder, null);
    journal = Diwall.journal(folder.resolve("operations.jsonl"));
  }

  private RunRecord run() {
    return Runs.finish(Runs.begin(archive));
  }

  private List<JournalEntry> entries() {
    try (Stream<JournalEntry> entries = journal.entries()) {
      return entries.toList();
    }
  }

  private static Path sample(String name) {
    return Repository.file("diwall-core/src/test/resources/io/diwall/core/journal/" + name);
  }

  @Test
  void aRunIsOnRecordFromItsStartInOwnerOnlyFiles() throws IOException {
    RunRecord run = Runs.begin(archive);
    run.step(StepJson.read(Runs.step("cliquer #save")));
    run.shown("text", null);
    assertThat(entries()).extracting(JournalEntry::outcome).containsExactly(RUNNING);
    Runs.finish(run);

    assertThat(entries())
        .singleElement()
        .satisfies(
            entry -> {
              assertThat(entry.outcome()).isEqualTo(SUCCEEDED);
              assertThat(entry.actions()).containsExactly("cliquer #save");
              assertThat(entry.wrote()).isTrue();
              assertThat(entry.directory()).contains(run.directory());
            });
    assertThat(journal.export(run.operationId()).url()).contains("https://wiki.example/?id=1");
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files)
          .hasSizeGreaterThan(8)
          .allSatisfy(
              file ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                      .as("%s", file)
                      .endsWith("------"));
    }
  }

  @Test
  void aRunWhoseProcessEndedShowsAsInterruptedInItsPlace() throws IOException {
    Jvm.output(Jvm.start(Runs.class, folder, 0));
    run();

    assertThat(entries()).extracting(JournalEntry::outcome).containsExactly(INTERRUPTED, SUCCEEDED);
    JournalEntry lost = entries().get(0);
    assertThat(lost.actions()).containsExactly("remplir #q=<saisie>");
    assertThat(journal.report(lost.operationId())).content().contains("interrupted", "remplir #q");
    assertThat(journal.index())
        .content()
        .contains(lost.operationId(), entries().get(1).operationId());
    refused(ErrorCodes.FILE_NOT_FOUND, () -> journal.export(lost.operationId()))
        .contains("has not ended");
  }

  @Test
  void anInterruptedThreadStillGetsItsRunRecorded() {
    Thread.currentThread().interrupt();
    RunRecord run = Runs.begin(archive);
    run.step(StepJson.read(Runs.step("a")));
    Runs.finish(run);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(entries()).extracting(JournalEntry::outcome).containsExactly(SUCCEEDED);
  }

  @Test
  @Tag("integration")
  void threadsAndProcessesShareOneChain() throws IOException {
    List<Process> others =
        List.of(Jvm.start(Runs.class, folder, 60), Jvm.start(Runs.class, folder, 60));
    for (Process other : others) {
      assertThat(other.getInputStream().read()).isPositive();
    }
    IntStream.range(0, 4)
        .mapToObj(
            i ->
                CompletableFuture.runAsync(
                    () -> IntStream.range(0, 20).forEach(n -> run()),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    for (Process other : others) {
      Jvm.output(other);
    }

    assertThat(journal.verify().faults()).isEmpty();
    assertThat(entries()).hasSize(200).allMatch(entry -> entry.outcome() == SUCCEEDED);
    assertThat(Files.readAllLines(folder.resolve("operations.index.html")))
        .filteredOn(line -> line.startsWith("<a "))
        .hasSize(200);
  }

  @Test
  void anyEditedRemovedMovedOrInsertedLineIsFound() throws IOException {
    run();
    run();
    List<String> lines = Files.readAllLines(journal.file());
    String head = journal.verify().head().orElseThrow();
    for (int i = 0; i < lines.size(); i++) {
      int at = i;
      assertFound(
          lines,
          copy -> copy.set(at, copy.get(at).replace("runbook", "handbook")),
          "line " + (i + 1));
      assertFound(
          lines,
          copy -> copy.set(at, copy.get(at).replaceFirst(",\"precedent.*", "}")),
          "line " + (i + 1));
      assertFound(lines, copy -> copy.set(at, copy.get(at).substring(0, 50)), "line " + (i + 1));
      assertFound(lines, copy -> copy.add(at, "{\"resultat\":\"succes\"}"), "line " + (i + 2));
      if (i + 1 < lines.size()) {
        assertFound(lines, copy -> copy.remove(at), "line " + (i + 1));
        assertFound(lines, copy -> Collections.swap(copy, at, at + 1), "line " + (i + 1));
      }
    }

    Files.write(journal.file(), lines.subList(0, 2));
    assertThat(journal.verify().intact()).isTrue();
    assertThat(journal.verify(head).faults()).singleElement().asString().contains("cut short");
    Files.write(journal.file(), lines);
    run();
    assertThat(journal.verify(head).intact()).isTrue();
  }

  private void assertFound(List<String> lines, Consumer<List<String>> tampering, String where)
      throws IOException {
    var copy = new ArrayList<>(lines);
    tampering.accept(copy);
    Files.write(journal.file(), copy);
    assertThat(journal.verify().faults()).first().asString().contains(where);
  }

  @Test
  void aTornLastLineCostsNoOtherEntry() throws IOException {
    run();
    Runs.finish(
        archive.begin(
            new RunStart(
                "test",
                Optional.empty(),
                "https://wiki.example/",
                Optional.of("long ".repeat(5_000)),
                Optional.empty(),
                List.of(),
                List.of())));
    byte[] whole = Files.readAllBytes(journal.file());
    Files.write(journal.file(), Arrays.copyOf(whole, whole.length - 30));
    assertThat(journal.verify().tornLines()).isEqualTo(1);
    run();

    assertThat(journal.verify().faults()).isEmpty();
    assertThat(journal.verify().tornLines()).isEqualTo(1);
    assertThat(entries())
        .extracting(JournalEntry::outcome)
        .containsExactly(SUCCEEDED, RUNNING, SUCCEEDED);
  }

  @Test
  void aFullDiskCostsNoEarlierEntry() throws IOException {
    var command = new ArrayList<>(List.of("bash", "-c", "ulimit -f 16; exec \"$@\"", "bash"));
    command.addAll(Jvm.command(Runs.class, List.of(), folder, 1_000));
    List<String> output = Jvm.output(new ProcessBuilder(command).start()).lines().toList();

    assertThat(output).hasSizeGreaterThan(5).endsWith(ErrorCodes.WRITE_FAILED);
    assertThat(entries().subList(0, output.size() - 1))
        .allMatch(entry -> entry.outcome() == SUCCEEDED);
    assertThat(journal.verify().faults()).isEmpty();
    assertThat(journal.verify().tornLines()).isZero();
  }

  @Test
  void anUnwritableJournalStopsTheRunUnlessThereIsAFallback() throws IOException {
    Files.createDirectory(journal.file());
    refused(ErrorCodes.WRITE_FAILED, this::run).contains("operations.jsonl");

    var settings = new Settings.Archive(folder, null, null);
    journal = Diwall.journal(folder.resolve("spare.jsonl"));
    archive =
        new RunArchive(
            settings,
            new Environment(Map.of("DIWALL_JOURNAL_FALLBACK", journal.file().toString())));
    run();
    assertThat(entries()).extracting(JournalEntry::outcome).containsExactly(SUCCEEDED);
  }

  @Test
  void pythonEntriesAndRotatedFilesAreRead() throws IOException {
    try (var out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("operations.jsonl.2.gz")))) {
      Files.copy(sample("python.jsonl"), out);
    }
    RunRecord straddling = Runs.begin(archive);
    Files.move(journal.file(), folder.resolve("operations.jsonl.1"));
    Runs.finish(straddling);

    assertThat(entries())
        .extracting(JournalEntry::outcome)
        .containsExactly(SUCCEEDED, FAILED, SUCCEEDED);
    assertThat(entries().get(0).time()).isEqualTo(Instant.parse("2026-03-01T09:00:00Z"));
    assertThat(entries().get(1).error()).contains("TimeoutError");
    assertThat(journal.verify().intact()).isTrue();
    assertThat(journal.verify().unchainedLines()).isEqualTo(2);
    Scenario export = journal.export("0123456789ab");
    assertThat(export.steps())
        .containsExactly(
            Action.fillSecret(mark(3), "password"), Action.fill(css("#q"), "{{saisie_2}}"));
    assertThat(export.parameterNames()).containsExactly("saisie_2");
  }

  @Test
  void theFrozenVersion1SampleVerifiesAndCanBeAppendedTo() throws IOException {
    Files.copy(sample("v1.jsonl"), journal.file());
    run();

    assertThat(journal.verify().faults()).isEmpty();
    assertThat(journal.verify().chainedLines()).isEqualTo(5);
    assertThat(entries())
        .extracting(JournalEntry::outcome)
        .containsExactly(SUCCEEDED, INTERRUPTED, SUCCEEDED);
  }

  @Test
  @Tag("integration")
  void aMillionEntriesStreamInA64MegabyteHeap() throws IOException {
    try (var out = new BufferedOutputStream(Files.newOutputStream(journal.file()))) {
      for (int i = 0; i < 1_000_000; i++) {
        for (String event : List.of(JournalJson.START, JournalJson.END)) {
          out.write(
              ("{\"format\":1,\"evenement\":\""
                      + event
                      + "\",\"operation_id\":\""
                      + HexFormat.of().toHexDigits(i, 12)
                      + "\",\"resultat\":\"succes\"}\n")
                  .getBytes(UTF_8));
        }
      }
    }

    assertThat(
            Jvm.output(
                new ProcessBuilder(Jvm.command(Count.class, List.of("-Xmx64m"), journal.file()))
                    .redirectErrorStream(true)
                    .start()))
        .isEqualTo("1000000\n");
  }

  static final class Count {
    private Count() {}

    public static void main(String[] args) {
      try (Stream<JournalEntry> entries = Diwall.journal(Path.of(args[0])).entries()) {
        System.out.println(entries.filter(entry -> entry.outcome() == SUCCEEDED).count());
      }
    }
  }

  @Test
  void retentionRemovesOnlyDiwallsOwnOldFinishedRuns() throws IOException {
    Instant old = Instant.now().minus(Duration.ofDays(9));
    RunRecord expired = run();
    Path expiredFolder =
        Files.move(expired.directory(), folder.resolve(RunFolder.name(old, expired.operationId())));
    Files.setLastModifiedTime(expiredFolder.resolve(RunFolder.RESULT), FileTime.from(old));
    Path lookalike = Files.createDirectory(folder.resolve(RunFolder.name(old, "aaaaaaaaaaaa")));
    Path precious = Files.writeString(lookalike.resolve("notes.txt"), "mine");
    Files.createSymbolicLink(expiredFolder.resolve("link"), lookalike);
    Path stillRunning =
        Files.move(
            Runs.begin(archive).directory(), folder.resolve(RunFolder.name(old, "bbbbbbbbbbbb")));
    RunRecord recent = run();

    Runs.begin(Runs.archive(folder, Duration.ofDays(7)));

    assertThat(expiredFolder).doesNotExist();
    assertThat(List.of(precious, stillRunning, recent.report())).allMatch(Files::exists);
    assertThat(folder.resolve("operations.index.html"))
        .content()
        .contains(recent.operationId())
        .doesNotContain(expired.operationId());
    assertThat(entries()).extracting(JournalEntry::operationId).contains(expired.operationId());
  }

  @Test
  void aReportLinksToItsCapturesAndHoldsNoCopy() throws IOException {
    RunRecord run = Runs.begin(archive);
    Path capture = Files.write(run.directory().resolve("a b.png"), new byte[100_000]);
    for (int i = 0; i < 2_000; i++) {
      run.step(StepJson.read(Runs.step("step " + i).put("capture", capture.toString())));
    }
    Runs.finish(run);

    assertThat(Files.size(run.report())).isLessThan(1_000_000L);
    assertThat(Files.readString(run.report()).contains("step 1999</h3>")).isTrue();
    assertThat(Files.readString(run.report()).contains("src=\"a%20b.png\"")).isTrue();
  }
}
