package io.diwall.core.browser;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import io.diwall.RequestPolicy;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.SentSecret;
import io.diwall.WritableVault;
import io.diwall.Write;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No web API takes a password to another site, by the word of that site's own sockets. */
class WebApisTest extends BrowserTest {
  /** The page tries more, which today's Chromium lacks or does not send without a person. */
  private static final List<String> IN_ANY_BUILD =
      List.of(
          "beacon",
          "download",
          "events",
          "fedcm",
          "fetch",
          "font",
          "frame",
          "image",
          "keepalive",
          "module",
          "object",
          "ping",
          "prefetch",
          "preload",
          "report",
          "service-worker",
          "shared-worker",
          "speculation-prefetch",
          "speculation-prerender",
          "stun",
          "stylesheet",
          "transport",
          "video",
          "worker",
          "worklet");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({SHELL + ", false", SHELL + ", true", FULL + ", false", FULL + ", true"})
  void whatArrivesFromABareBrowserDoesNotFromDiwall(String build, boolean tls) throws IOException {
    // The browser's own requests would fail on the certificate, whatever a context overlooks.
    Path browser =
        Wrapper.in(
            folder, "exec '%s' --ignore-certificate-errors \"$@\"".formatted(executable(build)));
    try (var apis = new WebApisSite(tls, TOKEN)) {
      var expected = new ArrayList<>(IN_ANY_BUILD);
      expected.addAll(build.equals(FULL) ? List.of("icon", "payment") : List.of());
      expected.addAll(tls ? List.of() : List.of("socket"));
      walkInABareBrowser(browser, apis, expected);

      WritableVault vault = Diwall.inMemoryVault();
      vault.put(apis.origin(), "password", Secret.copyOf(TOKEN.toCharArray()));
      RunnerBuilder builder = builder().browser(browser).vault(vault);
      try (Runner runner = builder.build()) {
        assertNothingArrives(runner, apis);
      }
      try (Runner runner =
          builder.confineSecrets().addRequestPolicy(RequestPolicy.readOnly()).build()) {
        assertNothingArrives(runner, apis);
      }
    }
  }

  private static void walkInABareBrowser(Path browser, WebApisSite apis, List<String> expected) {
    var options =
        new BrowserType.LaunchOptions()
            .setExecutablePath(browser)
            // Keeps this browser's services off the network.
            .setArgs(
                List.of(
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
                    "--allow-loopback-in-peer-connection",
                    "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter,DialMediaRouteProvider,HttpsUpgrades"));
    try (Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
      Page page = playwright.chromium().launch(options).newPage();
      page.navigate(apis.origin());
      page.fill("#pw", TOKEN);
      page.click("#go");

      Eventually.holds(() -> assertThat(apis.reached()).containsAll(expected));
    }
  }

  private static void assertNothingArrives(Runner runner, WebApisSite apis) {
    apis.reached().clear();
    RunResult result =
        runner.run(
            Scenario.at(apis.origin())
                .fillSecret(css("#pw"), "password")
                .click(css("#go"))
                .waitFor(text("Walked")),
            QUICK);

    result.orThrow();
    assertThat(apis.reached()).containsExactly("hello");
    assertThat(result.sentSecrets()).map(SentSecret::decision).containsOnly(Write.Decision.REFUSED);
  }
}
