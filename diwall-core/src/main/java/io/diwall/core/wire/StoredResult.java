package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Failure;
import io.diwall.Signals;
import io.diwall.Write;
import io.diwall.core.result.TimedCapture;
import io.diwall.core.support.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Reads a result, which an earlier version may have written. What it lacks is empty. */
public record StoredResult(JsonNode json) {
  /** How the run stood at its end. */
  public record Readiness(
      boolean readyToAct, Optional<Signals.Confidence> confidence, List<String> reasons) {}

  /** A mark of the last page. */
  public record StoredMark(int number, String role, String text) {}

  public Optional<Failure> failure() {
    return StepJson.readFailure(json, Json.number(json.path("etape")));
  }

  public Optional<List<Write>> writes() {
    return Optional.ofNullable(json.get("ecritures")).map(WriteJson::read);
  }

  public Optional<Readiness> readiness() {
    return Optional.ofNullable(json.get("etat"))
        .map(
            state ->
                new Readiness(
                    state.path("pret_a_agir").asBoolean(true),
                    Stream.of(Signals.Confidence.values())
                        .filter(
                            level ->
                                ResultJson.name(level)
                                    .equals(state.path("niveau_confiance").asText()))
                        .findFirst(),
                    Json.texts(state.path("raisons"))));
  }

  public List<String> warnings() {
    return Json.texts(json.path("avertissements"));
  }

  public List<String> scriptErrors() {
    return Json.texts(json.path("erreurs_js"));
  }

  public List<String> consoleErrors() {
    return Json.texts(json.path("erreurs_console"));
  }

  public boolean captureWithheld() {
    return json.at("/boussole/capture_masquage_echoue").asBoolean();
  }

  public boolean textWithheld() {
    return json.at("/boussole/a11y_redaction_echouee").asBoolean();
  }

  public OptionalInt httpStatus() {
    return Json.number(json.path("http_status"));
  }

  public OptionalInt pagesVisited() {
    return Json.number(json.at("/respect/pages_visitees"));
  }

  public OptionalInt wafBlocks() {
    return Json.number(json.at("/respect/waf_bloquants"));
  }

  public Optional<String> login() {
    return Json.text(json, "auth_status");
  }

  public Optional<String> url() {
    return Json.text(json, "url_finale");
  }

  public Optional<String> title() {
    return Json.text(json.path("boussole"), "titre_page");
  }

  public Optional<String> tree() {
    return Json.text(json, "a11y_tree");
  }

  public List<StoredMark> marks() {
    return Json.items(json.path("elements_som"))
        .map(
            mark ->
                new StoredMark(
                    mark.path("id").asInt(),
                    mark.path("role").asText(),
                    mark.path("texte").asText()))
        .toList();
  }

  public Optional<Path> capture() {
    return Json.text(json, "capture").map(Path::of);
  }

  public Optional<Path> markedCapture() {
    return Json.text(json, "capture_som").map(Path::of);
  }

  public Optional<Path> captureOfFailure() {
    return Json.text(json, "capture_echec").map(Path::of);
  }

  /** Those that steps asked for. */
  public List<Path> namedCaptures() {
    return Json.texts(json.path("captures_intermediaires")).stream().map(Path::of).toList();
  }

  public List<TimedCapture> film() {
    return StepJson.readFilm(json);
  }
}
