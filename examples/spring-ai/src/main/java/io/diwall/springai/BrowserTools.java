package io.diwall.springai;

import io.diwall.Toolbox;
import java.util.List;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

/** A Diwall toolbox as Spring AI's tools. A callback returns only text, so leave images off. */
public final class BrowserTools {
  private record Callback(Toolbox toolbox, Toolbox.Tool tool) implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
      return ToolDefinition.builder()
          .name(tool.name())
          .description(tool.description())
          .inputSchema(tool.inputSchema())
          .build();
    }

    @Override
    public String call(String arguments) {
      return toolbox.call(tool.name(), arguments).text();
    }
  }

  private BrowserTools() {}

  /** Returns the callbacks to give to a chat client. */
  public static List<ToolCallback> of(Toolbox toolbox) {
    return toolbox.tools().stream().<ToolCallback>map(tool -> new Callback(toolbox, tool)).toList();
  }
}
