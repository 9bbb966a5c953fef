package io.diwall.core;

import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Effect;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import java.io.OutputStream;
import java.time.Duration;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages that never come to rest hold no call beyond its deadline. */
class HangsTest extends BrowserTest {
  @Test
  void endlessTrafficHoldsUpNeitherLoadingNorClicking() {
    site.route(
        "/events",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().flush();
          site.stall();
        });
    try (Session session =
        open(
            "<button onclick=\"setInterval(() => fetch('/poll'), 200)\">Poll</button><script>new"
                + " EventSource('/events')</script>")) {
      perform(
          session,
          Action.waitForNetworkIdle(),
          Action.click(text("Poll")),
          Action.pause(Duration.ofMillis(300)));

      assertThat(failure(session, Action.waitForNetworkIdle(), ErrorCodes.TIMEOUT).found())
          .contains("network busy");
      assertThat(session.observe().text()).contains("Poll");
    }
  }

  @Test
  void anAnswerThatThePageNeverReadsIsOverOnceItHasArrived() {
    site.route(
        "/save",
        exchange -> {
          exchange.getResponseHeaders().add("Cache-Control", "no-store");
          Site.reply(exchange, 200, "application/json", "{}");
        });
    // The page keeps the answer, since collecting it would end the request.
    try (Session session =
        openQuickly(
            "<button onclick=\"window.kept = fetch('/save', {method: 'POST'})\">Save</button>")) {
      perform(session, Action.click(text("Save")), Action.waitForNetworkIdle());

      assertThat(site.requestsTo("/save")).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAnswerThatGivesThePageMoreThanItsStatedLengthIsNotOver(boolean compressed) {
    site.route(
        "/report",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "text/csv");
          exchange
              .getResponseHeaders()
              .add(
                  compressed ? "Content-Encoding" : "Content-Length", compressed ? "gzip" : "1000");
          exchange.sendResponseHeaders(200, compressed ? 1_000 : 0);
          OutputStream body = exchange.getResponseBody();
          OutputStream out = compressed ? new GZIPOutputStream(body, true) : body;
          out.write(new byte[5_000]);
          out.flush();
          site.stall();
        });
    try (Session session =
        openQuickly(
            "<button onclick=\"fetch('/report').then(answer => answer.text())\">Load</button>")) {
      perform(session, Action.click(text("Load")));

      failureOf(
          session.perform(Action.waitForNetworkIdle().timeout(Duration.ofMillis(1_500))),
          ErrorCodes.TIMEOUT);
    }
  }

  @Test
  void aFrameThatNeverLoadsLeavesTheRestUsable() {
    site.route("/stuck", exchange -> site.stall());
    site.page("/menu", "<button onclick=fetch('/clicked')>Menu</button>");
    String frameset =
        site.route(
            "/frames",
            exchange ->
                Site.reply(
                    exchange,
                    200,
                    "text/html",
                    "<frameset cols=*,*><frame src=/menu><frame src=/stuck></frameset>"));
    try (Session session = open("")) {
      assertThat(
              effectsOf(session.perform(Action.navigate(frameset).timeout(Duration.ofSeconds(3)))))
          .contains("still loading");

      perform(session, Action.click(markOf(session.observe(), "Menu")));
      Eventually.holds(() -> assertThat(site.requestsTo("/clicked")).hasSize(1));
    }
  }

  @Test
  void dialogsDuringLoadingAreAnsweredAndReported() {
    site.page(
        "/asks",
        "<script>alert('Welcome'); document.write('<p>Said ' + confirm('Stay?'))</script>");

    RunResult result =
        runner()
            .run(
                Scenario.at(site.origin() + "/asks")
                    .navigate(site.origin() + "/asks?again")
                    .expectVisible(text("Said false")),
                QUICK)
            .orThrow();

    assertThat(effectsOf(result.steps().get(0)))
        .contains("alert dialog \"Welcome\"", "confirm dialog \"Stay?\" was dismissed");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) {}",
        "new Promise(() => {})",
        "/^(a+)+$/.test('a'.repeat(99) + 'b')"
      })
  void aScriptThatNeverEndsMeetsItsDeadline(String script) {
    try (Session session = open("")) {
      failure(session, Action.evaluate(script), ErrorCodes.TIMEOUT);

      assertThat(session.observe().text()).contains("Order 4821");
    }
  }

  @Test
  void aPatternThatNeverEndsMeetsItsDeadline() {
    try (Session session = open("")) {
      failure(
          session,
          Action.evaluate("'ab '.repeat(60) + '!'").expectingMatch("^((.*)\\2?\\s?){30}$x"),
          ErrorCodes.TIMEOUT);
    }
  }

  @Test
  void aPageThatLoopsOnAClickIsStopped() {
    try (Session session = open("<button onclick='while (true) {}'>Spin</button>")) {
      StepResult step = session.perform(Action.click(text("Spin")).timeout(BRIEF));

      failureOf(step, ErrorCodes.TIMEOUT);
      assertThat(step.effects())
          .extracting(Effect::description)
          .contains("the script that held the page was stopped");
      assertThat(session.observe().text()).contains("Spin");
    }
  }

  @Test
  void aServerThatNeverAnswersMeetsTheDeadline() {
    String silent = site.route("/silent", exchange -> site.stall());
    try (Session session = open("")) {
      failure(session, Action.navigate(silent), ErrorCodes.TIMEOUT);

      assertThat(session.observe().text()).contains("Order 4821");
      assertThat(site.requestsTo("/silent")).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void aPdfInANewTabStrandsNoOne(String browser) {
    site.route(
        "/manual.pdf",
        exchange ->
            Site.reply(
                exchange,
                200,
                "application/pdf",
                "%PDF-1.1\n"
                    + "1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0"
                    + " R]/Count 1>>endobj 3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99"
                    + " 99]>>endobj trailer<</Root 1 0 R>>"));
    try (Session session =
        runner(browser).open(site.home("<a href=/manual.pdf target=_blank>Manual</a>"))) {
      assertThat(effectsOf(session.perform(Action.click(text("Manual")))))
          .containsAnyOf("new_tab", "download");
      assertThat(session.observe().text()).contains("Address:");

      perform(session, Action.switchTab(1), Action.expectVisible(text("Manual")));
    }
  }
}
