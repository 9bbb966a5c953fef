package io.diwall.core.result;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.support.Json;
import java.util.List;

/** What a step has read or computed, cleaned. */
public record StepValue(JsonNode json, Form form) {
  public enum Form {
    PLAIN,
    /** A script's value that had no JSON form, and was turned into a string. */
    STRINGIFIED,
    /** Rows of cells. */
    TABLE
  }

  /** A string as it is, anything else as JSON. */
  public String text() {
    return json.isTextual() ? json.asText() : json.toString();
  }

  public List<List<String>> rows() {
    return form != Form.TABLE
        ? List.of()
        : Json.items(json).map(row -> Json.items(row).map(JsonNode::asText).toList()).toList();
  }
}
