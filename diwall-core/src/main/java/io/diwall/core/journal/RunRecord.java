package io.diwall.core.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.result.StepFacts;
import io.diwall.core.support.Background;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import io.diwall.core.support.Warnings;
import io.diwall.core.wire.JournalJson;
import io.diwall.core.wire.JournalLine;
import io.diwall.core.wire.ScenarioFiles;
import io.diwall.core.wire.ShownPage;
import io.diwall.core.wire.StepJson;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record of one run, written as the run goes. Every value must be cleaned already. */
public final class RunRecord {

  private final Path folder;
  private final Path journal;
  private JournalLine start;
  private final StepsFile steps;
  private final Warnings warnings = new Warnings();
  private final Set<Path> unwritten = ConcurrentHashMap.newKeySet();
  private int bytesRefused;

  /** Whether the last capture could be written. */
  private boolean takesCaptures;

  /** The wait for the one capture that is being written, which gives its size if that failed. */
  private @Nullable Supplier<Integer> writing;

  private @Nullable DiwallException unread;

  RunRecord(Path folder, Path journal, JournalLine start) {
    this.folder = folder;
    this.journal = journal;
    this.start = start;
    this.steps = new StepsFile(folder.resolve(RunFolder.STEPS));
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

  /** What the owner should know of this record. */
  public Warnings warnings() {
    return warnings;
  }

  /**
   * Records a step at once, so that it can be reviewed after a kill. If that fails, it is tried
   * again before whatever is recorded next.
   */
  public synchronized void step(StepFacts step) {
    steps.add(Json.bytes(StepJson.write(step)));
    try {
      catchUp();
    } catch (IOException e) {
      throw IoErrors.writeFailed(steps.path, e);
    }
  }

  /** Refuses a step while the disk would still refuse what it refused last. */
  public synchronized void requireRoom() {
    awaitCapture();
    try {
      catchUp();
      if (bytesRefused > 0) {
        Path trial = folder.resolve(".diwall-trial.tmp");
        OwnerOnly.write(trial, new byte[bytesRefused]);
        Files.delete(trial);
        bytesRefused = 0;
      }
    } catch (IOException e) {
      throw new Fault(
          ErrorCodes.WRITE_FAILED,
          "to be able to record the step in " + folder,
          IoErrors.reason(e),
          "This step was not taken. The folder's owner must make room there, or let Diwall write to"
              + " it.");
    }
  }

  /** Writes a new file in the run's folder. */
  synchronized void write(Path file, byte[] content) throws IOException {
    awaitCapture();
    try {
      restoreFolder();
      OwnerOnly.write(file, content);
      takesCaptures = true;
    } catch (IOException e) {
      takesCaptures = false;
      bytesRefused = content.length;
      throw e;
    }
  }

  /**
   * Writes on another core, one capture at a time. A folder that has not just taken one is written
   * to at once, so that its fault shows in the step that meets it.
   */
  synchronized void writeLater(Path file, Supplier<byte[]> content) throws IOException {
    awaitCapture();
    if (!takesCaptures) {
      write(file, content.get());
      return;
    }
    restoreFolder();
    writing =
        Background.start(
            () -> {
              byte[] bytes = content.get();
              try {
                OwnerOnly.write(file, bytes);
                return 0;
              } catch (IOException e) {
                unwritten.add(file);
                warnings.add(
                    "The capture "
                        + file.getFileName()
                        + " could not be written: "
                        + IoErrors.reason(e));
                return bytes.length;
              }
            });
  }

  /** Waits for a capture that was written later, and returns whether that worked. */
  public boolean hasWritten(Path capture) {
    awaitCapture();
    return !unwritten.contains(capture);
  }

  /** Returns once the last capture is on disk, or known not to be. */
  public synchronized void awaitCapture() {
    Supplier<Integer> pending = writing;
    writing = null;
    if (pending != null) {
      bytesRefused = pending.get();
      takesCaptures = bytesRefused == 0;
    }
  }

  private void catchUp() throws IOException {
    restoreFolder();
    steps.flush();
  }

  /** Somebody who tidies up may remove the folder, and the journal beside it, under a session. */
  synchronized void restoreFolder() throws IOException {
    Path startFile = folder.resolve(RunFolder.START);
    if (Files.notExists(startFile)) {
      warnings.add(
          "The run's folder was removed while it ran. Its steps were put back, and its earlier"
              + " captures, observations and downloads are lost.");
      OwnerOnly.directories(folder);
      OwnerOnly.publish(startFile, out -> out.write(Json.bytes(start.json())));
      if (Files.notExists(journal)) {
        Chain.append(journal, start);
      }
    }
  }

  /** Reads the steps back. If that fails, so does {@link #finish}. */
  public synchronized void forEachStep(Consumer<StepFacts> reader) {
    // What fails here fails again in finish, which reports it.
    attempt(new ArrayList<>(), steps.path, this::catchUp);
    var read = new AtomicInteger();
    RunFolder.readSteps(folder, reader.andThen(step -> read.incrementAndGet()));
    int missing = steps.written() - read.get();
    if (missing > 0) {
      unread =
          new DiwallException(
              ErrorCodes.WRITE_FAILED,
              "%d of %d steps cannot be read back from %s. Keep a session's folder until it is closed."
                  .formatted(missing, steps.written(), folder));
    }
  }

  /** Records what the agent was shown after the last step. */
  public synchronized void shown(String text, @Nullable Path capture) {
    append(
        RunFolder.SHOWN,
        new ShownPage(steps.written(), text, Optional.ofNullable(capture)).toJson());
  }

  /** Writes the run's files and journals its end. One that fails does not keep the others back. */
  public synchronized void finish(ObjectNode result, @Nullable Scenario export) {
    var failures = new ArrayList<>(Stream.ofNullable(unread).toList());
    attempt(failures, steps.path, this::catchUp);
    attempt(failures, steps.path, steps::close);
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
    try {
      restoreFolder();
      try (RandomAccessFile out = JsonLines.open(file)) {
        JsonLines.append(out, Json.bytes(line));
      }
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
