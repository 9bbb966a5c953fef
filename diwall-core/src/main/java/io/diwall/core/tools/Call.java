package io.diwall.core.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Action;
import io.diwall.DiwallException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A checked call of a tool that acts. */
record Call(String tool, JsonNode arguments, Action action, SecretPlaces places) {
  static final String STEPS = "steps";
  static final String ASK_OWNER = "ask_owner";
  private static final int MAX_STEPS = 50;

  static Call of(ToolDefinition tool, JsonNode arguments) {
    return new Call(
        tool.name(),
        arguments,
        tool.action.orElseThrow().apply(arguments),
        SecretPlaces.of(arguments));
  }

  /** Checks the whole list of the steps tool, so that a slip in it leaves no work half done. */
  static List<Call> listOf(JsonNode items, List<ToolDefinition> tools) {
    if (items.isEmpty() || items.size() > MAX_STEPS) {
      throw new IllegalArgumentException("Give from 1 to " + MAX_STEPS + " steps.");
    }
    List<ToolDefinition> acting = tools.stream().filter(tool -> tool.action.isPresent()).toList();
    var calls = new ArrayList<Call>();
    for (JsonNode item : items) {
      String step = "Step " + (calls.size() + 1) + ": ";
      ToolDefinition tool =
          acting.stream()
              .filter(known -> known.name().equals(item.path("tool").asText()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          acting.stream()
                              .map(ToolDefinition::name)
                              .collect(
                                  Collectors.joining(", ", step + "tool must be one of ", "."))));
      try {
        calls.add(of(tool, tool.arguments.read(((ObjectNode) item).without("tool"))));
      } catch (IllegalArgumentException | DiwallException e) {
        throw new IllegalArgumentException(step + e.getMessage() + " It takes " + tool + ".", e);
      }
    }
    return calls;
  }

  int highestMark() {
    return Math.max(arguments.path("mark").asInt(), arguments.path("drag_to").asInt());
  }

  boolean mayLogIn() {
    return tool.equals("fill_secret")
        || tool.equals(ASK_OWNER)
        || arguments.path("http_credentials").asBoolean()
        || !arguments.path("passkey").asText().isBlank()
        || arguments.path("to").asText().equals("email_link");
  }
}
