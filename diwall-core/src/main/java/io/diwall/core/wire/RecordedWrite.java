package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Write;
import io.diwall.core.support.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A write, and its wire format. Every part must be cleaned already. */
public record RecordedWrite(
    OptionalInt step,
    String method,
    String url,
    Map<String, List<String>> fields,
    OptionalInt status,
    Decision decision,
    Optional<String> rule,
    int count)
    implements Write {

  public RecordedWrite answered(int httpStatus) {
    OptionalInt known = httpStatus == 0 ? OptionalInt.empty() : OptionalInt.of(httpStatus);
    return new RecordedWrite(step, method, url, fields, known, decision, rule, count);
  }

  public static String name(Decision decision) {
    return switch (decision) {
      case ALLOWED -> "autorisee";
      case APPROVED -> "approuvee";
      case REFUSED -> "refusee";
    };
  }

  public static ArrayNode toJson(List<Write> writes) {
    ArrayNode list = Json.MAPPER.createArrayNode();
    for (Write write : writes) {
      ObjectNode json =
          list.addObject()
              .put("etape", boxed(write.step()))
              .put("methode", write.method())
              .put("url", write.url());
      ObjectNode fields = json.putObject("champs");
      write
          .fields()
          .forEach(
              (name, values) ->
                  fields.set(
                      name, Json.MAPPER.valueToTree(values.size() == 1 ? values.get(0) : values)));
      json.put("statut", boxed(write.status())).put("decision", name(write.decision()));
      write.rule().ifPresent(rule -> json.put("regle", rule));
      if (write.count() > 1) {
        json.put("nombre", write.count());
      }
    }
    return list;
  }

  /** Reads {@code ecritures}, or nothing from a missing node. */
  public static List<Write> fromJson(JsonNode list) {
    var writes = new ArrayList<Write>();
    for (JsonNode json : list) {
      var fields = new LinkedHashMap<String, List<String>>();
      for (Map.Entry<String, JsonNode> field : json.path("champs").properties()) {
        var values = new ArrayList<String>();
        (field.getValue().isArray() ? field.getValue() : List.of(field.getValue()))
            .forEach(value -> values.add(value.asText()));
        fields.put(field.getKey(), List.copyOf(values));
      }
      writes.add(
          new RecordedWrite(
              number(json.path("etape")),
              json.path("methode").asText(),
              json.path("url").asText(),
              Collections.unmodifiableMap(fields),
              number(json.path("statut")),
              Stream.of(Decision.values())
                  .filter(decision -> name(decision).equals(json.path("decision").asText()))
                  .findFirst()
                  .orElse(Decision.REFUSED),
              Optional.ofNullable(json.path("regle").textValue()),
              json.path("nombre").asInt(1)));
    }
    return List.copyOf(writes);
  }

  /** What became of a write, in a few words. */
  public static String outcome(Write write) {
    String answer =
        write.status().isPresent() ? "HTTP " + write.status().getAsInt() : "no answer seen";
    return (write.count() > 1 ? write.count() + " times, " : "")
        + switch (write.decision()) {
          case ALLOWED -> answer;
          case APPROVED -> "approved, " + answer;
          case REFUSED ->
              "refused" + write.rule().map(why -> " by " + Texts.quote(why, 200)).orElse("");
        };
  }

  @Override
  public String toString() {
    return method + " " + Texts.quote(url, 200) + " (" + outcome(this) + ")";
  }

  private static OptionalInt number(JsonNode value) {
    return value.isInt() ? OptionalInt.of(value.asInt()) : OptionalInt.empty();
  }

  private static @Nullable Integer boxed(OptionalInt value) {
    return value.isPresent() ? value.getAsInt() : null;
  }
}
