package io.diwall.core.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.wire.Json;
import io.diwall.core.wire.ScenarioFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record of one run, written as the run goes. Every value must be cleaned already. */
public final class RunRecord {
  private static final int MAX_JOURNAL_TEXT = 500;

  private final Path folder;
  private final Path journal;
  private final ObjectNode start;
  private int steps;
  private @Nullable DiwallException unread;

  RunRecord(Path folder, Path journal, ObjectNode start) {
    this.folder = folder;
    this.journal = journal;
    this.start = start;
  }

  public String operationId() {
    return start.path("operation_id").asText();
  }

  public Path directory() {
    return folder;
  }

  public Path report() {
    return folder.resolve(RunFolder.REPORT);
  }

  /** For a run that resumes a login, whose first page was not known at its start. */
  public synchronized void startedAt(String url) {
    start.put("cible_url", url);
  }

  /** Records a step at once, so that it can be reviewed after a kill. */
  public synchronized void step(ObjectNode step) {
    append(RunFolder.STEPS, step);
    steps++;
  }

  /** Reads the steps back. If that fails, so does {@link #finish}. */
  public synchronized void forEachStep(Consumer<ObjectNode> reader) {
    int missing = steps;
    try (var lines = new JsonLines(folder.resolve(RunFolder.STEPS))) {
      for (ObjectNode step = lines.nextObject(); step != null; step = lines.nextObject()) {
        reader.accept(step);
        missing--;
      }
    } catch (IOException | DiwallException unreadable) {
      // The count tells.
    }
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
    append(
        RunFolder.SHOWN,
        Json.object()
            .put("apres", steps)
            .put("texte", text)
            .put("capture", capture == null ? null : capture.toString()));
  }

  /** Writes the run's files and journals its end. One that fails does not keep the others back. */
  public synchronized void finish(ObjectNode result, @Nullable Scenario export) {
    var failures = new ArrayList<>(Stream.ofNullable(unread).toList());
    var end = new Entry(endEntry(result));
    var index = new Index(journal);
    attempt(failures, journal, () -> Chain.append(journal, end.json()));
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

  private ObjectNode endEntry(ObjectNode result) {
    ObjectNode end = start.deepCopy().put("evenement", Chain.END).put("ts", Json.now());
    end.remove(List.of("pid", "pid_debut"));
    end.put(
            "resultat",
            result.path("succes").asBoolean() && !result.has("etapes_echouees") && unread == null
                ? "succes"
                : "echec")
        .put("mutatif", false);
    for (JsonNode step : result.path("etapes")) {
      Entry.addStep(end, step);
      // A session goes on after a failed step, so its result has no error of its own.
      if (step.has("erreur") && !end.has("erreur")) {
        end.set("erreur", step.get("erreur"));
      }
      if (step.has("script") && step.has("valeur")) {
        JsonNode value = step.path("valeur");
        String text = value.isTextual() ? value.asText() : value.toString();
        end.withArray("evaluations")
            .addObject()
            .put("script", Html.cut(step.path("script").asText(), MAX_JOURNAL_TEXT))
            .set(
                "valeur_retournee",
                text.length() <= MAX_JOURNAL_TEXT
                    ? value
                    : new TextNode(Html.cut(text, MAX_JOURNAL_TEXT)));
      }
    }
    Entry.addWrites(end, result.path("ecritures"));
    result.path("captures_intermediaires").forEach(path -> end.withArray("captures").add(path));
    Stream.of("capture", "capture_som", "capture_echec")
        .filter(result::hasNonNull)
        .forEach(key -> end.withArray("captures").add(result.path(key)));
    for (String pointer :
        List.of(
            "/duree_ms",
            "/erreur",
            "/etape",
            "/etapes_ignorees",
            "/etapes_echouees",
            "/session_expiree",
            "/secrets_transmis",
            "/respect",
            "/diwall_meta/modeles_utilises",
            "/boussole/garanties_relachees",
            "/boussole/navigateur_distant",
            "/boussole/vision_externe")) {
      JsonNode value = result.at(pointer);
      if (value.isContainerNode() ? !value.isEmpty() : !value.isMissingNode() && !value.isNull()) {
        end.set(pointer.substring(pointer.lastIndexOf('/') + 1), value);
      }
    }
    return end;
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
