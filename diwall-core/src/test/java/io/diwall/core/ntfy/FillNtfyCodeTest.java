package io.diwall.core.ntfy;

import static io.diwall.Target.label;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.diwall.Action;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.NtfyServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class FillNtfyCodeTest {
  private static final String PAGE =
      "<!doctype html><title>Code</title><form method=post><label>Digits <input"
          + " name=d></label><button>Go</button></form>";

  @Test
  void theCodeReachesTheSiteAndNeitherItNorTheTopicAnyOutput(@TempDir Path home, @TempDir Path runs)
      throws IOException {
    var received = new CopyOnWriteArrayList<String>();
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          received.add(form);
          exchange.getResponseHeaders().set("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, 0);
          try (var out = exchange.getResponseBody()) {
            out.write((form.isEmpty() ? PAGE : "<p>Accepted " + form).getBytes(UTF_8));
          }
        });
    site.start();
    String url = "http://127.0.0.1:" + site.getAddress().getPort() + "/";
    WritableVault vault = Diwall.inMemoryVault();
    vault.put(url, "ntfy_topic", Secret.copyOf("canary-topic".toCharArray()));
    try (var ntfy = new NtfyServer(home);
        Runner runner =
            Diwall.runner().vault(vault).ntfyServer(ntfy.url()).outputDirectory(runs).build()) {
      ntfy.publish("canary-topic", "11111111");
      var person = ntfy.replyAfter("canary-topic", 2, "73915846");

      RunResult result =
          runner
              .run(Scenario.at(url).then(Action.fillNtfyCode(label("Digits"))).click(text("Go")))
              .orThrow();

      person.join();
      assertThat(received).contains("d=73915846");
      assertThat(result.tree().orElseThrow()).contains("Accepted");
      assertThat(ntfy.messages("canary-topic").get(1).toString()).doesNotContain(url);
      assertThat(result.toJson()).doesNotContain("73915846", "canary-topic");
      try (Stream<Path> files = Files.walk(runs).filter(Files::isRegularFile)) {
        for (Path file : files.toList()) {
          assertThat(file).content(ISO_8859_1).doesNotContain("73915846", "canary-topic");
        }
      }
    } finally {
      site.stop(0);
    }
  }
}
