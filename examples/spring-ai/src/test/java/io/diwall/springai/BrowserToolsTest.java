package io.diwall.springai;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Runner;
import io.diwall.Secret;
import io.diwall.Toolbox;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.LoginSite;
import io.diwall.core.testing.Replies;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.ollama.OllamaChatModel;
import org.springframework.ai.ollama.api.OllamaApi;

/** Spring AI's own Ollama client, against a server that speaks Ollama's API from a script. */
@Tag("integration")
class BrowserToolsTest {
  private static final String PASSWORD = "Qv7kX2mZ9wTn";

  @Test
  void theModelLogsInAndNoMessageToItHoldsThePassword(@TempDir Path runs) {
    try (var site = new LoginSite();
        var ollama = new Site();
        WritableVault vault = Diwall.inMemoryVault();
        Runner runner = Diwall.runner().vault(vault).outputDirectory(runs).build();
        Toolbox toolbox = Diwall.toolbox(runner).build()) {
      vault.put(site.origin(), "username", Secret.copyOf("alice".toCharArray()));
      vault.put(site.origin(), "password", Secret.copyOf(PASSWORD.toCharArray()));
      script(
          ollama,
          List.of(
              chat -> call("click", "{}"),
              chat -> call("open", "{'url':'" + site.origin() + "'}"),
              chat -> fillSecret(chat, "Username", "username"),
              chat -> fillSecret(chat, "Password", "password"),
              chat -> call("click", "{'mark':" + Replies.mark(chat, "Log in") + "}"),
              chat -> call("observe", "{'scope':'page'}"),
              chat -> "'content':'I am logged in.'"));
      var model =
          OllamaChatModel.builder()
              .ollamaApi(OllamaApi.builder().baseUrl(ollama.origin()).build())
              .build();

      String answer =
          ChatClient.create(model)
              .prompt("Log in")
              .tools(BrowserTools.of(toolbox))
              .call()
              .content();

      assertThat(answer).isEqualTo("I am logged in.");
      assertThat(site.received()).isEqualTo("u=alice&p=" + PASSWORD);
      List<String> sent = ollama.requestsTo("/api/chat").stream().map(Site.Request::body).toList();
      JsonNode offered = Evidence.json(sent.get(0)).path("tools");
      assertThat(offered).hasSameSizeAs(toolbox.tools());
      assertThat(offered.at("/0/function/parameters"))
          .isEqualTo(Evidence.json(toolbox.tools().get(0).inputSchema()));
      assertThat(chat(sent.get(1))).contains("Nothing was done");
      assertThat(chat(sent.get(6))).contains("Welcome", "p=<secret_redige>");
      Evidence.assertAbsent(PASSWORD, sent + Evidence.text(runs));
    }
  }

  /** Each turn gets the messages that the model was sent, and gives the fields of its own. */
  private static void script(Site ollama, List<UnaryOperator<String>> turns) {
    ollama.route(
        "/api/chat",
        exchange -> {
          List<Site.Request> requests = ollama.requestsTo("/api/chat");
          int turn = requests.size() - 1;
          String reply =
              "{'model':'scripted','created_at':'2026-01-01T00:00:00Z','done':true,'message':{'role':'assistant',%s}}"
                  .formatted(turns.get(turn).apply(chat(requests.get(turn).body())));
          Site.reply(exchange, 200, "application/json", reply.replace('\'', '"'));
        });
  }

  private static String fillSecret(String chat, String field, String name) {
    return call(
        "fill_secret", "{'name':'%s','mark':%d}".formatted(name, Replies.mark(chat, field)));
  }

  private static String call(String tool, String arguments) {
    return "'content':'','tool_calls':[{'function':{'name':'%s','arguments':%s}}]"
        .formatted(tool, arguments);
  }

  private static String chat(String request) {
    return String.join("\n", Evidence.json(request).get("messages").findValuesAsText("content"));
  }
}
