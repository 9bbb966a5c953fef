package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Effect;
import io.diwall.EffectTypes;
import io.diwall.Failure;
import io.diwall.core.result.StepFacts;
import io.diwall.core.result.StepValue;
import io.diwall.core.result.TimedCapture;
import io.diwall.core.support.Json;
import io.diwall.internal.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A step in the wire format, and back. */
public final class StepJson {
  private static final Map<String, String> EFFECTS =
      Map.of(
          EffectTypes.DIALOG, "dialogue",
          EffectTypes.NEW_TAB, "onglet_ouvert",
          EffectTypes.TAB_CLOSED, "onglet_ferme",
          EffectTypes.DOWNLOAD, "telechargement",
          EffectTypes.SECRET_STORED, "secret_stocke",
          EffectTypes.BLOCKED, "origine_bloquee",
          EffectTypes.HIT, "element_touche");

  /** Stands for a script that was refused for holding a secret. */
  public static final String WITHHELD_SCRIPT = "<script_filtre>";

  private record StoredEffect(String type, String description, Optional<Path> file)
      implements Effect {
    @Override
    public String toString() {
      return description;
    }
  }

  private record StoredFailure(
      String code, OptionalInt step, String expected, String found, String nextMove, String message)
      implements Failure {
    @Override
    public String toString() {
      return message;
    }
  }

  private StepJson() {}

  public static ObjectNode write(StepFacts step) {
    ObjectNode json =
        Json.object()
            .put("index", step.index())
            .put("type", step.type())
            .put("description", step.description())
            .put("resume", step.summary())
            .put("succes", step.succeeded())
            .put("ecriture", step.wrote())
            .put("latence_ms", step.duration().toMillis())
            .put("url", step.url());
    ArrayNode effects = json.putArray("effets");
    for (Effect effect : step.effects()) {
      ObjectNode item =
          effects
              .addObject()
              .put("type", EFFECTS.getOrDefault(effect.type(), effect.type()))
              .put("description", effect.description());
      effect.file().ifPresent(file -> item.put("fichier", file.toString()));
    }
    putScriptAndValue(json, step);
    step.capture().ifPresent(file -> json.put("capture", file.toString()));
    putFilm(json, step);
    step.dialog().ifPresent(message -> json.put("dialogue_en_attente", message));
    step.failure().ifPresent(failure -> putFailure(json, failure));
    if (!step.writes().isEmpty()) {
      json.set("ecritures", WriteJson.write(step.writes()));
    }
    QuestionJson.put(json, step.questions());
    return json;
  }

  static void putScriptAndValue(ObjectNode json, StepFacts step) {
    step.script().ifPresent(script -> json.put("script", script));
    step.value().ifPresent(value -> json.set("valeur", value.json()));
    if (step.value().filter(value -> value.form() == StepValue.Form.STRINGIFIED).isPresent()) {
      json.put("serialisation", "str");
    }
  }

  static void putFilm(ObjectNode json, StepFacts step) {
    for (TimedCapture frame : step.film()) {
      json.withArray("stream_captures")
          .addObject()
          .put("action_index", step.index())
          .put("t_ms", frame.millis())
          .put("chemin", frame.file().toString());
    }
  }

  static void putFailure(ObjectNode json, Failure failure) {
    json.put("erreur", failure.code())
        .put("message", failure.message())
        .put("attendu", failure.expected())
        .put("obtenu", failure.found())
        .put("suite", failure.nextMove());
  }

  public static StepFacts read(JsonNode json) {
    int index = json.path("index").asInt();
    String type = json.path("type").asText();
    StepValue.Form form =
        json.has("serialisation")
            ? StepValue.Form.STRINGIFIED
            : WireNames.is(type, Kind.READ_TABLE) ? StepValue.Form.TABLE : StepValue.Form.PLAIN;
    return new StepFacts(
        index,
        type,
        json.path("description").asText(),
        json.path("resume").asText(type),
        json.path("ecriture").asBoolean(),
        Duration.ofMillis(json.path("latence_ms").asLong()),
        json.path("url").asText(""),
        Json.items(json.path("effets")).map(StepJson::readEffect).toList(),
        WriteJson.read(json.path("ecritures")),
        QuestionJson.read(json),
        Json.text(json, "script"),
        Optional.ofNullable(json.get("valeur")).map(value -> new StepValue(value, form)),
        Json.text(json, "capture").map(Path::of),
        readFilm(json),
        Json.text(json, "dialogue_en_attente"),
        readFailure(json, OptionalInt.of(index)));
  }

  static List<TimedCapture> readFilm(JsonNode json) {
    return Json.items(json.path("stream_captures"))
        .map(
            frame ->
                new TimedCapture(
                    frame.path("t_ms").asLong(), Path.of(frame.path("chemin").asText())))
        .toList();
  }

  static Optional<Failure> readFailure(JsonNode json, OptionalInt step) {
    return Json.text(json, "erreur")
        .map(
            code ->
                new StoredFailure(
                    code,
                    step,
                    json.path("attendu").asText(),
                    json.path("obtenu").asText(),
                    json.path("suite").asText(),
                    json.path("message").asText()));
  }

  private static Effect readEffect(JsonNode json) {
    String name = json.path("type").asText();
    return new StoredEffect(
        EFFECTS.keySet().stream()
            .filter(type -> name.equals(EFFECTS.get(type)))
            .findAny()
            .orElse(name),
        json.path("description").asText(),
        Json.text(json, "fichier").map(Path::of));
  }
}
