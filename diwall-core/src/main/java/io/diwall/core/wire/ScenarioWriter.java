package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Action;
import io.diwall.LoadState;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.core.support.Json;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.Locale;
import java.util.Optional;

/** Turns a scenario into the tree of its file, in the Python tool's form wherever there is one. */
final class ScenarioWriter {
  private ScenarioWriter() {}

  static ObjectNode write(Scenario scenario) {
    ScenarioSpec spec = Specs.of(scenario);
    ScenarioSpec.Header header = spec.header();
    ObjectNode json =
        Json.object()
            .put("nom", header.name())
            .put("description", header.description())
            .put("intention", header.intention())
            .put("url", spec.url());
    Json.removeNulls(json);
    spec.parameters()
        .forEach((name, value) -> json.withObject("/parametres").put(name, value.orElse(null)));
    Optional.ofNullable(header.loggedIn())
        .ifPresent(target -> json.set("auth_indicator", Targets.write(target)));
    Optional.ofNullable(header.loggedOut())
        .ifPresent(target -> json.set("auth_indicator_negative", Targets.write(target)));
    Optional.ofNullable(header.waitUntil()).ifPresent(state -> json.put("wait_until", name(state)));
    if (header.httpCredentials()) {
      json.put("http_credentials", true);
    }
    if (spec.steps().isEmpty()) {
      json.put("sans_action", true);
    }
    json.putArray("actions").addAll(spec.steps().stream().map(ScenarioWriter::action).toList());
    if (!spec.inclusions().isEmpty()) {
      json.set("chainage", ScenarioFiles.chain(spec.inclusions()));
    }
    return json;
  }

  static String name(LoadState state) {
    return state.name().replace("_", "").toLowerCase(Locale.ROOT);
  }

  static ObjectNode action(Action action) {
    ActionSpec spec = Specs.of(action);

    ObjectNode json = Json.object().put("type", WireNames.type(action));
    if (spec.kind() != Kind.SCROLL) {
      action.target().ifPresent(target -> aim(json, spec.kind(), target));
    }
    switch (spec.kind()) {
      case FILL_SECRET -> json.put("valeur", ActionKeys.FROM_SECRETS);
      case FILL_TOTP -> json.put("valeur", ActionKeys.FROM_TOTP);
      default -> {}
    }
    for (StepFormat.Key key : ActionKeys.of(spec.kind())) {
      spec.find(key.arg()).ifPresent(value -> json.set(key.name(), ActionKeys.write(key, value)));
    }
    if (spec.kind() == Kind.SCROLL_TO) {
      json.remove("conteneur");
    } else if (spec.kind() == Kind.FILL
        && ActionKeys.RESERVED.matcher(spec.get(Arg.TEXT)).matches()) {
      json.put("litteral", true);
    }
    return json;
  }

  private static void aim(ObjectNode json, Kind kind, Target target) {
    TargetSpec spec = Specs.of(target);
    if (spec.by() == TargetSpec.By.MARK) {
      json.put(ActionKeys.markKey(kind), spec.mark());
      return;
    }
    JsonNode written = Targets.write(target);
    JsonNode frames = written instanceof ObjectNode object ? object.remove("cadres") : null;
    if (Targets.isSelector(spec)) {
      json.put("selecteur", spec.value());
    } else {
      json.set("cible", written);
    }
    if (frames != null && frames.size() == 1 && frames.path(0).isTextual()) {
      json.set("iframe_selecteur", frames.path(0));
    } else if (frames != null) {
      json.set("iframe_chemin", frames);
    }
  }
}
