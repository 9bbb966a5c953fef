package io.diwall.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.LoginSite;
import io.diwall.core.testing.Replies;
import io.diwall.core.testing.Site;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example as a process, against a server that speaks Ollama's API from a script. */
@Tag("integration")
class AgentTest {
  private static final String PASSWORD = "Qv7kX2mZ9wTn";

  private final Site ollama = new Site();
  @TempDir Path folder;

  @AfterEach
  void stop() {
    ollama.close();
  }

  @Test
  void theModelLogsInAndNoMessageToItHoldsThePassword() throws IOException {
    try (var site = new LoginSite()) {
      Home home = new Home(folder).withLogin(site.origin(), "alice", PASSWORD);
      capabilities("completion", "tools");
      script(
          List.of(
              last -> call("browse", "{}"),
              last -> call("open", "{'url':'" + site.origin() + "'}"),
              last ->
                  call(
                      "fill_secret",
                      "{'name':'username','mark':" + Replies.mark(last, "Username") + "}"),
              last ->
                  call(
                      "fill_secret",
                      "{'name':'password','mark':" + Replies.mark(last, "Password") + "}"),
              last -> call("click", "{'mark':" + Replies.mark(last, "Log in") + "}"),
              last -> call("observe", "{'scope':'page'}"),
              last -> "'content':'I am logged in.'"));

      String output = Jvm.output(start(home, "scripted", "Log in", home.vault()));

      assertThat(site.received()).isEqualTo("u=alice&p=" + PASSWORD);
      assertThat(output)
          .contains("button \"Log in\"", "I am logged in.", "Report: ")
          .doesNotContainPattern("WARN (?!io.diwall )");
      List<String> sent = ollama.requestsTo("/api/chat").stream().map(Site.Request::body).toList();
      assertThat(Evidence.json(sent.get(0)).path("tools").findValuesAsText("name"))
          .contains("open", "fill_secret")
          .doesNotContain("evaluate");
      assertThat(Evidence.json(sent.get(0)).path("tools").findValues("image")).isEmpty();
      assertThat(lastMessage(sent.get(1))).contains("The tools are: open");
      assertThat(lastMessage(sent.get(6))).contains("Welcome", "p=<secret_redige>");
      Evidence.assertAbsent(PASSWORD, sent + output + Evidence.text(home.state()));
    }
  }

  @Test
  void aModelThatTakesImagesIsShownThePictureItAskedForOnce() throws IOException {
    try (var site = new LoginSite()) {
      capabilities("completion", "tools", "vision");
      script(
          List.of(
              last -> call("open", "{'url':'" + site.origin() + "'}"),
              last -> call("observe", "{'image':true}"),
              last -> call("observe", "{}"),
              last -> "'content':'A login form.'"));

      assertThat(Jvm.output(start(new Home(folder), "scripted", "Look"))).contains("A login form.");
    }

    List<List<JsonNode>> images =
        ollama.requestsTo("/api/chat").stream()
            .map(request -> Evidence.json(request.body()).path("messages").findValues("images"))
            .toList();
    assertThat(images).map(List::size).containsExactly(0, 0, 1, 0);
    byte[] png = Base64.getDecoder().decode(images.get(2).get(0).get(0).asText());
    assertThat(ImageIO.read(new ByteArrayInputStream(png)).getWidth()).isEqualTo(1280);
  }

  @Test
  void aMissingModelIsNamedWithTheCommandThatFetchesIt() throws IOException {
    ollama.route(
        "/api/chat",
        exchange ->
            Site.reply(
                exchange, 404, "application/json", "{\"error\":\"model 'tiny' not found\"}"));

    Process agent = start(new Home(folder), "tiny", "Log in");

    assertThat(agent.getInputStream()).asString(UTF_8).contains("ollama pull tiny");
    assertThat(agent.onExit().join().exitValue()).isEqualTo(1);
  }

  private void capabilities(String... names) {
    String card = "{\"capabilities\":[\"" + String.join("\",\"", names) + "\"]}";
    ollama.route("/api/show", exchange -> Site.reply(exchange, 200, "application/json", card));
  }

  /** Each turn gets the last message that the model was sent, and gives the fields of its own. */
  private void script(List<UnaryOperator<String>> turns) {
    ollama.route(
        "/api/chat",
        exchange -> {
          int turn = ollama.requestsTo("/api/chat").size() - 1;
          String fields =
              turns.get(turn).apply(lastMessage(ollama.requestsTo("/api/chat").get(turn).body()));
          String reply =
              "{'model':'scripted','done':true,'done_reason':'stop','message':{'role':'assistant',"
                  + fields
                  + "}}";
          Site.reply(exchange, 200, "application/json", reply.replace('\'', '"'));
        });
  }

  private static String call(String tool, String arguments) {
    return "'content':'','tool_calls':[{'function':{'name':'"
        + tool
        + "','arguments':"
        + arguments
        + "}}]";
  }

  private static String lastMessage(String request) {
    JsonNode messages = Evidence.json(request).get("messages");
    return messages.get(messages.size() - 1).path("content").asText();
  }

  private Process start(Home home, Object... arguments) throws IOException {
    var builder = new ProcessBuilder(Jvm.command(Main.class, List.of(), arguments));
    builder.environment().putAll(home.variables());
    builder.environment().put("OLLAMA_URL", ollama.origin());
    builder.environment().put("DIWALL_FICHIER_CLE", home.keyFile().toString());
    return builder.redirectErrorStream(true).start();
  }
}
