package io.diwall.core.ntfy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.Notifier.Message;
import io.diwall.Secret;
import io.diwall.core.Diwall;
import io.diwall.core.testing.NtfyServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
class NtfyTest {
  private static final Duration LONG = Duration.ofSeconds(30);
  private static final Message HELLO = Message.of("Title", "Text");
  @TempDir static Path home;
  private static NtfyServer ntfy;

  @BeforeAll
  static void start() {
    ntfy = new NtfyServer(home);
  }

  @AfterAll
  static void stop() {
    ntfy.close();
  }

  @Test
  void anyTextArrivesAsItWasWritten() {
    Diwall.ntfy(ntfy.url() + "/plain/").send(Message.of("Été 价格", "a \"b\"\n€ 🙂").asUrgent());

    JsonNode received = ntfy.messages("plain").get(0);
    assertThat(received.path("title").asText()).isEqualTo("Été 价格");
    assertThat(received.path("message").asText()).isEqualTo("a \"b\"\n€ 🙂");
    assertThat(received.path("priority").asInt()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"价", "\"", "🙂", "x\u0001"})
  void aLongTextIsCutInsteadOfRefused(String piece) {
    String topic = UUID.randomUUID().toString();
    Diwall.ntfy(ntfy.url() + "/" + topic).send(Message.of(piece.repeat(900), piece.repeat(9_000)));

    assertThat(ntfy.messages(topic).get(0).path("message").asText())
        .endsWith("…")
        .doesNotContain("?");
  }

  @Test
  void onlyACodePublishedAfterTheNoticeIsTaken() {
    ntfy.publish("codes", "111111");
    var person = ntfy.replyAfter("codes", 2, "hello", "123", "123456789", " 222222\n", "333333");

    assertThat(NtfyCodes.await(ntfy.url(), "codes", null, LONG)).isEqualTo("222222");
    person.join();
    assertThat(ntfy.messages("codes").get(1).path("tags").toString()).isEqualTo("[\"key\"]");
  }

  @Test
  void anOldCodeAloneEndsInATimeoutThatKeepsTheTopicSecret() {
    ntfy.publish("canary-topic", "111111");

    var failure =
        failureOf(() -> NtfyCodes.await(ntfy.url(), "canary-topic", null, Duration.ofSeconds(2)));

    assertThat(failure.code()).isEqualTo(ErrorCodes.TIMEOUT);
    assertThat(ntfy.messages("canary-topic")).hasSize(2);
  }

  @Test
  void aServerWithAnotherClockThatReturnsEverythingStillGivesTheNewCode() throws IOException {
    String notice = "{\"event\":\"message\",\"id\":\"n\",\"time\":1000,\"message\":\"notice\"}\n";
    String cache =
        """
        {"event":"message","id":"a","time":999,"message":"1111"}
        {"event":"message","id":"b","time":1000,"message":"2222"}
        %s{"event":"keepalive","id":"c","time":1000,"message":"3333"}
        {"event":"message","id":"d","time":1000,"message":"4444"}
        """
            .formatted(notice);
    HttpServer server =
        serve(e -> reply(e, 200, e.getRequestMethod().equals("POST") ? notice : cache));
    try {
      assertThat(NtfyCodes.await(urlOf(server), "t", null, LONG)).isEqualTo("4444");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void threeWaitsAtOnceStayWithinATightRateLimitAndSendTheirToken() throws IOException {
    var requests = new CopyOnWriteArrayList<String>();
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRequestHeaders().getFirst("Authorization"));
          boolean notice = exchange.getRequestMethod().equals("POST");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().flush();
          java.util.concurrent.locks.LockSupport.parkNanos(notice ? 0 : 2_000_000_000);
          exchange
              .getResponseBody()
              .write(
                  "{\"event\":\"message\",\"time\":%d,\"message\":\"4444\"}\n"
                      .formatted(notice ? 1 : 2)
                      .getBytes(UTF_8));
          exchange.getResponseBody().flush();
        });
    server.start();
    try {
      Secret token = Secret.copyOf("tk_one".toCharArray());
      assertThat(
              Stream.of("a", "b", "c")
                  .parallel()
                  .map(topic -> NtfyCodes.await(urlOf(server), topic, token, LONG)))
          .containsOnly("4444");
      assertThat(requests).hasSize(6).containsOnly("Bearer tk_one");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void anInterruptEndsTheWait() {
    Thread.currentThread().interrupt();
    var failure = failureOf(() -> NtfyCodes.await(ntfy.url(), "canary-stop", null, LONG));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(failure.code()).isEqualTo(ErrorCodes.INTERRUPTED);
  }

  @Test
  void aBusyServerIsTriedThreeTimesWithTheToken() throws IOException {
    var tokens = new CopyOnWriteArrayList<String>();
    HttpServer server =
        serve(
            exchange -> {
              tokens.add(exchange.getRequestHeaders().getFirst("Authorization"));
              reply(exchange, 503, "canary-topic");
            });
    try {
      Notifier notifier =
          Diwall.ntfy(urlOf(server) + "/canary-topic", Secret.copyOf("tk_canary".toCharArray()));

      assertThat(failureOf(() -> notifier.send(HELLO))).hasMessageContaining("HTTP 503");
      assertThat(tokens).hasSize(3).containsOnly("Bearer tk_canary");
      assertThat(notifier.toString()).doesNotContain("canary");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void anAlertPastTheRateLimitIsDeliveredOnceTheLimitRefills(@TempDir Path other) {
    try (var limited = new NtfyServer(other, "--visitor-request-limit-burst", "1")) {
      var topic = new Topic(limited.url(), "canary-topic", null);
      topic.publish(HELLO, List.of(), LONG);
      assertThat(failureOf(() -> topic.publish(HELLO, List.of(), Duration.ofSeconds(2))))
          .hasMessageContaining("HTTP 429");

      assertThat(topic.publish(HELLO, List.of(), Duration.ofSeconds(30)).text())
          .isEqualTo(HELLO.text());
    }
  }

  @Test
  void aRefusalAndAnOutageNameTheFix(@TempDir Path other) {
    Notifier notifier;
    try (var closed =
        new NtfyServer(other, "--auth-file", "users.db", "--auth-default-access", "deny-all")) {
      notifier = Diwall.ntfy(closed.url() + "/canary-topic");
      assertThat(failureOf(() -> notifier.send(HELLO))).hasMessageContainingAll("403", "token");
    }
    assertThat(failureOf(() -> notifier.send(HELLO))).hasMessageContaining("could not be reached");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/", "/canary topic", "/canary?auth=canary", "/can ary/canary"})
  void aBadUrlIsRefusedAtOnce(String path) {
    assertThat(failureOf(() -> Diwall.ntfy(ntfy.url() + path)).code())
        .isEqualTo(ErrorCodes.NTFY_FAILED);
  }

  private static DiwallException failureOf(Runnable call) {
    DiwallException failure = catchThrowableOfType(DiwallException.class, call::run);
    assertThat(failure).hasMessageNotContaining("canary").hasNoCause();
    return failure;
  }

  private static HttpServer serve(HttpHandler handler) throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.start();
    return server;
  }

  private static String urlOf(HttpServer server) {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    exchange.sendResponseHeaders(status, 0);
    try (var out = exchange.getResponseBody()) {
      out.write(body.getBytes(UTF_8));
    }
  }
}
