package io.diwall.core.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.SelfSigned;
import io.diwall.core.testing.Site;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each option is checked where it takes effect: in the page, at the server or in the capture. */
class BrowserOptionsTest extends BrowserTest {
  private static HttpsServer selfSigned;

  @BeforeAll
  static void serveWithAnUntrustedCertificate() throws IOException {
    selfSigned = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    selfSigned.setHttpsConfigurator(new HttpsConfigurator(SelfSigned.TLS));
    selfSigned.createContext(
        "/",
        exchange -> {
          try (exchange) {
            Site.reply(exchange, 200, "text/html", "<title>Behind TLS</title>");
          }
        });
    selfSigned.start();
  }

  @AfterAll
  static void stop() {
    selfSigned.stop(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void eachOptionTakesEffect(String browser) {
    String url = site.home("");
    try (Runner runner =
        builder()
            .browser(executable(browser))
            .viewport(500, 300)
            .deviceScale(2)
            .locale(Locale.CANADA_FRENCH)
            .timeZone(ZoneId.of("Asia/Tokyo"))
            .darkColorScheme()
            .insecureIgnoreTlsErrors()
            .build()) {
      try (Session session = runner.open(url)) {
        BufferedImage capture = Evidence.image(session.observe().capture().orElseThrow());

        assertThat(List.of(capture.getWidth(), capture.getHeight())).containsExactly(1000, 600);
        assertThat(
                value(
                    session,
                    "[innerWidth, innerHeight, devicePixelRatio, navigator.language,"
                        + " new Date(0).getHours(),"
                        + " matchMedia('(prefers-color-scheme: dark)').matches].join(' ')"))
            .isEqualTo("500 300 2 fr-CA 9 true");
        assertThat(site.requests().get(0).headers().get("Accept-language"))
            .singleElement()
            .asString()
            .startsWith("fr-CA");
      }
      RunResult result = runner.run(Scenario.at(tlsUrl()), QUICK).orThrow();

      assertThat(result.title()).isEqualTo("Behind TLS");
      assertThat(result.toJson()).contains("\"garanties_relachees\":[\"insecureIgnoreTlsErrors\"]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void anUntrustedCertificateIsRefusedByDefault(String browser) {
    RunResult result = runner(browser).run(Scenario.at(tlsUrl()), QUICK);

    assertThat(failureOf(result, ErrorCodes.NAVIGATION_FAILED).message())
        .contains("ERR_CERT", "not trusted");
  }

  @Test
  void aFixedOffsetServesAsATimeZone() {
    try (Runner runner = builder().timeZone(ZoneOffset.ofHoursMinutes(5, 30)).build();
        Session session = runner.open(site.home(""))) {
      assertThat(value(session, "new Date(0).getTimezoneOffset()")).isEqualTo("-330");
    }
  }

  @Test
  void aProxyThatIsDownIsNamedAndNotBypassed() throws IOException {
    var proxy = new RecordingProxy(site.origin());
    proxy.close();
    try (Runner runner = builder().proxy(proxy.url()).build()) {
      RunResult result = runner.run(Scenario.at(site.home("")), QUICK);

      assertThat(failureOf(result, ErrorCodes.NAVIGATION_FAILED).found()).contains("PROXY");
      assertThat(site.requests()).isEmpty();
    }
  }

  private static String value(Session session, String script) {
    return session.perform(Action.evaluate(script)).orThrow().value().orElseThrow();
  }

  private static String tlsUrl() {
    return "https://127.0.0.1:" + selfSigned.getAddress().getPort() + "/";
  }
}
