package io.diwall.core.bench;

import static io.diwall.core.bench.TaskBench.JSON;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.bench.TaskBench.Move;
import io.diwall.core.testing.BrowserTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works through agent-browser's MCP server: one snapshot of a page's controls, and a call a move.
 */
final class AgentBrowserAgent extends TaskBench.Agent {
  private final McpProgram server;

  AgentBrowserAgent(String program, Path folder) throws IOException {
    var command = new ProcessBuilder(program, "mcp").directory(folder.toFile());
    command
        .environment()
        .putAll(
            Map.of(
                "HOME", folder.toString(),
                "AGENT_BROWSER_EXECUTABLE_PATH",
                    BrowserTest.executable(BrowserTest.SHELL).toString(),
                "AGENT_BROWSER_ARGS", "--no-sandbox"));
    server = new McpProgram(command);
  }

  @Override
  void open(String url) throws IOException {
    call("open", JSON.createObjectNode().put("url", url));
  }

  @Override
  void make(List<Move> moves) throws IOException {
    // Its click does not wait for the page that it leads to.
    server.call("agent_browser_wait_for_load", JSON.createObjectNode().put("state", "load"));
    for (String page = controls(); !moves.isEmpty(); ) {
      Move move = moves.get(0);
      Matcher found =
          Pattern.compile(move.role() + " \"\\s*" + Pattern.quote(move.name()) + ".*?ref=(\\w+)")
              .matcher(page);
      if (found.find()) {
        ObjectNode target = JSON.createObjectNode().put("selector", "@" + found.group(1));
        call(
            move.text().isEmpty() ? "click" : "fill",
            move.text().isEmpty() ? target : target.put("text", move.text()));
        moves = moves.subList(1, moves.size());
      } else {
        Bench.require(calls < 200, move + " is in " + page);
        page = controls();
      }
    }
  }

  private String controls() throws IOException {
    return call("snapshot", JSON.createObjectNode().put("interactive", true));
  }

  /** The wait is not counted, since a model's own pace would stand for it. */
  @Override
  String see(String proof) throws IOException {
    server.call("agent_browser_wait_for_text", JSON.createObjectNode().put("text", proof));
    return call("snapshot", JSON.createObjectNode().put("interactive", false));
  }

  private String call(String tool, ObjectNode arguments) throws IOException {
    return counted(server.call("agent_browser_" + tool, arguments));
  }

  /** Its browser belongs to a daemon, which outlives the server. */
  @Override
  public void close() {
    try (server) {
      server.call("agent_browser_close", JSON.createObjectNode());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
