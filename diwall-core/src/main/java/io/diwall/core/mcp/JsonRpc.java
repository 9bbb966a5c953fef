package io.diwall.core.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.support.Json;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The messages of JSON-RPC 2.0. No error quotes the request, which may hold a secret. */
final class JsonRpc {
  static final int PARSE_ERROR = -32700;
  static final int INVALID_REQUEST = -32600;
  static final int METHOD_NOT_FOUND = -32601;
  static final int INVALID_PARAMS = -32602;
  static final int UNSUPPORTED_VERSION = -32022;
  static final JsonNode NO_REPLY = MissingNode.getInstance();

  private static final String ID = "\"id\"\\s*:\\s*(0|-?[1-9]\\d*|\"[\\w.:-]*\")\\s*";
  private static final String TEXT_MEMBER = "\"\\w+\"\\s*:\\s*\"[\\w./]*\"\\s*";
  private static final Pattern ID_FIRST =
      Pattern.compile("^\\{\\s*(?:" + TEXT_MEMBER + ",\\s*)*" + ID + ",");
  private static final Pattern ID_LAST =
      Pattern.compile(",\\s*" + ID + "(?:,\\s*" + TEXT_MEMBER + ")*}\\s*$");

  private JsonRpc() {}

  static boolean isId(JsonNode id) {
    return id.isTextual() || id.isIntegralNumber();
  }

  static JsonNode result(JsonNode id, JsonNode result) {
    return response(id).set("result", result);
  }

  static ObjectNode error(JsonNode id, int code, String message) {
    ObjectNode response = response(id);
    response.putObject("error").put("code", code).put("message", message);
    return response;
  }

  /** Looks for the id at both ends of the line: without it, the client would go on waiting. */
  static JsonNode idOf(MessageReader.TooLong line) {
    return Stream.of(ID_FIRST.matcher(line.start), ID_LAST.matcher(line.end))
        .filter(Matcher::find)
        .map(found -> MessageReader.parse(found.group(1).getBytes(UTF_8)))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  static ObjectNode message(String method, ObjectNode params) {
    return Json.object().put("jsonrpc", "2.0").put("method", method).set("params", params);
  }

  private static ObjectNode response(JsonNode id) {
    ObjectNode response = Json.object().put("jsonrpc", "2.0");
    return isId(id) ? response.set("id", id) : response;
  }
}
