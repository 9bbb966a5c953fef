package io.diwall.core.browser;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RequestPolicy;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Write;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate over TLS, behind a proxy, beside the allow-list, and under a large upload. */
class GateNetworkTest extends BrowserTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "false, false, false, " + SHELL,
    "true, false, true, " + SHELL,
    "false, true, true, " + SHELL,
    "true, true, false, " + FULL
  })
  void rulesHoldAndAnAllowedSocketWorks(
      boolean tls, boolean proxied, boolean listed, String browser) throws IOException {
    try (var chat = new ChatSite(tls);
        var proxy = new RecordingProxy(chat.origin())) {
      String origin = chat.origin();
      Path rules =
          Files.writeString(
              folder.resolve("rules.yaml"),
              "allow: [POST %s/save, WEBSOCKET %s/**]".formatted(origin, origin));
      RunnerBuilder builder = builder().browser(executable(browser)).insecureIgnoreTlsErrors();
      builder = proxied ? builder.proxy(proxy.url()) : builder;
      builder = listed ? builder.allowOrigins(origin) : builder;
      try (Runner runner = builder.build()) {
        Scenario talk = Scenario.at(origin).click(text("Chat")).waitFor(text("Echo ping"));

        failureOf(
            runner.run(talk, QUICK.addRequestPolicy(RequestPolicy.readOnly())),
            ErrorCodes.REQUEST_REFUSED);
        assertThat(chat.received()).contains("GET /").doesNotContain("GET /chat");

        RunResult result =
            runner.run(
                talk.click(text("Save")).click(text("Delete")),
                QUICK.addRequestPolicy(Diwall.readRules(rules)));
        assertThat(failureOf(result, ErrorCodes.REQUEST_REFUSED).step()).hasValue(3);
        assertThat(chat.received())
            .containsOnlyOnce("GET /chat", "POST /save")
            .doesNotContain("POST /delete");
        String socket = "WEBSOCKET " + origin.replace("http", "ws");
        // The browser connects a second time once it has overlooked the certificate.
        assertThat(result.writes().stream().distinct())
            .map(write -> write.method() + " " + write.url() + " " + write.status().orElse(0))
            .containsExactly(
                tls ? socket + " 0" : socket + "/chat 101",
                "POST " + origin + "/save 200",
                "POST " + origin + "/delete 0");

        assertThat(runner.run(talk, QUICK).orThrow().writes())
            .map(Write::method)
            .containsOnly("WEBSOCKET");
      }
      if (proxied) {
        assertThat(proxy.asked())
            .hasSizeGreaterThanOrEqualTo(chat.received().size())
            .allMatch(target -> target.contains(URI.create(origin).getAuthority()));
      }
    }
  }

  @Test
  void aWriteThatTheAllowListStopsIsRecordedAsRefused() {
    String url = site.home("<button onclick=\"fetch('STRANGER/w', {method: 'POST'})\">Go</button>");
    try (Runner runner = builder().allowOrigins(site.origin()).build()) {
      RunResult result = runner.run(Scenario.at(url).click(text("Go")), QUICK).orThrow();

      assertThat(result.writes())
          .singleElement()
          .returns(Optional.of("the allow-list"), Write::rule);
      assertThat(site.requestsTo("/w")).isEmpty();
    }
  }

  /** The builder refuses these without connecting. */
  @Test
  void aBrowserOnWhichTheGateCannotHoldIsRefused() {
    assertThatThrownBy(() -> builder().remoteCdp(site.origin()).confineSecrets().build())
        .isInstanceOf(DiwallException.class)
        .hasMessageContaining("cannot hold on a remote browser");
    try (Runner runner = builder().proxy(site.origin().replace("http", "socks5")).build()) {
      RunResult result =
          runner.run(Scenario.at(site.home("")), QUICK.addRequestPolicy(RequestPolicy.readOnly()));
      assertThat(failureOf(result, ErrorCodes.INCOMPATIBLE_OPTIONS).message())
          .contains("http:// proxy");
    }
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void anUploadOf200MegabytesPassesInAHeapOf256() throws IOException {
    try (var file = new RandomAccessFile(folder.resolve("large.bin").toFile(), "rw")) {
      file.setLength(200_000_000);
    }
    Process host =
        new ProcessBuilder(Jvm.command(Uploader.class, List.of("-Xmx256m"), folder))
            .redirectErrorStream(true)
            .start();

    assertThat(Jvm.output(host))
        .containsPattern("Form: 200000\\d{3} bytes, POST .*HTTP 200")
        .containsPattern("Script: 200000000 bytes, PUT .*HTTP 200")
        .containsPattern("Logged in: 200000000 bytes, PUT .*HTTP 200")
        .containsPattern("Memory: 30000000 bytes, PUT .*HTTP 200");
  }

  /** Uploads under a policy and without, to a server that keeps nothing. */
  static final class Uploader {
    private static final String PAGE =
        """
        <form method=post enctype=multipart/form-data><input type=file name=f id=f><button>Form</button></form>
        <script>const put = body => fetch('/', {method: 'PUT', body}).then(() => document.body.append('Stored'))</script>
        <input type=password id=pw><button onclick="put(f.files[0])">Logged in</button>
        <button onclick="put(f.files[0])">Script</button><button onclick="put(new Blob([new Uint8Array(3e7)]))">Memory</button>
        """;

    public static void main(String[] args) throws IOException {
      Path folder = Path.of(args[0]);
      var received = new AtomicLong();
      var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      server.createContext(
          "/",
          exchange -> {
            try (exchange) {
              long size = exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
              received.addAndGet(size);
              Site.reply(exchange, 200, "text/html", size == 0 ? PAGE : "Stored");
            }
          });
      server.start();
      RunOptions ruled = QUICK.addRequestPolicy(request -> RequestPolicy.Decision.allow());
      try (Runner runner =
          builder()
              .outputDirectory(folder.resolve("runs"))
              .allowUploadsFrom(folder)
              .timeout(Duration.ofMinutes(2))
              .build()) {
        for (String way : List.of("Form", "Script", "Memory", "Logged in")) {
          String origin = "http://127.0.0.1:" + server.getAddress().getPort();
          Scenario start = Scenario.at(origin);
          if (way.equals("Logged in")) {
            VAULT.put(origin, "password", Secret.copyOf(SECRET.toCharArray()));
            start = start.fillSecret(css("#pw"), "password");
          }
          Scenario upload =
              start
                  .upload(css("#f"), folder.resolve("large.bin"))
                  .click(text(way))
                  .waitFor(text("Stored"));
          RunResult result =
              runner.run(upload, way.matches("Form|Memory") ? ruled : QUICK).orThrow();
          System.out.println(
              way + ": " + received.getAndSet(0) + " bytes, " + result.writes().get(0));
        }
      } finally {
        server.stop(0);
      }
    }
  }
}
