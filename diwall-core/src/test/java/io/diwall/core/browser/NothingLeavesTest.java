package io.diwall.core.browser;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Neither the network, a child process nor a debug log gets what it was not given. */
class NothingLeavesTest extends BrowserTest {
  @TempDir Path folder;

  /** A login form is what sets off a browser's autofill, password and search services. */
  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void aRunContactsOnlyTheSiteUnderTest(String browser) throws IOException {
    String url =
        site.home(
            "<form method=post action=/account><input name=email autocomplete=email>"
                + "<input name=street><input name=city>"
                + PASSWORD_FIELD
                + "<button>Log in</button></form>");
    site.page("/account", "<html lang=de><textarea>Willkomen zurük</textarea>");
    try (var proxy = new RecordingProxy(site.origin());
        Runner runner = builder().browser(executable(browser)).proxy(proxy.url()).build()) {
      runner
          .run(
              Scenario.at(url)
                  .fill(css("[name=email]"), "someone@shop.example")
                  .fillSecret(css("#pw"), "password")
                  .click(css("button"))
                  .pause(Duration.ofSeconds(1)))
          .orThrow();

      assertThat(site.requestsTo("/account").get(0).body()).contains(SECRET.substring(0, 9));
      assertThat(proxy.asked())
          .contains(url, site.origin() + "/account")
          .allMatch(target -> target.startsWith(site.origin() + "/"));
    }
  }

  @ParameterizedTest
  @CsvSource({SHELL + ", pw:*", FULL + ", 'pw:api,pw:protocol,pw:browser'"})
  void noChildProcessAndNoDebugLogGetsASecret(String browser, String debug) throws IOException {
    // Chromium overwrites its own environment, so a script notes it on the way in.
    Path noted = folder.resolve("environment");
    Path wrapper =
        Wrapper.in(folder, "env > '%s'; exec '%s' \"$@\"".formatted(noted, executable(browser)));
    var environment =
        Map.of(
            "DIWALL_BROWSER",
            wrapper.toString(),
            "DEBUG",
            debug,
            "DEBUG_FILE",
            folder.resolve("debug.log").toString(),
            "PWDEBUG",
            "1",
            "ANTHROPIC_API_KEY",
            TOKEN,
            "ANY_OTHER_NAME",
            SECRET);
    try (var host = new Host(folder, List.of(), environment)) {
      var seen = new StringBuilder(host.logIn(site.home(PASSWORD_FIELD)));
      assertArrived(SECRET);
      assertThat(Children.read(host.process.toHandle(), "environ")).contains(SECRET, TOKEN);

      for (ProcessHandle child : host.descendants()) {
        seen.append(Children.arguments(child)).append(Children.read(child, "environ"));
      }
      seen.append(Files.readString(noted)).append(host.exit());

      assertThat(seen).contains("Order 4821", "run-driver", "--type=renderer", "PW_LANG_NAME=");
      Evidence.assertAbsent(SECRET, seen.toString());
      Evidence.assertAbsent(TOKEN, seen.toString());
      assertThat(folder.resolve("debug.log")).doesNotExist();
    }
  }

  @Test
  void channelLoggingStartsNoBrowser() throws IOException {
    try (var host = new Host(folder, List.of(), Map.of("DEBUG", "app,pw:channel"))) {
      String printed = host.logIn(site.home(PASSWORD_FIELD));

      assertThat(printed).contains(ErrorCodes.UNSAFE_DEBUG, "Unset DEBUG");
      assertThat(host.descendants()).isEmpty();
      assertThat(site.requests()).isEmpty();
      Evidence.assertAbsent(SECRET, printed + host.exit());
    }
  }
}
