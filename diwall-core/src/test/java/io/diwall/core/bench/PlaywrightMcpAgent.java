package io.diwall.core.bench;

import static io.diwall.core.bench.TaskBench.JSON;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.bench.TaskBench.Move;
import io.diwall.core.testing.BrowserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works through Playwright MCP: one snapshot a page, one call for all its fields, and a click. */
final class PlaywrightMcpAgent extends TaskBench.Agent {
  private final McpProgram server;

  PlaywrightMcpAgent(String program, Path folder) throws IOException {
    server =
        new McpProgram(
            new ProcessBuilder(
                    "node",
                    program,
                    "--headless",
                    "--isolated",
                    "--no-sandbox",
                    "--executable-path",
                    BrowserTest.executable(BrowserTest.SHELL).toString())
                .directory(folder.toFile()));
  }

  @Override
  void open(String url) throws IOException {
    call("browser_navigate", JSON.createObjectNode().put("url", url));
  }

  @Override
  void make(List<Move> moves) throws IOException {
    String page = call("browser_snapshot", JSON.createObjectNode());
    ObjectNode form = JSON.createObjectNode();
    for (Move move : moves.subList(0, moves.size() - 1)) {
      form.withArray("fields")
          .addObject()
          .put("target", reference(page, move))
          .put("name", move.name())
          .put("type", "textbox")
          .put("value", move.text());
    }
    if (!form.isEmpty()) {
      call("browser_fill_form", form);
    }
    // By selector, since a button that is disabled until then has no reference yet.
    Move last = moves.get(moves.size() - 1);
    String target = "role=%s[name=\"%s\"]".formatted(last.role(), last.name());
    call("browser_click", JSON.createObjectNode().put("target", target));
  }

  private static String reference(String page, Move move) {
    Matcher found =
        Pattern.compile(move.role() + " \"" + Pattern.quote(move.name()) + ".*?\\[ref=(\\w+)]")
            .matcher(page);
    Bench.require(found.find(), move + " is in " + page);
    return found.group(1);
  }

  /** The wait is not counted, since a model's own pace would stand for it. */
  @Override
  String see(String proof) throws IOException {
    server.call("browser_wait_for", JSON.createObjectNode().put("text", proof));
    return call("browser_snapshot", JSON.createObjectNode());
  }

  private String call(String tool, ObjectNode arguments) throws IOException {
    return counted(server.call(tool, arguments));
  }

  @Override
  public void close() {
    server.close();
  }
}
