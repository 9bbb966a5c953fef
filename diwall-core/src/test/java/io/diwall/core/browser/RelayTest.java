package io.diwall.core.browser;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.SentSecret;
import io.diwall.Session;
import io.diwall.Write;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run with a vault and no option gets of the relay. */
class RelayTest extends BrowserTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"http", "https"})
  void aFailureToConnectHasItsRealCause(String scheme) throws IOException {
    // Bound, so that the port is nobody else's, and not listening.
    try (var deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      RunResult result =
          runner().run(Scenario.at(scheme + "://127.0.0.1:" + deaf.getLocalPort()), QUICK);

      assertThat(result.failure().orElseThrow().message()).contains("ERR_CONNECTION_REFUSED");
    }
  }

  @Test
  void aConnectionServesManyRequests() {
    Set<Integer> ports = ConcurrentHashMap.newKeySet();
    site.route(
        "/count",
        exchange -> {
          ports.add(exchange.getRemoteAddress().getPort());
          Site.reply(exchange, 200, "text/plain", "Counted");
        });
    String url =
        site.home(
            """
            <script type=module>for (let i = 0; i < 20; i++) await (await fetch('/count', {method: 'POST', body: 'n=' + i})).text()
            document.body.append('All ' + 'sent')</script>
            """);
    runner().run(Scenario.at(url).waitFor(text("All sent")), QUICK).orThrow();

    assertThat(site.requestsTo("/count")).hasSize(20).last().returns("n=19", Site.Request::body);
    assertThat(site.requestsTo("/count").get(0).headers()).doesNotContainKey("Proxy-connection");
    assertThat(ports).hasSizeLessThan(7);
  }

  /** A service that Diwall does not know of is played by FedCM, switched on again. */
  @Test
  void whatTheBrowserFetchesByItselfIsJudged() throws IOException {
    Path browser =
        Wrapper.in(
            folder,
            "for a; do shift; set -- \"$@\" \"$(printf %%s \"$a\" | sed s/,FedCm,/,/)\"; done; exec '%s' \"$@\""
                .formatted(executable(FULL)));
    String url =
        site.home(
            PASSWORD_FIELD
                + """
                <img src=STRANGER/hello><script>const ask = query => navigator.credentials
                  .get({identity: {providers: [{configURL: 'STRANGER/config?' + query, clientId: '1'}]}})</script>
                <button onclick="ask(self.asked ? encodeURIComponent(pw.value) : 'nothing'); asked = true">Ask</button>
                """);
    try (Runner runner = builder().browser(browser).build();
        Session session = runner.open(Scenario.at(url), QUICK)) {
      perform(session, Action.click(text("Ask")));
      Eventually.holds(() -> assertThat(site.requestsTo("/config")).hasSize(1));

      perform(
          session,
          Action.reload(),
          Action.evaluate("asked = true"),
          Action.fillSecret(css("#pw"), "password"));
      session.perform(Action.click(text("Ask")));
      Eventually.holds(
          () ->
              assertThat(session.writes())
                  .map(Write::url, Write::decision)
                  .contains(tuple(site.stranger() + "/config", Write.Decision.REFUSED)));
      assertThat(site.requestsTo("/config")).hasSize(1);
      assertThat(session.writes())
          .allMatch(
              write ->
                  write.url().startsWith(site.origin()) || write.url().startsWith(site.stranger()));
    }
  }

  @Test
  void aSecretIsHeldAfterALargeUpload() throws IOException {
    Path large = Files.write(folder.resolve("large.bin"), new byte[17 << 20]);
    String url =
        site.home(
            "<input type=file id=f><form method=post action=STRANGER/check>"
                + PASSWORD_FIELD
                + "<button>Log in</button></form>");
    try (Runner runner = builder().allowUploadsFrom(folder).build()) {
      Scenario logIn =
          Scenario.at(url)
              .upload(css("#f"), large)
              .fillSecret(css("#pw"), "password")
              .click(text("Log in"));

      failureOf(runner.run(logIn, QUICK), ErrorCodes.REQUEST_REFUSED);
      assertArrived(SECRET);
      assertThat(site.requestsTo("/check")).isEmpty();
    }
  }

  @Test
  void aLargeUploadAfterALoginLetsNoSecretOut() throws IOException {
    Path large = Files.write(folder.resolve("large.bin"), new byte[17 << 20]);
    site.route(
        "/on",
        exchange -> {
          exchange.getResponseHeaders().add("Location", site.stranger() + "/check");
          exchange.sendResponseHeaders(307, -1);
        });
    String url =
        site.home(
            "<input type=file id=f>"
                + PASSWORD_FIELD
                + "<script>const post = to => fetch(to, {method: 'POST', mode: 'no-cors', body:"
                + " pw.value}).catch(() => {})</script><button"
                + " onclick=\"Promise.all(['STRANGER/check', '/on'].map(post)).then(() =>"
                + " document.body.append('Over'))\">Send</button>");
    try (Runner runner = builder().allowUploadsFrom(folder).build();
        Session session = runner.open(Scenario.at(url), QUICK)) {
      perform(session, Action.fillSecret(css("#pw"), "password"), Action.upload(css("#f"), large));
      session.perform(Action.click(text("Send")));
      perform(session, Action.waitFor(text("Over")));

      assertThat(site.requestsTo("/on")).extracting(Site.Request::body).containsExactly(SECRET);
      assertThat(site.requestsTo("/check")).isEmpty();
    }
  }

  @Test
  void behindAProxyASocketsAddressIsJudged() throws IOException {
    String url =
        site.home(
            PASSWORD_FIELD
                + "<button onclick=\"new WebSocket('STRANGER/chat?' +"
                + " encodeURIComponent(pw.value))\">Open</button>");
    try (var proxy = new RecordingProxy(site.origin());
        Runner runner = builder().proxy(proxy.url()).build();
        Session session = runner.open(Scenario.at(url).fillSecret(css("#pw"), "password"), QUICK)) {
      session.perform(Action.click(text("Open")));

      Eventually.holds(
          () -> assertThat(session.writes()).map(Write::decision).contains(Write.Decision.REFUSED));
      assertThat(proxy.asked()).contains(url).noneMatch(target -> target.contains("localhost"));
    }
  }

  @Test
  void aSecretInASocketsMessageIsOnRecord() throws IOException {
    try (var chat = new ChatSite(false)) {
      String url =
          site.home(
              PASSWORD_FIELD
                  + """
                  <button onclick="s = new WebSocket('%s/chat'); s.onopen = () => s.send(pw.value);
                    s.onmessage = () => document.body.append('Echoed')">Send</button>
                  """
                      .formatted(chat.origin()));
      Scenario send =
          Scenario.at(url)
              .fillSecret(css("#pw"), "password")
              .click(text("Send"))
              .waitFor(text("Echoed"));

      assertThat(runner().run(send, QUICK).orThrow().sentSecrets())
          .map(SentSecret::origin)
          .containsExactly(chat.origin());
    }
  }
}
