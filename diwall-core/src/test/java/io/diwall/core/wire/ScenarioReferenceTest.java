package io.diwall.core.wire;

import io.diwall.core.testing.GeneratedPart;
import io.diwall.internal.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the reference's tables of scenario keys in step with the reader. */
class ScenarioReferenceTest {
  private static GeneratedPart part(String name) {
    return GeneratedPart.of("scenarios.md", name);
  }

  @Test
  void everyKeyIsListed() throws IOException {
    part("root").mustList(ScenarioReader.ROOT_KEYS);
    part("target").mustList(Targets.KEYS);
    part("common").mustList(StepFormat.COMMON_KEYS.stream().map(StepFormat.Key::name).toList());
    var actions = new LinkedHashMap<String, List<String>>();
    for (Kind kind : Kind.values()) {
      actions.putIfAbsent(StepFormat.of(kind).types().get(0), List.of(keysOf(kind)));
    }
    actions.put(ActionKeys.INCLUDE, List.of("`scenario`"));
    part("actions").mustList(actions);
  }

  private static String keysOf(Kind kind) {
    StepFormat format = StepFormat.of(kind);
    var keys = new ArrayList<String>();
    if (kind.targeting != Kind.Targeting.NONE) {
      keys.add(kind.targeting == Kind.Targeting.REQUIRED ? "a target" : "[a target]");
    }
    format
        .keys()
        .forEach(key -> keys.add((key.required() ? "`%s`" : "[`%s`]").formatted(key.name())));
    List<String> otherNames = format.types().subList(1, format.types().size());
    return String.join(", ", keys)
        + (otherNames.isEmpty()
            ? ""
            : ". The type is also named `" + String.join("` or `", otherNames) + "`");
  }
}
