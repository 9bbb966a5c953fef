package io.diwall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.OwnersBrowser;
import io.diwall.core.testing.Replies;
import io.diwall.core.testing.Tutorial;
import io.diwall.quickstart.CarelessSite;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Follows the tutorial with the commands, rules and arguments that stand on its page. */
@Tag("integration")
@Timeout(300)
class McpTutorialTest {
  @TempDir Path home;

  @Test
  void theModelLogsInAndTheOwnerApprovesItsChange() throws IOException {
    var shell = new Shell(home);
    try (var site = CarelessSite.forPractice(0);
        var browser = new OwnersBrowser()) {
      var page = Tutorial.read("mcp-client.md", CarelessSite.PRACTICE_ORIGIN, site.origin());
      JsonNode server =
          Output.parse(type(shell, page.block("sh", "diwall setup"))).at("/mcpServers/diwall");
      type(shell, page.block("sh", "vault put"), CarelessSite.USER, CarelessSite.PASSWORD);
      shell.write("rules.yaml", page.block("yaml", "default"));
      String added = page.block("json", "--console").replace("/full/path/to", home.toString());

      try (McpSyncClient client = start(server, Output.parse("[" + added + "]"), shell)) {
        OwnersBrowser.Tab console =
            browser.open(URI.create(type(shell, page.block("sh", "diwall console")).strip()));
        call(client, "open", Map.of("url", site.origin()));
        call(client, "fill_secret", Map.of("mark", 1, "name", "username"));
        call(client, "fill_secret", Map.of("mark", 2, "name", "password"));
        String account = call(client, "click", Map.of("mark", 3));
        assertThat(account).contains(page.shownOutput()).doesNotContain(CarelessSite.PASSWORD);

        var deploying =
            CompletableFuture.supplyAsync(
                () -> call(client, "click", Map.of("mark", Replies.mark(account, "Deploy again"))));
        console.press("Approve");
        assertThat(deploying.join()).contains("The owner said yes", "\"Deployed\"");
      }
      Eventually.holds(
          () ->
              assertThat(home.resolve(".local/state"))
                  .isDirectoryRecursivelyContaining("glob:**/rapport.html"));
      assertThat(type(shell, page.block("sh", "diwall journal"))).contains(site.origin());
      shell.assertNowhere(CarelessSite.PASSWORD);
    }
  }

  /** Runs a block's lines, gives each command the next answer, and returns the last output. */
  private String type(Shell shell, String block, String... answers) throws IOException {
    String output = "";
    int answered = 0;
    for (String line : block.replace("~", home.toString()).lines().toList()) {
      String[] words = line.split("[ =]", 3);
      if (words[0].equals("export")) {
        shell.environment.put(words[1], words[2]);
      } else {
        Shell.Ended ended =
            shell.pipe(
                answered < answers.length ? answers[answered++] : "",
                line.replaceFirst("^diwall ", ""));
        assertThat(ended.exit()).as(line + "\n" + ended).isZero();
        output = ended.out();
      }
    }
    return output;
  }

  private static McpSyncClient start(JsonNode server, JsonNode added, Shell shell) {
    var arguments = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
    server.path("args").forEach(argument -> arguments.add(argument.asText()));
    added.forEach(argument -> arguments.add(argument.asText()));
    var parameters = ServerParameters.builder(server.path("command").asText()).args(arguments);
    parameters.addEnvVar("HOME", shell.home.toString());
    // The test's own variables are inherited, where a client would have the reader's.
    parameters.addEnvVar("XDG_STATE_HOME", shell.home.resolve(".local/state").toString());
    server
        .path("env")
        .properties()
        .forEach(set -> parameters.addEnvVar(set.getKey(), set.getValue().asText()));
    McpSyncClient client =
        McpClient.sync(
                new StdioClientTransport(
                    parameters.build(), new JacksonMcpJsonMapper(new ObjectMapper())))
            .initializationTimeout(Duration.ofMinutes(1))
            .requestTimeout(Duration.ofMinutes(1))
            .build();
    client.initialize();
    return client;
  }

  private static String call(McpSyncClient client, String tool, Map<String, Object> arguments) {
    var result = client.callTool(CallToolRequest.builder(tool).arguments(arguments).build());
    String text = ((TextContent) result.content().get(0)).text();
    assertThat(result.isError()).as(text).isFalse();
    return text;
  }
}
