package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.support.Json;
import java.util.List;

/** The fields of a replay reference. */
public final class ReplayJson {
  public static final String STATUS = "http_status";
  public static final List<String> FIELDS =
      List.of(STATUS, "dom_stats", "evaluations", "elements_som_count");

  private ReplayJson() {}

  /** Takes the structure out of a run's result. */
  public static ObjectNode fieldsOf(JsonNode result) {
    ObjectNode fields = Json.object().set(STATUS, result.get(STATUS));
    if (result.has("dom_stats")) {
      fields.set("dom_stats", result.get("dom_stats"));
    }
    for (JsonNode evaluation : result.path("evaluations")) {
      fields.withArray("evaluations").add(((ObjectNode) evaluation).retain("script", "valeur"));
    }
    if (result.has("elements_som")) {
      fields.put("elements_som_count", result.path("elements_som").size());
    }
    return fields;
  }
}
