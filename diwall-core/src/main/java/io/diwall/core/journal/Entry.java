package io.diwall.core.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.JournalEntry;
import io.diwall.Write;
import io.diwall.core.wire.Json;
import io.diwall.core.wire.RecordedWrite;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** A journal line, ours or the Python tool's. */
record Entry(ObjectNode json) implements JournalEntry {
  private static final int MAX_WRITES = 100;

  /** Describes a run that has only its start on record, from the steps in its folder. */
  static Entry unfinished(ObjectNode start) {
    ObjectNode json =
        start
            .deepCopy()
            .put("resultat", Owner.isAlive(start) ? "en_cours" : "interrompu")
            .put("mutatif", false);
    var entry = new Entry(json);
    Optional<Path> folder = entry.directory();
    if (folder.isPresent()) {
      try (var steps = new JsonLines(folder.get().resolve(RunFolder.STEPS))) {
        for (ObjectNode step = steps.nextObject(); step != null; step = steps.nextObject()) {
          addStep(json, step);
          addWrites(json, step.path("ecritures"));
        }
      } catch (IOException e) {
        json.put("etapes_illisibles", true);
      }
    }
    return entry;
  }

  static void addStep(ObjectNode entry, JsonNode step) {
    entry.withArray("actions").add(step.path("resume").asText(step.path("type").asText()));
    if (step.path("ecriture").asBoolean()) {
      entry.put("mutatif", true);
    }
  }

  /** A journal line lists the first writes, and counts the others. */
  static void addWrites(ObjectNode entry, JsonNode writes) {
    for (JsonNode write : writes) {
      if (entry.path("ecritures").size() < MAX_WRITES) {
        entry.withArray("ecritures").add(write);
      } else {
        entry.put(
            "ecritures_omises",
            entry.path("ecritures_omises").asLong() + write.path("nombre").asInt(1));
      }
      if (!write.path("decision").asText().equals(RecordedWrite.name(Write.Decision.REFUSED))) {
        entry.put("mutatif", true);
      }
    }
  }

  @Override
  public List<Write> writes() {
    return RecordedWrite.fromJson(json.path("ecritures"));
  }

  /** Such as "steps 2, 5 failed, expired". Empty if there is nothing to say. */
  String trouble() {
    var failed =
        new StringJoiner(
                ", ", json.path("etapes_echouees").size() > 1 ? "steps " : "step ", " failed")
            .setEmptyValue("");
    json.path("etapes_echouees").forEach(index -> failed.add(Integer.toString(index.asInt() + 1)));
    return Html.cut(failed.toString(), 200)
        + (!json.has("session_expiree") ? "" : failed.length() > 0 ? ", expired" : "expired");
  }

  @Override
  public String operationId() {
    return text("operation_id").orElse("");
  }

  @Override
  public Instant time() {
    String ts = text("ts").orElse("");
    try {
      var time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(ts, OffsetDateTime::from, LocalDateTime::from);
      return time instanceof LocalDateTime local
          ? local.atZone(ZoneId.systemDefault()).toInstant()
          : Instant.from(time);
    } catch (DateTimeParseException e) {
      return Instant.EPOCH;
    }
  }

  @Override
  public String tool() {
    return text("outil").orElse("");
  }

  @Override
  public String url() {
    return text("cible_url").orElse("");
  }

  @Override
  public Optional<String> intention() {
    return text("intention");
  }

  @Override
  public Outcome outcome() {
    return switch (json.path("resultat").asText()) {
      case "succes" -> Outcome.SUCCEEDED;
      case "en_cours" -> Outcome.RUNNING;
      case "interrompu" -> Outcome.INTERRUPTED;
      default -> Outcome.FAILED;
    };
  }

  @Override
  public boolean wrote() {
    return json.path("mutatif").asBoolean();
  }

  @Override
  public List<String> actions() {
    return Json.items(json.path("actions")).map(JsonNode::asText).toList();
  }

  @Override
  public Optional<String> error() {
    return text("erreur");
  }

  @Override
  public Optional<Path> directory() {
    return text("dossier").map(Path::of);
  }

  @Override
  public String toJson() {
    return json.toString();
  }

  @Override
  public String toString() {
    return text("ts").orElse("") + " " + operationId() + " " + outcome() + " " + url();
  }

  private Optional<String> text(String key) {
    return Optional.ofNullable(json.path(key).textValue());
  }
}
