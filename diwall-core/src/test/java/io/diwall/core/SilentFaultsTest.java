package io.diwall.core;

import static io.diwall.Target.css;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.core.config.Environment;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary mistakes, which must not end in a wrong result without a word. */
class SilentFaultsTest extends BrowserTest {
  @TempDir Path folder;

  @Test
  void anUndeclaredParameterIsReported() {
    RunResult result =
        runner()
            .run(
                Scenario.at(site.home("<input>"))
                    .parameter("user", "ada")
                    .fill(css("input"), "{{usr}}"),
                QUICK)
            .orThrow();

    assertThat(result.signals().warnings())
        .anyMatch(
            warning ->
                warning.contains("{{usr}} is no declared parameter")
                    && warning.endsWith("Did you mean {{user}}?"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"navigation\": {\"max_action_par_run\": 3}}",
        "{\"max_actions_par_run\": 3, \"_note\": \"\", \"ntfy.url\": \"\"}"
      })
  void aMistypedOrMisplacedConfigurationKeyIsReported(String json) throws IOException {
    Path file = Files.writeString(folder.resolve("diwall.conf"), json);

    assertThat(new Environment(Map.of("DIWALL_CONF", file.toString())).unknownKeys())
        .singleElement()
        .asString()
        .endsWith("Did you mean \"navigation.max_actions_par_run\"?");
  }

  @Test
  void aHugeSavedLoginIsRefusedInASmallHeap() throws IOException {
    Path login =
        Files.writeString(
            folder.resolve("login.json"), "{\"url\": \"" + "x".repeat(50 << 20) + "\"}");

    Process small =
        new ProcessBuilder(Jvm.command(Resume.class, List.of("-Xmx256m"), login, folder))
            .redirectErrorStream(true)
            .start();

    assertThat(Jvm.output(small)).contains(ErrorCodes.LIMIT_EXCEEDED, "MB, the limit");
  }

  @Test
  void aSecondLoginWithinOnePeriodWaitsForTheNextCode() {
    put("totp", "otpauth://totp/Shop?secret=JBSWY3DPEHPK3PXP&period=4");
    Action code = Action.fillTotp(css("input")).timeout(Duration.ofSeconds(1));

    RunResult result =
        runner()
            .run(Scenario.at(site.home("<input>")).then(code).then(code).then(code), QUICK)
            .orThrow();

    Eventually.holds(
        () -> assertThat(site.typedAt(site.origin())).hasSize(3).doesNotHaveDuplicates());
    assertThat(result.steps().stream().map(BrowserTest::effectsOf))
        .anyMatch(effects -> effects.contains("was used already"));
  }

  @Test
  void aCdpAddressKeepsItsUserAndPasswordForDiscoveryAndTheSocket() {
    String host = site.origin().replace("http://", "");
    site.route(
        "/json/version",
        exchange ->
            Site.reply(
                exchange,
                200,
                "application/json",
                "{\"webSocketDebuggerUrl\": \"ws://" + host + "/socket\"}"));

    try (Runner remote = builder().remoteCdp("http://ada:p%40ss@" + host).build()) {
      assertThat(remote.run(Scenario.at(site.origin()), QUICK).toJson())
          .contains(ErrorCodes.BROWSER_MISSING)
          .doesNotContain("p%40ss");
    }

    String basic = "Basic " + Base64.getEncoder().encodeToString("ada:p@ss".getBytes(UTF_8));
    assertThat(site.requests())
        .extracting(request -> request.uri() + " " + request.headers().get("Authorization"))
        .containsExactly("/json/version [" + basic + "]", "/socket [" + basic + "]");
  }

  @Test
  void playwrightsCacheIsFoundUnderTheXdgFolder() throws IOException {
    Path cached =
        Files.createDirectories(folder.resolve("ms-playwright/shell-1")).resolve("headless_shell");
    Files.writeString(cached, "#!/bin/sh\nexit 1\n");
    Files.setPosixFilePermissions(cached, PosixFilePermissions.fromString("rwx------"));
    Path login =
        Files.writeString(
            folder.resolve("login.json"),
            "{\"url\": \"" + site.origin() + "\", \"storage_state\": {}}");
    var process =
        new ProcessBuilder(Jvm.command(Resume.class, List.of(), login, folder))
            .redirectErrorStream(true);
    process
        .environment()
        .putAll(Map.of("XDG_CACHE_HOME", folder.toString(), "PATH", "", "DIWALL_BROWSER", ""));

    assertThat(Jvm.output(process.start())).contains(cached + " to start");
  }

  /** Resumes a login, and prints how that failed. */
  static final class Resume {
    private Resume() {}

    public static void main(String[] args) {
      try (Runner runner = Diwall.runner().outputDirectory(Path.of(args[1])).build()) {
        Failure failure =
            runner
                .run(Scenario.atSavedLogin(), RunOptions.defaults().resumeLogin(Path.of(args[0])))
                .failure()
                .orElseThrow();
        System.out.println(failure.code() + " " + failure.message());
      }
    }
  }
}
