package io.diwall.core.browser;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.Diwall;
import io.diwall.core.browser.network.AllowList;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A page tries every way to reach a second server, which counts what arrives. */
class AllowListTest extends BrowserTest {
  private static final List<String> WAYS =
      List.of(
          ("/image /style /script /font /frame /object /prefetch /form /fetch /beacon /events"
                  + " /socket /redirected-image /redirected-frame /redirected-fetch /worker"
                  + " /worker-socket /shared-worker /service-worker /pop-up /redirected-page")
              .split(" "));

  private static final String PAGE =
      """
      <link rel=stylesheet href=THERE/style><link rel=prefetch href=THERE/prefetch>
      <style>@font-face{font-family:f;src:url(THERE/font)}</style><p style="font-family:f">Text</p>
      <img src=THERE/image><img src=/to-image><script src=THERE/script></script>
      <iframe src=THERE/frame></iframe><iframe src=/to-frame></iframe><object data=THERE/object></object>
      <iframe name=sink></iframe><form id=f method=post target=sink action=THERE/form></form>
      <p><button id=pop onclick="window.open('THERE/pop-up')">Open</button>
      <script>
        const ended = (source, event) => new Promise(done => source.addEventListener(event, done));
        const peer = new RTCPeerConnection({iceServers: [{urls: 'stun:127.0.0.1:UDP'}]});
        peer.createDataChannel('');
        peer.setLocalDescription();
        f.submit();
        navigator.sendBeacon('THERE/beacon');
        new WebSocket('ws://' + location.host + '/own-socket');
        Promise.allSettled([
          fetch('THERE/fetch'),
          fetch('/to-fetch'),
          ended(new EventSource('THERE/events'), 'error'),
          ended(new WebSocket('THERE/socket'), 'close'),
          ended(new Worker('/worker.js'), 'message'),
          new Promise(done => new SharedWorker('/shared.js').port.onmessage = done),
          navigator.serviceWorker.register('/service.js').then(() => navigator.serviceWorker.ready),
        ]).then(() => document.body.prepend(['All', 'tried'].join(' ')));
      </script>
      """;

  private final Site other = new Site();
  private final DatagramSocket udp = new DatagramSocket(0, InetAddress.getLoopbackAddress());

  AllowListTest() throws IOException {
    site.home(PAGE.replace("THERE", other.origin()).replace("UDP", "" + udp.getLocalPort()));
    for (String kind : List.of("image", "frame", "fetch", "page")) {
      site.redirect("/to-" + kind, other.origin() + "/redirected-" + kind);
    }
    other.page("/pop-up", "Pop-up");
    other.page("/redirected-page", "Elsewhere");
    script(
        "/worker.js",
        "fetch('THERE/worker').finally(() =>"
            + " new WebSocket('THERE/worker-socket').onclose = () => postMessage(1))");
    script(
        "/shared.js",
        "onconnect = e => fetch('THERE/shared-worker').finally(() => e.ports[0].postMessage(1))");
    script(
        "/service.js",
        "oninstall = e => e.waitUntil(fetch('THERE/service-worker').catch(() => {}))");
  }

  @AfterEach
  void closeServers() {
    other.close();
    udp.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void withoutTheListEveryWayArrives(String browser) throws IOException {
    // With no vault, which would keep WebRTC in too.
    try (Runner runner =
            Diwall.runner().outputDirectory(OUTPUT).browser(executable(browser)).build();
        Session session = tryEveryWay(runner)) {
      assertThat(datagramArrives(10_000)).as("WebRTC").isTrue();
      session.perform(Action.navigate(site.origin() + "/to-page")).orThrow();

      Eventually.holds(
          () -> assertThat(other.requests()).extracting(Site.Request::uri).containsAll(WAYS));
    }
  }

  @ParameterizedTest
  @CsvSource({SHELL + ", true", SHELL + ", false", FULL + ", true"})
  void withTheListNoneDoes(String browser, boolean vault) throws IOException {
    var builder = vault ? builder() : Diwall.runner().outputDirectory(OUTPUT);
    try (Runner runner = builder.browser(executable(browser)).allowOrigins(site.origin()).build()) {
      assertConfined(runner);
    }
  }

  @Test
  void theListHoldsInFrontOfTheUsersProxy() throws IOException {
    try (var proxy = new RecordingProxy(site.origin());
        Runner runner = builder().proxy(proxy.url()).allowOrigins(site.origin()).build()) {
      assertConfined(runner);

      assertThat(proxy.asked())
          .contains(site.origin() + "/")
          .allMatch(target -> target.contains(site.origin().replace("http://", "")));
    }
  }

  @Test
  void aWildcardAllowsSubdomainsAndARefusedSocketIsNamedAsItWouldBeAllowed() {
    // Chromium itself maps every name under localhost to loopback.
    String shop = other.origin().replace("127.0.0.1", "shop.localhost");
    String url =
        site.page(
            "/few",
            """
            <img src=%s/subdomain><img src=%s/lookalike><script>new WebSocket('%s/socket')</script>
            """
                .formatted(
                    shop.replace("shop", "img.shop"),
                    shop.replace("shop", "myshop"),
                    other.origin()));
    try (Runner runner =
            builder().allowOrigins(site.origin(), shop.replace("shop", "*.shop")).build();
        Session session = runner.open(url)) {
      Eventually.holds(
          () ->
              assertThat(session.signals().blockedOrigins())
                  .containsExactlyInAnyOrder(shop.replace("shop", "myshop"), other.origin()));
      assertThat(other.requests()).extracting(Site.Request::uri).containsExactly("/subdomain");
      failureOf(runner.run(Scenario.at(other.origin())), ErrorCodes.ORIGIN_NOT_ALLOWED);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "https://a.example.org/x, true",
    "https://a.b.example.org, true",
    "https://example.org, false",
    "https://badexample.org, false",
    "http://a.example.org, false",
    "https://a.example.org:8443, false",
    "https://a.example.org.example.net, false",
    "https://example.net/?.example.org, false"
  })
  void aWildcardCoversOneSchemeAndPort(String url, boolean allowed) {
    assertThat(new AllowList(List.of("https://*.example.org")).allows(url)).isEqualTo(allowed);
  }

  @Test
  void aProxyThatTheListCannotStandBeforeIsRefused() {
    assertThatThrownBy(
            () -> builder().allowOrigins(site.origin()).proxy("socks5://127.0.0.1:1").build())
        .isInstanceOf(DiwallException.class)
        .hasMessageContaining("http:// proxy");
  }

  private void assertConfined(Runner runner) throws IOException {
    try (Session session = tryEveryWay(runner)) {
      assertThat(datagramArrives(300)).as("WebRTC").isFalse();
      for (String url : List.of(site.origin() + "/to-page", other.origin() + "/asked")) {
        assertThat(
                failureOf(session.perform(Action.navigate(url)), ErrorCodes.ORIGIN_NOT_ALLOWED)
                    .found())
            .isEqualTo(other.origin());
      }

      assertThat(session.signals().blockedOrigins()).containsExactly(other.origin());
      assertThat(session.signals().wafBlocks()).isZero();
    }
    assertThat(other.requests()).isEmpty();
    assertThat(site.requestsTo("/own-socket")).hasSize(1);
  }

  private Session tryEveryWay(Runner runner) {
    Session session =
        runner.open(
            Scenario.at(site.origin() + "/")
                .then(Action.waitFor(text("All tried")).timeout(Duration.ofSeconds(30))),
            QUICK);
    // Under a list this step fails, since the pop-up is refused.
    assertThat(session.perform(Action.click(css("#pop"))).effects())
        .anyMatch(effect -> effect.type().equals("new_tab"));
    session.perform(Action.switchTab(1)).orThrow();
    return session;
  }

  private boolean datagramArrives(int millis) throws IOException {
    udp.setSoTimeout(millis);
    try {
      udp.receive(new DatagramPacket(new byte[100], 100));
      return true;
    } catch (SocketTimeoutException none) {
      return false;
    }
  }

  private void script(String path, String source) {
    site.route(
        path,
        exchange ->
            Site.reply(exchange, 200, "text/javascript", source.replace("THERE", other.origin())));
  }
}
