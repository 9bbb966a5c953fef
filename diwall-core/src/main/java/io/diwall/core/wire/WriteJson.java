package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Write;
import io.diwall.core.result.RecordedWrite;
import io.diwall.core.support.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The list {@code ecritures}, and back. */
final class WriteJson {
  private WriteJson() {}

  static String name(Write.Decision decision) {
    return switch (decision) {
      case ALLOWED -> "autorisee";
      case APPROVED -> "approuvee";
      case REFUSED -> "refusee";
    };
  }

  static ArrayNode write(List<Write> writes) {
    ArrayNode list = Json.MAPPER.createArrayNode();
    for (Write write : writes) {
      ObjectNode json =
          list.addObject()
              .put("etape", Json.boxed(write.step()))
              .put("methode", write.method())
              .put("url", write.url());
      ObjectNode fields = json.putObject("champs");
      write
          .fields()
          .forEach(
              (name, values) ->
                  fields.set(
                      name, Json.MAPPER.valueToTree(values.size() == 1 ? values.get(0) : values)));
      json.put("statut", Json.boxed(write.status())).put("decision", name(write.decision()));
      write.rule().ifPresent(rule -> json.put("regle", rule));
      if (write.count() > 1) {
        json.put("nombre", write.count());
      }
      if (write.byOwner()) {
        json.put("proprietaire", true);
      }
    }
    return list;
  }

  /** Reads nothing from a missing node. */
  static List<Write> read(JsonNode list) {
    return Json.items(list).map(WriteJson::readOne).toList();
  }

  private static Write readOne(JsonNode json) {
    var fields = new LinkedHashMap<String, List<String>>();
    for (Map.Entry<String, JsonNode> field : json.path("champs").properties()) {
      JsonNode value = field.getValue();
      fields.put(
          field.getKey(),
          (value.isArray() ? Json.items(value) : Stream.of(value)).map(JsonNode::asText).toList());
    }
    return new RecordedWrite(
        Json.number(json.path("etape")),
        json.path("methode").asText(),
        json.path("url").asText(),
        Collections.unmodifiableMap(fields),
        Json.number(json.path("statut")),
        Stream.of(Write.Decision.values())
            .filter(decision -> name(decision).equals(json.path("decision").asText()))
            .findFirst()
            .orElse(Write.Decision.REFUSED),
        Json.text(json, "regle"),
        json.path("nombre").asInt(1),
        json.path("proprietaire").asBoolean());
  }
}
