package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.JournalEntry;
import io.diwall.Question;
import io.diwall.Scenario;
import io.diwall.Write;
import io.diwall.core.config.Environment;
import io.diwall.core.config.ProcessIdentity;
import io.diwall.core.handlers.Outcome;
import io.diwall.core.support.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** Reads a journal line, ours or the Python tool's. */
public record JournalLine(ObjectNode json) implements JournalEntry {
  @Override
  public String operationId() {
    return text("operation_id");
  }

  @Override
  public Instant time() {
    try {
      var time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text("ts"), OffsetDateTime::from, LocalDateTime::from);
      return time instanceof LocalDateTime local
          ? local.atZone(ZoneId.systemDefault()).toInstant()
          : Instant.from(time);
    } catch (DateTimeParseException e) {
      return Instant.EPOCH;
    }
  }

  @Override
  public String tool() {
    return text("outil");
  }

  @Override
  public String url() {
    return text("cible_url");
  }

  @Override
  public Optional<String> intention() {
    return Json.text(json, "intention");
  }

  @Override
  public Outcome outcome() {
    return switch (text("resultat")) {
      // Version 0.1.0 wrote a run that a cap had cut short as a success.
      case "succes" -> skippedSteps() > 0 ? Outcome.FAILED : Outcome.SUCCEEDED;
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
    return Json.texts(json.path("actions"));
  }

  @Override
  public List<Write> writes() {
    return WriteJson.read(json.path("ecritures"));
  }

  @Override
  public List<Question> questions() {
    return QuestionJson.read(json);
  }

  @Override
  public Optional<String> error() {
    return Json.text(json, "erreur");
  }

  @Override
  public Optional<Path> directory() {
    return Json.text(json, "dossier").map(Path::of);
  }

  public Optional<String> name() {
    return Json.text(json, "nom");
  }

  /** The scenario's file. */
  public Optional<String> source() {
    return Json.text(json, "source_scenario");
  }

  public Optional<Duration> duration() {
    return Optional.of(json.path("duree_ms"))
        .filter(JsonNode::isNumber)
        .map(millis -> Duration.ofMillis(millis.asLong()));
  }

  public List<Integer> failedSteps() {
    return Json.items(json.path("etapes_echouees")).map(JsonNode::asInt).toList();
  }

  /** How many steps a cap left out. */
  public int skippedSteps() {
    return json.path("etapes_ignorees").size();
  }

  public boolean expired() {
    return json.has("session_expiree");
  }

  public String version() {
    return text("version");
  }

  public String user() {
    return text("utilisateur_executant");
  }

  public String host() {
    return text("hostname_executant");
  }

  public List<String> relaxedGuards() {
    return Json.texts(json.path("garanties_relachees"));
  }

  public Optional<String> remoteBrowser() {
    return Json.text(json, "navigateur_distant");
  }

  /** Each as a line of JSON. */
  public List<String> models() {
    return Json.items(json.path("modeles_utilises")).map(JsonNode::toString).toList();
  }

  /** Whether this is a start whose process still lives. */
  public boolean isRunning() {
    return host().equals(Environment.hostname())
        && new ProcessIdentity(json.path("pid").asLong(), json.path("pid_debut").asLong())
            .isAlive();
  }

  /** The Python tool keeps a run's steps in its line, and no folder. */
  public Optional<Scenario> pythonScenario() {
    return json.has("actions_raw") ? Optional.of(PythonExport.of(this)) : Optional.empty();
  }

  /** Empty unless the line lists every one. */
  public Optional<List<Write>> allWrites() {
    return json.has("ecritures") && !json.has("ecritures_omises")
        ? Optional.of(writes())
        : Optional.empty();
  }

  @Override
  public String toJson() {
    return json.toString();
  }

  @Override
  public String toString() {
    return text("ts") + " " + operationId() + " " + outcome() + " " + url();
  }

  private String text(String key) {
    return Json.text(json, key).orElse("");
  }
}
