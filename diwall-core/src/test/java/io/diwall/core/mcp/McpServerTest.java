package io.diwall.core.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.RequestPolicy;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Toolbox;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class McpServerTest extends BrowserTest {
  private static final String PAY = "'name':'click','arguments':{'mark':1}";
  private static final String PAY_TWICE =
      "'name':'steps','arguments':{'steps':[{'tool':'click','mark':1},{'tool':'click','mark':1}]}";
  private static final String YES = "{'action':'accept','content':{'approve':true}}";
  private static final RunOptions ASKING =
      QUICK.addRequestPolicy(
          request ->
              request.isWrite()
                  ? RequestPolicy.Decision.ask("a payment")
                  : RequestPolicy.Decision.allow());

  private Toolbox toolbox;
  private Wire wire;

  @AfterEach
  void hangUp() throws IOException {
    wire.close();
    toolbox.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"})
  void eachVersionGetsResultsAndParseErrorsInItsOwnForm(String version) throws IOException {
    serve(runner(), QUICK);
    wire.agree(version);
    boolean stateless = version.equals("2026-07-28");

    wire.request(1, "tools/list", "");
    JsonNode list = wire.result(1, "ListToolsResult");
    assertThat(list.path("tools").findValuesAsText("name")).contains("open");
    assertThat(list.has("ttlMs") && list.has("cacheScope")).isEqualTo(stateless);
    wire.request(2, "tools/call", "'name':'observe'");
    assertThat(wire.result(2, "CallToolResult").path("resultType").asText())
        .isEqualTo(stateless ? "complete" : "");

    // Earlier schemas require an id, which such a line does not have. JSON-RPC makes it null.
    boolean idIsOptional = version.compareTo("2025-11-25") >= 0;
    for (String line : new String[] {"{oops", "{'jsonrpc':'2.0','id':1.5,'method':'ping'}"}) {
      wire.send(line);
      JsonNode error = idIsOptional ? wire.next() : wire.unchecked();
      assertThat(error.at("/error/code").asInt()).isEqualTo(line.equals("{oops") ? -32700 : -32600);
      assertThat(error.path("id").toString()).isEqualTo(idIsOptional ? "" : "null");
    }
  }

  @Test
  void discoveryNamesTheVersionsAndAnotherIsRefusedWithThem() throws IOException {
    serve(runner(), QUICK);
    wire.request(1, "server/discover", "");
    JsonNode found = wire.result(1, "DiscoverResult");
    assertThat(found.get("supportedVersions").toString()).contains("2026-07-28", "2024-11-05");
    assertThat(found.get("_meta").findValuesAsText("name")).containsExactly("diwall");

    wire.request(2, "tools/list", "'_meta':{'" + Dialect.META + "protocolVersion':'2099-01-01'}");
    JsonNode error = wire.next().path("error");
    assertThat(error.path("code").asInt()).isEqualTo(-32022);
    assertThat(error.at("/data/supported")).isEqualTo(found.get("supportedVersions"));
    wire.request(3, "tools/list", "'_meta':{'" + Dialect.META + "protocolVersion':'2026-07-28'}");
    assertThat(wire.errorCode()).isEqualTo(-32602);
  }

  @Test
  void anApprovalCannotBeForgedMovedOrReplayedAndItsRequestIsSentOnce() throws IOException {
    open(runner(), ASKING);
    wire.request(2, "tools/call", PAY + ",'inputResponses':{'approval':" + YES + "}");
    assertThat(wire.errorCode()).as("an answer with no question").isEqualTo(-32602);
    wire.request(3, "tools/call", PAY);
    String state = question(3);

    answer(4, PAY, "0".repeat(state.length()), YES);
    assertThat(wire.errorCode()).as("a made-up state").isEqualTo(-32602);
    answer(5, PAY.replace('1', '2'), state, YES);
    assertThat(wire.errorCode()).as("another call's state").isEqualTo(-32602);
    assertThat(payments()).isZero();

    answer(6, PAY, state, YES);
    assertThat(text(6)).contains("/pay").doesNotContain("refused");
    answer(7, PAY, state, YES);
    assertThat(wire.errorCode()).as("a replay").isEqualTo(-32602);
    assertThat(payments()).isOne();
    assertThat(site.requestsTo("/clicked")).hasSize(1);
  }

  @Test
  void eachQuestionOfACallNeedsItsOwnAnswer() throws IOException {
    open(runner(), ASKING);
    wire.request(2, "tools/call", PAY_TWICE);
    String first = question(2);
    wire.request(3, "tools/call", PAY_TWICE + ",'requestState':'" + first + "'");
    String repeated = question(3);
    answer(4, PAY_TWICE, repeated, YES);
    String second = question(4);

    answer(5, PAY_TWICE, repeated, YES);
    assertThat(wire.errorCode()).isEqualTo(-32602);
    answer(6, PAY_TWICE, second, "{'action':'accept','content':{'approve':'true'}}");

    assertThat(text(6)).contains("refused");
    assertThat(payments()).isOne();
  }

  @Test
  void aQuestionThatIsLeftStopsItsCallAndALateYesSendsNothing() throws IOException {
    try (Runner impatient = builder().approvalTimeout(Duration.ofSeconds(9)).build()) {
      open(impatient, ASKING);
      wire.request(2, "tools/call", PAY_TWICE);
      String state = question(2);

      wire.request(3, "tools/call", "'name':'observe'");
      assertThat(text(3)).contains("Pay");
      answer(4, PAY_TWICE, state, YES);

      assertThat(text(4)).contains("not answered in time");
      assertThat(payments()).isZero();
      assertThat(site.requestsTo("/clicked")).hasSize(1);
    }
  }

  @Test
  void theAnswerToAQuestionThatAnotherApproverSettledIsNotTakenForTheNext() throws IOException {
    var owner = new Semaphore(0);
    open(
        runner(),
        ASKING.addApprover(
            request -> {
              try {
                owner.acquire();
                return true;
              } catch (InterruptedException answeredElsewhere) {
                return false;
              }
            }));
    wire.request(2, "tools/call", PAY_TWICE);
    String first = question(2);
    owner.release();
    Eventually.holds(() -> assertThat(site.requestsTo("/clicked")).hasSize(2));

    answer(3, PAY_TWICE, first, YES);
    answer(4, PAY_TWICE, question(3), "{'action':'decline'}");

    assertThat(text(4)).contains("refused");
    assertThat(payments()).isOne();
  }

  @Test
  void aQuestionBetweenCallsGoesOutWithTheNextCall() throws IOException {
    var due = new CompletableFuture<Void>();
    var asked = new CompletableFuture<Void>();
    site.route(
        "/due",
        exchange -> {
          due.join();
          Site.reply(exchange, 200, "text/plain", "now");
        });
    open(
        runner(),
        ASKING.addApprover(
            request -> {
              asked.complete(null);
              throw new IllegalStateException("leaves it to the client");
            }));
    wire.request(2, "tools/call", "'name':'click','arguments':{'mark':2}");
    text(2);
    due.complete(null);
    asked.join();

    wire.request(3, "tools/call", "'name':'observe'");
    answer(4, "'name':'observe'", question(3), YES);

    assertThat(text(4)).contains("Pay");
    Eventually.holds(() -> assertThat(payments()).isOne());
  }

  @Test
  void eachRequestSaysForItselfWhetherItsClientCanAsk() throws IOException {
    open(runner(), ASKING);
    wire.capabilities = "{'elicitation':{'url':{}}}";

    wire.request(2, "tools/call", PAY);

    assertThat(text(2)).contains("no elicitation");
    assertThat(payments()).isZero();
  }

  @Test
  void onlyTheClientThatWasAskedCanAnswerAndItsLeavingIsARefusal() throws IOException {
    toolbox = Diwall.toolbox(runner()).options(ASKING).build();
    var server = Diwall.mcp(toolbox);
    Wire asked = new Wire(server);
    wire = asked;
    openShop();
    wire.request(2, "tools/call", PAY);
    String state = question(2);

    wire = new Wire(server);
    answer(1, PAY, state, YES);
    assertThat(wire.errorCode()).isEqualTo(-32602);
    asked.close();

    wire.request(2, "tools/call", "'name':'observe'");
    assertThat(text(2)).contains("Pay");
    assertThat(payments()).isZero();
  }

  private void serve(Runner runner, RunOptions options) throws IOException {
    toolbox = Diwall.toolbox(runner).options(options).build();
    wire = new Wire(Diwall.mcp(toolbox));
  }

  private void open(Runner runner, RunOptions options) throws IOException {
    serve(runner, options);
    openShop();
  }

  private void openShop() throws IOException {
    String url =
        site.home(
            """
            <script>const pay = () => fetch('/pay', {method: 'POST'})</script>
            <button onclick="fetch('/clicked', {cache: 'no-store'}); pay()">Pay</button>
            <button onclick="fetch('/due').then(pay)">Later</button>\
            """);
    wire.request(1, "tools/call", "'name':'open','arguments':{'url':'" + url + "'}");
    assertThat(text(1)).contains("Pay");
  }

  private String question(int id) throws IOException {
    JsonNode result = wire.result(id, "InputRequiredResult");
    assertThat(result.path("resultType").asText())
        .as(result.toString())
        .isEqualTo("input_required");
    assertThat(result.at("/inputRequests/approval/params/message").asText()).contains("/pay");
    return result.path("requestState").asText();
  }

  private void answer(int id, String call, String state, String response) throws IOException {
    wire.request(
        id,
        "tools/call",
        "%s,'requestState':'%s','inputResponses':{'approval':%s}".formatted(call, state, response));
  }

  private String text(int id) throws IOException {
    return wire.result(id, "CallToolResult").at("/content/0/text").asText();
  }

  private int payments() {
    return site.requestsTo("/pay").size();
  }
}
