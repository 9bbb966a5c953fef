package io.diwall.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The responses of JSON-RPC 2.0. No error quotes the request, which may hold a secret. */
final class JsonRpc {
  static final int PARSE_ERROR = -32700;
  static final int INVALID_REQUEST = -32600;
  static final int METHOD_NOT_FOUND = -32601;
  static final int INVALID_PARAMS = -32602;

  private static final String ID = "\"id\"\\s*:\\s*(0|-?[1-9]\\d*|\"[\\w.:-]*\")\\s*";
  private static final String TEXT_MEMBER = "\"\\w+\"\\s*:\\s*\"[\\w./]*\"\\s*";
  private static final Pattern ID_FIRST =
      Pattern.compile("^\\{\\s*(?:" + TEXT_MEMBER + ",\\s*)*" + ID + ",");
  private static final Pattern ID_LAST =
      Pattern.compile(",\\s*" + ID + "(?:,\\s*" + TEXT_MEMBER + ")*}\\s*$");

  private JsonRpc() {}

  static boolean isId(JsonNode id) {
    return id.isTextual() || id.isNumber();
  }

  static JsonNode result(JsonNode id, JsonNode result) {
    return response(id).set("result", result);
  }

  static JsonNode error(JsonNode id, int code, String message) {
    ObjectNode response = response(id);
    response.putObject("error").put("code", code).put("message", message);
    return response;
  }

  /** Looks for the id at both ends of the line: without it, the client would go on waiting. */
  static JsonNode error(MessageReader.TooLong line) {
    JsonNode id =
        Stream.of(ID_FIRST.matcher(line.start), ID_LAST.matcher(line.end))
            .filter(Matcher::find)
            .map(found -> Output.parse(found.group(1)))
            .findFirst()
            .orElse(NullNode.getInstance());
    return error(id, INVALID_REQUEST, MessageReader.TOO_LONG);
  }

  private static ObjectNode response(JsonNode id) {
    return Output.object().put("jsonrpc", "2.0").set("id", isId(id) ? id : NullNode.getInstance());
  }
}
