package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.ErrorCodes;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Signals;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Friction is reported and decides nothing. */
class SignalsTest extends BrowserTest {
  private String answering(int status, String html) {
    return site.route("/answer", exchange -> Site.reply(exchange, status, "text/html", html));
  }

  @Test
  void aCalmRunIsReadyToAct() {
    Signals signals =
        runner().run(Scenario.at(site.home("<script src=/captcha.js></script>")), QUICK).signals();

    assertThat(signals.readyToAct()).isTrue();
    assertThat(signals.confidence()).isEqualTo(Signals.Confidence.HIGH);
    assertThat(signals.httpStatus()).hasValue(200);
    assertThat(signals.wafBlocks()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "403,<p>No",
    "429,<p>Slow down",
    "200,<title>Just a moment...</title><p>Wait",
    "503,<p>Checking your browser"
  })
  void aFirewallPageIsCountedAndTheRunGoesOn(int status, String html) {
    RunResult result =
        runner().run(Scenario.at(answering(status, html)).read(css("p")), QUICK).orThrow();

    assertThat(result.steps().get(0).value()).isPresent();
    assertThat(result.signals().wafBlocks()).isOne();
    assertThat(result.signals().httpStatus()).hasValue(status);
    assertThat(Evidence.json(result.toJson()).path("etat").toString())
        .contains("\"pret_a_agir\":false", "faible", "firewall");
  }

  @Test
  void anIgnoredFirewallIsStillCounted() {
    try (Runner runner = builder().ignoreWaf().build()) {
      Signals signals = runner.run(Scenario.at(answering(403, "No")), QUICK).signals();

      assertThat(signals.wafBlocks()).isOne();
      assertThat(signals.readyToAct()).isTrue();
      assertThat(signals.confidence()).isEqualTo(Signals.Confidence.MODERATE);
    }
  }

  @Test
  void errorsAndStatusesAreReported() {
    Signals signals =
        runner()
            .run(
                Scenario.at(site.home("<script>console.error('Low stock'); missing()</script>"))
                    .navigate(answering(500, "")),
                QUICK)
            .orThrow()
            .signals();

    assertThat(signals.scriptErrors())
        .singleElement()
        .asString()
        .contains("missing is not defined");
    assertThat(signals.consoleErrors()).contains("Low stock");
    assertThat(signals.httpStatus()).hasValue(200);
    assertThat(signals.lastHttpStatus()).hasValue(500);
    assertThat(signals.confidence()).isEqualTo(Signals.Confidence.MODERATE);
  }

  @Test
  void loginIndicatorsAreRead() {
    Scenario scenario =
        Scenario.at(site.home("<a id=logout>Log out</a><form id=login>Log in</form>"))
            .loggedInWhen(css("#logout"));

    assertThat(runner().run(scenario, QUICK).signals().login()).isEqualTo(Signals.Login.ACTIVE);
    RunResult doubtful = runner().run(scenario.loggedOutWhen(css("#login")), QUICK).orThrow();
    assertThat(doubtful.signals().readyToAct()).isFalse();
    assertThat(doubtful.toJson()).contains("\"auth_status\":\"inactive\"");
  }

  @Test
  void aCapEndsTheStepsAndListsThoseSkipped() {
    Scenario again = Scenario.at(site.home("<a href=/?again>Again</a>")).click(text("Again"));
    try (Runner runner =
        builder().maxPages(1).maxActions(3).actionDelay(Duration.ofMillis(300)).build()) {
      RunResult pages = runner.run(again.read(css("a")).click(text("Again")).read(css("a")), QUICK);
      assertThat(pages.succeeded()).isFalse();
      assertThat(pages.toJson()).contains("\"succes\":false", "plafond_atteint");
      assertThat(pages.signals().capReached()).hasValue("max_pages_par_run");
      assertThat(pages.signals().readyToAct()).isFalse();
      assertThat(pages.skippedSteps()).containsExactly(2, 3);
      assertThat(site.requestsTo("/")).hasSize(2);
      assertThatThrownBy(pages::orThrow).hasMessageContaining("max_pages_par_run");

      RunResult actions =
          runner.run(again.evaluate("Date.now()").evaluate("Date.now()").read(css("a")), QUICK);
      assertThat(actions.signals().capReached()).hasValue("max_actions_par_run");
      List<Long> times =
          actions.steps().stream()
              .flatMap(step -> step.value().stream())
              .map(Long::valueOf)
              .toList();
      assertThat(times.get(1) - times.get(0)).isGreaterThanOrEqualTo(300);
    }
  }

  @Test
  void aResumedLoginStaysGuardedAndItsDriftIsReported(@TempDir Path temp) {
    Path login = temp.resolve("login.json");
    AtomicBoolean valid = new AtomicBoolean(true);
    site.page("/login", "<p>Please log in</p>");
    String account =
        site.route(
            "/account",
            exchange -> {
              boolean known =
                  valid.get() && "in=yes".equals(exchange.getRequestHeaders().getFirst("Cookie"));
              exchange.getResponseHeaders().add("Location", "/login");
              Site.reply(
                  exchange,
                  known ? 200 : 302,
                  "text/html",
                  Site.LANDMARK
                      + "<p>Yours is <b style=color:#f0f>"
                      + SECRET.replace("&", "&amp;"));
            });
    RunResult first =
        runner()
            .run(
                Scenario.at(
                        site.home(PASSWORD_FIELD + "<script>document.cookie = 'in=yes'</script>"))
                    .fillSecret(css("#pw"), "password"),
                QUICK.saveLogin(login))
            .orThrow();
    assertThat(first.signals().warnings())
        .anyMatch(warning -> warning.contains("is not encrypted"));

    RunResult resumed =
        runner().run(Scenario.at(account), RunOptions.defaults().resumeLogin(login)).orThrow();
    assertThat(resumed.tree().orElseThrow()).contains("Yours is <secret_redige>");
    assertThat(resumed.signals().drifted()).isFalse();
    assertClean(resumed.directory(), SECRET);

    valid.set(false);
    RunResult lost = runner().run(Scenario.at(account), QUICK.resumeLogin(login)).orThrow();
    assertThat(lost.signals().drifted()).isTrue();
    assertThat(lost.signals().readyToAct()).isFalse();
    assertThat(Evidence.json(lost.toJson()).at("/derive_session/url_reprise").asText())
        .endsWith("/login");
  }

  @Test
  void aVeryTallPageIsCapturedUpToTheLimitAndFlagged() {
    RunResult result =
        runner().run(Scenario.at(site.home("<p style='margin-top:20000px'>End</p>"))).orThrow();

    assertThat(Evidence.image(result.capture().orElseThrow()).getHeight()).isEqualTo(16_384);
    assertThat(result.signals().warnings()).anyMatch(warning -> warning.contains("16384"));
  }

  @Test
  void aHugeScriptResultIsRefusedByName() {
    RunResult result = runner().run(Scenario.at(site.home("")).evaluate("'x'.repeat(2e6)"), QUICK);

    assertThat(failureOf(result, ErrorCodes.LIMIT_EXCEEDED).message()).contains("1 MB");
  }
}
