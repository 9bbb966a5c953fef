package io.diwall.core.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.result.StepFacts;
import io.diwall.core.support.Json;
import io.diwall.core.wire.JournalJson;
import io.diwall.core.wire.JournalLine;
import io.diwall.core.wire.ScenarioFiles;
import io.diwall.core.wire.ShownPage;
import io.diwall.core.wire.StepJson;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record of one run, written as the run goes. Every value must be cleaned already. */
public final class RunRecord {

  private final Path folder;
  private final Path journal;
  private JournalLine start;
  private int steps;
  private @Nullable DiwallException unread;

  RunRecord(Path folder, Path journal, JournalLine start) {
    this.folder = folder;
    this.journal = journal;
    this.start = start;
  }

  public synchronized String operationId() {
    return start.operationId();
  }

  public Path directory() {
    return folder;
  }

  public Path report() {
    return folder.resolve(RunFolder.REPORT);
  }

  /** For a run that resumes a login, whose first page was not known at its start. */
  public synchronized void startedAt(String url) {
    start = JournalJson.startingAt(start, url);
  }

  /** Records a step at once, so that it can be reviewed after a kill. */
  public synchronized void step(StepFacts step) {
    append(RunFolder.STEPS, StepJson.write(step));
    steps++;
  }

  /** Reads the steps back. If that fails, so does {@link #finish}. */
  public synchronized void forEachStep(Consumer<StepFacts> reader) {
    var read = new AtomicInteger();
    RunFolder.readSteps(folder, reader.andThen(step -> read.incrementAndGet()));
    int missing = steps - read.get();
    if (missing > 0) {
      unread =
          new DiwallException(
              ErrorCodes.WRITE_FAILED,
              "%d of %d steps cannot be read back from %s. Keep a session's folder until it is closed."
                  .formatted(missing, steps, folder));
    }
  }

  /** Records what the agent was shown after the last step. */
  public synchronized void shown(String text, @Nullable Path capture) {
    append(RunFolder.SHOWN, new ShownPage(steps, text, Optional.ofNullable(capture)).toJson());
  }

  /** Writes the run's files and journals its end. One that fails does not keep the others back. */
  public synchronized void finish(ObjectNode result, @Nullable Scenario export) {
    var failures = new ArrayList<>(Stream.ofNullable(unread).toList());
    JournalLine end = JournalJson.end(start, result, unread == null);
    var index = new Index(journal);
    attempt(failures, journal, () -> Chain.append(journal, end));
    Path resultFile = folder.resolve(RunFolder.RESULT);
    attempt(
        failures,
        resultFile,
        () -> OwnerOnly.publish(resultFile, out -> out.write(Json.bytes(result))));
    if (export != null) {
      Path file = folder.resolve(RunFolder.SCENARIO);
      attempt(
          failures,
          file,
          () ->
              OwnerOnly.publish(
                  file, out -> out.write(Json.indented(ScenarioFiles.toJson(export)))));
    }
    attempt(failures, report(), () -> Report.write(folder, end, result));
    attempt(failures, index.file(), () -> index.add(index.row(end, report())));
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  private void append(String name, JsonNode line) {
    Path file = folder.resolve(name);
    try (RandomAccessFile out = JsonLines.open(file)) {
      JsonLines.append(out, Json.bytes(line));
    } catch (IOException e) {
      throw IoErrors.writeFailed(file, e);
    }
  }

  private interface Write {
    void run() throws IOException;
  }

  private static void attempt(List<DiwallException> failures, Path file, Write write) {
    try {
      write.run();
    } catch (IOException e) {
      failures.add(IoErrors.writeFailed(file, e));
    } catch (DiwallException e) {
      failures.add(
          new DiwallException(
              ErrorCodes.WRITE_FAILED, "Cannot write " + file + ". " + e.getMessage()));
    }
  }
}
