package io.diwall.core.bench;

import static io.diwall.core.bench.TaskBench.JSON;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Secret;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import io.diwall.core.bench.TaskBench.Move;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works through {@code diwall mcp}: a call a move, or a call a page with brief replies. */
final class ToolboxAgent extends TaskBench.Agent {
  private final McpProgram server;
  private final boolean brief;
  private String page = "";

  ToolboxAgent(String origin, Path output, boolean brief) throws IOException {
    Path key = output.resolve("key");
    Path file = output.resolve("vault.diwall");
    Diwall.createKeyFile(key);
    try (VaultFile vault = Diwall.createVault(file, Diwall.readKeyFile(key))) {
      vault.put(origin, "password", Secret.copyOf(TaskBench.PASSWORD.toCharArray()));
    }
    this.server =
        new McpProgram(
            new ProcessBuilder(
                Repository.file("scripts/diwall").toString(),
                "mcp",
                "--vault=" + file,
                "--key-file=" + key,
                "--output-dir=" + output.resolve("runs"),
                "--replies=" + (brief ? "changes" : "full")));
    this.brief = brief;
  }

  @Override
  void open(String url) throws IOException {
    call(tool("open").put("url", url));
  }

  @Override
  void make(List<Move> moves) throws IOException {
    ObjectNode steps = tool("steps");
    for (Move move : moves) {
      if (brief) {
        steps.withArray("steps").add(callFor(move));
      } else {
        call(callFor(move));
      }
    }
    if (brief) {
      call(steps);
    }
  }

  /** A control out of view is clicked by its text; a field there is searched for first. */
  private ObjectNode callFor(Move move) throws IOException {
    Pattern line =
        Pattern.compile("\\[(\\d+)] " + move.role() + " \"" + Pattern.quote(move.name()));
    if (!line.matcher(page).find()) {
      if (move.text().isEmpty()) {
        return tool("click").put("text", move.name());
      }
      String seen = page;
      page = seen + call(tool("observe").put("search", move.name()));
    }
    Matcher found = line.matcher(page);
    Bench.require(found.find(), move + " is in " + page);
    ObjectNode call =
        move.text().isEmpty()
            ? tool("click")
            : move.text().equals(TaskBench.PASSWORD)
                ? tool("fill_secret").put("name", "password")
                : tool("fill").put("text", move.text());
    return call.put("mark", Integer.parseInt(found.group(1)));
  }

  @Override
  String see(String proof) throws IOException {
    return page.contains(proof) ? page : call(tool("wait").put("text", proof));
  }

  private static ObjectNode tool(String name) {
    return JSON.createObjectNode().put("tool", name);
  }

  private String call(ObjectNode call) throws IOException {
    page = counted(server.call(call.remove("tool").asText(), call));

    return page;
  }

  @Override
  public void close() {
    server.close();
  }
}
