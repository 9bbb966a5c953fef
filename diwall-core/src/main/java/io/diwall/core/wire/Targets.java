package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.Target;
import io.diwall.core.support.Json;
import io.diwall.core.syntax.FileValue;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A target in a file: a selector alone, or an object. */
final class Targets {
  static final List<String> WAYS =
      List.of("selecteur", "etiquette", "role", "texte", "id", "point", "id_test");
  static final List<String> KEYS =
      Stream.concat(WAYS.stream(), Stream.of("nom", "ligne", "rang", "cadres", "dans", "exact"))
          .toList();

  private Targets() {}

  static Target read(FileValue node, String key) {
    if (!node.isObject()) {
      return selector(node, key);
    }
    Map<String, FileValue> fields = node.fields(key, KEYS);
    List<String> ways = WAYS.stream().filter(fields::containsKey).toList();
    if (ways.size() != 1) {
      throw node.fault(key + " takes exactly one of " + String.join(", ", WAYS) + ".");
    }
    String way = ways.get(0);
    FileValue name = fields.get("nom");
    if (name != null && !way.equals("role")) {
      throw name.fault("nom goes with role only.");
    }
    FileValue value = node.required(key, way);
    Target target =
        switch (way) {
          case "etiquette" -> Target.label(value.words(way));
          case "texte" -> Target.text(value.words(way));
          case "role" ->
              name == null
                  ? Target.role(value.words(way))
                  : Target.role(value.words(way), name.words("nom"));
          case "id" -> mark(value, way);
          case "id_test" -> Target.testId(value.words(way));
          case "point" -> point(value);
          default -> selector(value, way);
        };
    return node.checked(() -> narrow(target, fields));
  }

  private static Target narrow(Target wide, Map<String, FileValue> fields) {
    FileValue row = fields.get("ligne");
    FileValue index = fields.get("rang");
    FileValue frames = fields.get("cadres");
    Target target = row == null ? wide : wide.inRow(row.words("ligne"));
    target = index == null ? target : target.nth(index.integer("rang", 0, Integer.MAX_VALUE));
    FileValue exact = fields.get("exact");
    FileValue container = fields.get("dans");
    target = exact != null && exact.flag("exact") ? target.exactly() : target;
    target = container == null ? target : target.within(read(container, "dans"));
    return frames == null ? target : inFrames(target, frames, "cadres");
  }

  static Target selector(FileValue node, String key) {
    if (node.isNull()) {
      throw node.fault(key + " is empty. In YAML, a selector that starts with # needs quotes.");
    }
    return Target.css(node.words(key));
  }

  static Target mark(FileValue node, String key) {
    return Target.mark(node.integer(key, 1, Integer.MAX_VALUE));
  }

  private static Target point(FileValue node) {
    if (!node.isList() || node.items("point").size() != 2) {
      throw node.fault("point takes two numbers, as [x, y].");
    }
    List<Integer> both =
        node.items("point").stream()
            .map(item -> item.integer("point", 0, Integer.MAX_VALUE))
            .toList();
    return Target.point(both.get(0), both.get(1));
  }

  /** The frames are listed outermost first. */
  static Target inFrames(Target inner, FileValue frames, String key) {
    List<FileValue> items = frames.items(key);
    if (items.isEmpty()) {
      throw frames.fault(key + " is empty.");
    }
    Target target = inner;
    for (int i = items.size() - 1; i >= 0; i--) {
      target = target.inFrame(read(items.get(i), key));
    }
    return target;
  }

  static JsonNode write(Target target) {
    return write(Specs.of(target));
  }

  private static JsonNode write(TargetSpec spec) {
    if (isSelector(spec) && spec.frames().isEmpty()) {
      return new TextNode(spec.value());
    }
    ObjectNode json = Json.object();
    switch (spec.by()) {
      case CSS -> json.put("selecteur", spec.value());
      case LABEL -> json.put("etiquette", spec.value());
      case ROLE -> json.put("role", spec.value());
      case TEXT -> json.put("texte", spec.value());
      case MARK -> json.put("id", spec.mark());
      case POINT -> spec.point().forEach(json.putArray("point")::add);
    }
    Optional.ofNullable(spec.name()).ifPresent(name -> json.put("nom", name));
    Optional.ofNullable(spec.row()).ifPresent(row -> json.put("ligne", row));
    Optional.ofNullable(spec.index()).ifPresent(index -> json.put("rang", index));
    Optional.ofNullable(spec.container())
        .ifPresent(container -> json.set("dans", write(container)));
    if (spec.exact()) {
      json.put("exact", true);
    }
    spec.frames().forEach(frame -> json.withArray("cadres").add(write(frame)));
    return json;
  }

  /** Whether a selector says it all, apart from the frames. */
  static boolean isSelector(TargetSpec spec) {
    return spec.by() == TargetSpec.By.CSS
        && spec.row() == null
        && spec.index() == null
        && spec.container() == null;
  }
}
