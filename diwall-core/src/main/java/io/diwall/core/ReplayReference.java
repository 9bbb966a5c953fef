package io.diwall.core;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.RunResult;
import io.diwall.core.state.StateFiles;
import io.diwall.core.support.Json;
import io.diwall.core.wire.ReplayJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The structure of a good run, to hold later runs against: its HTTP status, element counts and
 * script results. It needs no image and no model. Immutable.
 */
public final class ReplayReference {
  private static final String WHAT = "replay reference";

  /** A field in which a run departs from the reference. */
  public static final class Difference {
    private final String field;
    private final JsonNode expected;
    private final JsonNode found;

    private Difference(String field, JsonNode expected, @Nullable JsonNode found) {
      this.field = field;
      this.expected = expected;
      this.found = found == null ? NullNode.instance : found;
    }

    /** Returns the field's name, such as {@code http_status}. */
    public String field() {
      return field;
    }

    /** Returns the reference's value, as JSON. */
    public String expected() {
      return expected.toString();
    }

    /** Returns the run's value, as JSON. */
    public String found() {
      return found.toString();
    }

    @Override
    public String toString() {
      return field + ": expected " + expected + ", found " + found;
    }
  }

  private final ObjectNode fields;

  private ReplayReference(ObjectNode fields) {
    this.fields = fields;
  }

  /** Takes the structure of a run. */
  public static ReplayReference of(RunResult result) {
    JsonNode json;
    try {
      json = Json.MAPPER.readTree(result.toJson());
    } catch (IOException e) {
      throw new IllegalArgumentException("The result's JSON is malformed.");
    }
    return new ReplayReference(StateFiles.document().setAll(ReplayJson.fieldsOf(json)));
  }

  /**
   * Reads a reference, the Python tool's included.
   *
   * @throws DiwallException if the file is missing or is not a reference
   */
  public static ReplayReference read(Path file) {
    ObjectNode fields = StateFiles.read(file, WHAT);
    if (!fields.has(ReplayJson.STATUS)) {
      throw StateFiles.unreadable(
          file, WHAT, "it has no http_status; save it again from a good run");
    }
    return new ReplayReference(fields);
  }

  /** Writes or replaces an owner-only file. */
  public void write(Path file) {
    StateFiles.write(file, fields);
  }

  /** Compares the fields that this reference has. An empty list means that the run is stable. */
  public List<Difference> differences(RunResult result) {
    ObjectNode found = of(result).fields;
    return ReplayJson.FIELDS.stream()
        .filter(field -> fields.has(field) && !Json.same(fields.path(field), found.path(field)))
        .map(field -> new Difference(field, fields.path(field), found.get(field)))
        .toList();
  }

  @Override
  public String toString() {
    return fields.toString();
  }
}
