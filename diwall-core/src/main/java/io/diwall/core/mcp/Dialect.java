package io.diwall.core.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.config.Environment;
import io.diwall.core.support.Json;
import java.util.List;

/**
 * The version of the protocol that a request is made in, and what its client can do.
 *
 * @param showsForms whether the client can put a question to its user
 */
record Dialect(String version, boolean showsForms) {
  /** Each request of this version names it, and the client's capabilities. */
  static final String STATELESS = "2026-07-28";

  /** The versions that {@code initialize} agrees to, the newest first. */
  static final List<String> WITH_HANDSHAKE =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

  static final String META = "io.modelcontextprotocol/";
  static final Dialect UNKNOWN = new Dialect(WITH_HANDSHAKE.get(0), false);

  static Dialect of(String version, JsonNode capabilities) {
    JsonNode elicitation = capabilities.path("elicitation");
    return new Dialect(
        version,
        elicitation.isObject()
            && (elicitation.hasNonNull("form") || !elicitation.hasNonNull("url")));
  }

  static ObjectNode serverInfo() {
    return Json.object().put("name", "diwall").put("version", Environment.version());
  }

  boolean isStateless() {
    return version.equals(STATELESS);
  }

  boolean takesBatches() {
    return version.equals("2025-03-26");
  }

  JsonNode result(JsonNode id, ObjectNode result) {
    if (isStateless()) {
      result.putIfAbsent("resultType", result.textNode("complete"));
      result.putObject("_meta").set(META + "serverInfo", serverInfo());
    }
    return JsonRpc.result(id, result);
  }

  /**
   * An id that could not be read is left out. Before 2025-11-25 the schemas have no form for such
   * an error, so it is JSON-RPC's, whose id is null.
   */
  JsonNode error(JsonNode id, int code, String message) {
    ObjectNode error = JsonRpc.error(id, code, message);
    return error.has("id") || version.compareTo("2025-11-25") >= 0 ? error : error.putNull("id");
  }
}
