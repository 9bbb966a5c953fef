package io.diwall.core.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Action;
import io.diwall.Effect;
import io.diwall.EffectTypes;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.core.act.Step;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.support.Texts;
import io.diwall.core.text.CleanText;
import io.diwall.core.wire.Json;
import io.diwall.core.wire.RecordedWrite;
import io.diwall.core.wire.WireNames;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A step in the wire format. */
final class StepJson {
  private static final Map<String, String> EFFECTS =
      Map.of(
          EffectTypes.DIALOG,
          "dialogue",
          EffectTypes.NEW_TAB,
          "onglet_ouvert",
          EffectTypes.TAB_CLOSED,
          "onglet_ferme",
          EffectTypes.DOWNLOAD,
          "telechargement",
          EffectTypes.SECRET_STORED,
          "secret_stocke",
          EffectTypes.BLOCKED,
          "origine_bloquee",
          EffectTypes.HIT,
          "element_touche");

  private static final String TABLE = WireNames.type(Action.readTable(Target.css("table")));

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

  static ObjectNode of(
      int index,
      Step step,
      CleanText description,
      List<Effect> effects,
      Optional<Failure> failure,
      Duration duration,
      CleanText url,
      TextGuard cleaner) {
    Action action = Specs.action(step.action);
    ObjectNode json =
        Json.object()
            .put("index", index)
            .put("type", WireNames.type(action))
            .put("description", description.toString())
            .put("resume", cleaner.own(WireNames.summary(action)).toString())
            .put("succes", failure.isEmpty())
            .put("ecriture", action.writes() && (failure.isEmpty() || step.hasActed()))
            .put("latence_ms", duration.toMillis())
            .put("url", url.toString());
    ArrayNode list = json.putArray("effets");
    for (Effect effect : effects) {
      ObjectNode item =
          list.addObject()
              .put("type", EFFECTS.getOrDefault(effect.type(), effect.type()))
              .put("description", effect.description());
      effect.file().ifPresent(file -> item.put("fichier", file.toString()));
    }
    boolean refused =
        failure.filter(reason -> reason.code().equals(ErrorCodes.PLAINTEXT_SECRET)).isPresent();
    action
        .script()
        .ifPresent(
            script ->
                json.put(
                    "script",
                    refused ? "<script_filtre>" : Texts.cut(cleaner.own(script).toString(), 500)));
    if (step.value != null) {
      json.set("valeur", step.value);
    }
    if (step.valueWasStringified) {
      json.put("serialisation", "str");
    }
    if (step.capture != null) {
      json.put("capture", step.capture.toString());
    }
    step.frames.forEach(
        frame ->
            json.withArray("stream_captures")
                .addObject()
                .put("action_index", index)
                .put("t_ms", frame.millis())
                .put("chemin", frame.file().toString()));
    failure.ifPresent(reason -> putFailure(json, reason));
    return json;
  }

  /** The result that a step's line was written from. */
  static StepResult read(JsonNode json, Optional<ActionSpec> action, Path report) {
    int index = json.path("index").asInt();
    Optional<JsonNode> value = Optional.ofNullable(json.get("valeur"));
    boolean table = json.path("type").asText().equals(TABLE);
    return new StepOutcome(
        index,
        action,
        json.path("description").asText(),
        Optional.ofNullable(json.get("erreur"))
            .map(
                code ->
                    new StoredFailure(
                        code.asText(),
                        OptionalInt.of(index),
                        json.path("attendu").asText(),
                        json.path("obtenu").asText(),
                        json.path("suite").asText(),
                        json.path("message").asText())),
        Json.items(json.path("effets")).map(StepJson::readEffect).toList(),
        RecordedWrite.fromJson(json.path("ecritures")),
        value.map(StepJson::textOf),
        value.filter(unused -> table).stream()
            .flatMap(Json::items)
            .map(row -> Json.items(row).map(JsonNode::asText).toList())
            .toList(),
        pathAt(json, "capture"),
        report,
        Duration.ofMillis(json.path("latence_ms").asLong()),
        json.toString());
  }

  private static Effect readEffect(JsonNode json) {
    String name = json.path("type").asText();
    return new StoredEffect(
        EFFECTS.keySet().stream()
            .filter(type -> name.equals(EFFECTS.get(type)))
            .findAny()
            .orElse(name),
        json.path("description").asText(),
        pathAt(json, "fichier"));
  }

  private static Optional<Path> pathAt(JsonNode json, String key) {
    return Optional.ofNullable(json.path(key).textValue()).map(Path::of);
  }

  static String textOf(JsonNode value) {
    return value.isTextual() ? value.asText() : value.toString();
  }

  static void putFailure(ObjectNode json, Failure failure) {
    json.put("erreur", failure.code())
        .put("message", failure.message())
        .put("attendu", failure.expected())
        .put("obtenu", failure.found())
        .put("suite", failure.nextMove());
  }
}
