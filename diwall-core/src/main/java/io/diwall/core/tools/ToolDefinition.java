package io.diwall.core.tools;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Action;
import io.diwall.Toolbox;
import io.diwall.core.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A tool, and the action that its arguments stand for if it is one that acts. */
public final class ToolDefinition implements Toolbox.Tool {
  final Parameter arguments;
  final Optional<Function<JsonNode, Action>> action;
  private final String description;

  ToolDefinition(
      String name,
      String description,
      List<Parameter> parameters,
      @Nullable Function<JsonNode, Action> action) {
    this.arguments = Parameter.object(name, "", parameters);
    this.description = description;
    this.action = Optional.ofNullable(action);
  }

  @Override
  public String name() {
    return arguments.name();
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public String inputSchema() {
    return arguments.schema().toString();
  }

  @Override
  public String toJson() {
    return Json.object()
        .put("name", name())
        .put("description", description)
        .set("parameters", arguments.schema())
        .toString();
  }

  @Override
  public boolean isReadOnly() {
    return action.isEmpty() && !name().equals(Call.STEPS);
  }

  @Override
  public String toString() {
    return arguments.signature();
  }
}
