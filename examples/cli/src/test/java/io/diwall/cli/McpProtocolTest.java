package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.McpServer;
import io.diwall.core.testing.Offspring;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the specification asks of a server, line by line on its standard input and output. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("integration")
class McpProtocolTest {
  private final Dashboard site = new Dashboard();
  @TempDir Path folder;
  private Process server;

  @AfterEach
  void stop() {
    server.destroy();
    server.onExit().join();
    site.close();
  }

  @Test
  void cancelledCallsStopWithoutAReplyAndTheSessionGoesOn() throws IOException {
    open("");
    call(2, "steps", Dashboard.STEPS + ",'_meta':{'progressToken':'slow'}");
    call(3, "click", "{'mark':2}");
    site.awaitStart();

    JsonNode first = next();
    JsonNode second = next();
    assertThat(first.path("method").asText()).isEqualTo("notifications/progress");
    assertThat(first.at("/params/progressToken").asText()).isEqualTo("slow");
    assertThat(second.at("/params/progress").asInt())
        .isGreaterThan(first.at("/params/progress").asInt());
    send("{RPC,'id':'ping','method':'ping'}");
    assertThat(reply()).hasToString("{\"jsonrpc\":\"2.0\",\"id\":\"ping\",\"result\":{}}");

    cancel(3);
    cancel(2);
    cancel(99);
    call(4, "observe", "{}");
    assertThat(text(4)).contains("Delete all");
    call(5, "fill", "{'mark':3,'text':'still here'}");
    assertThat(text(5)).contains("still here").doesNotContain("Delete all");
    assertThat(site.deletions()).isZero();
    call(6, "click", "{'mark':2}");
    assertThat(text(6)).contains("/delete");
    assertThat(site.deletions()).isOne();
  }

  @Test
  void cancelledTypingDoesNotGoOnInTheNextField() throws IOException {
    open("");
    call(2, "click", "{'mark':4}");
    text(2);
    call(3, "press", "{'text':'%s'}".formatted("z".repeat(1_000)));
    site.awaitStart();

    cancel(3);

    call(4, "fill", "{'mark':3,'text':'mine'}");
    assertThat(text(4)).contains("mine").doesNotContain("minez");
  }

  @Test
  void theEndOfInputStopsTheRunningCallDropsTheQueuedOneAndSavesTheLogin() throws IOException {
    open("--save-login login");
    call(2, "steps", Dashboard.STEPS);
    call(3, "click", "{'mark':2}");
    site.awaitStart();
    Offspring started = Offspring.of(server.toHandle());

    server.getOutputStream().close();

    assertThat(server.inputReader(UTF_8).lines()).isEmpty();
    assertThat(server.onExit().join().exitValue()).isZero();
    started.assertGone();
    assertThat(folder.resolve("login")).content().contains(site.url);
    assertThat(site.deletions()).isZero();
  }

  @Test
  void cancellingACallWithdrawsItsQuestionAndALateYesSendsNothing() throws IOException {
    Files.writeString(folder.resolve("rules.yaml"), "default: ask");
    open("--rules rules.yaml");
    call(2, "click", "{'mark':2}");
    JsonNode question = next();
    assertThat(question.path("method").asText()).isEqualTo("elicitation/create");

    cancel(2);

    assertThat(next().at("/params/requestId")).isEqualTo(question.get("id"));
    send(
        "{RPC,'id':%s,'result':{'action':'accept','content':{'approve':true}}}"
            .formatted(question.get("id")));
    call(3, "observe", "{}");
    assertThat(text(3)).contains("Delete all");
    assertThat(site.deletions()).isZero();
  }

  @Test
  void onlyTheManualsVersionsAreAgreedAndBatchesComeWithTheirs() throws IOException {
    start("");
    String batch =
        "[{RPC,'id':1,'method':'ping'},{RPC,'method':'notifications/initialized'},"
            + "{RPC,'id':2,'method':'tools/call','params':{'name':'observe'}}]";
    for (String version : List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")) {
      assertThat(Repository.file("docs/mcp.md")).content().contains(version);
      assertThat(initialize(version)).isEqualTo(version);
      send(batch);
      assertThat(next().findValuesAsText("id").toString())
          .isEqualTo(
              version.equals("2025-03-26")
                  ? "[1, 2]"
                  : version.equals("2025-11-25") ? "[]" : "[null]");
    }
    assertThat(initialize("2099-01-01")).isEqualTo("2025-11-25");
  }

  @Test
  void aMessageOverTheLimitOrForNothingKnownGetsAnErrorAndTheServerGoesOn() throws IOException {
    start("");
    String params = "'params':{'name':'fill','arguments':{'id':0,'text':'%s'}}";
    String huge = params.formatted("x".repeat(McpServer.MAX_MESSAGE_BYTES));
    send("{RPC,'id':1,'method':'tools/call'," + huge + "}");
    send("{'method':'tools/call'," + huge + ",RPC,'id':2}");
    for (int id = 1; id <= 2; id++) {
      JsonNode reply = next();
      assertThat(reply.path("id").asInt()).isEqualTo(id);
      assertThat(reply.at("/error/message").asText()).contains("limite_depassee", "4 MiB");
    }

    call(3, "fly", "{}");
    assertThat(next().path("error").toString()).contains("-32602", "The tools are: open");
    send("{RPC,'id':4,'method':'resources/list'}");
    assertThat(next().at("/error/code").asInt()).isEqualTo(-32601);
  }

  private void start(String options) throws IOException {
    server =
        new Shell(folder)
            .prepare(Shell.command("mcp " + Dashboard.PATIENT + " " + options))
            .redirectError(folder.resolve("errors").toFile())
            .start();
  }

  private void open(String options) throws IOException {
    start(options);
    initialize("2025-06-18");
    call(1, "open", "{'url':'" + site.url + "'}");
    assertThat(text(1)).contains("Delete all");
  }

  private String initialize(String version) throws IOException {
    send(
        "{RPC,'id':0,'method':'initialize','params':{'capabilities':{'elicitation':{}},"
            + "'protocolVersion':'%s'}}".formatted(version));
    return next().at("/result/protocolVersion").asText();
  }

  private void call(int id, String tool, String arguments) throws IOException {
    send(
        "{RPC,'id':%d,'method':'tools/call','params':{'name':'%s','arguments':%s}}"
            .formatted(id, tool, arguments));
  }

  private void cancel(int id) throws IOException {
    send("{RPC,'method':'notifications/cancelled','params':{'requestId':" + id + "}}");
  }

  private void send(String line) throws IOException {
    server
        .outputWriter(UTF_8)
        .write(line.replace("RPC", "'jsonrpc':'2.0'").replace('\'', '"') + "\n");
    server.outputWriter(UTF_8).flush();
  }

  private JsonNode next() throws IOException {
    return Output.parse(server.inputReader(UTF_8).readLine());
  }

  private JsonNode reply() throws IOException {
    JsonNode message = next();
    return message.has("id") ? message : reply();
  }

  /** The very next reply must be this call's. */
  private String text(int id) throws IOException {
    JsonNode reply = reply();
    assertThat(reply.path("id") + " " + reply.at("/result/isError"))
        .as(reply.toString())
        .isEqualTo(id + " false");
    return reply.at("/result/content/0/text").asText();
  }
}
