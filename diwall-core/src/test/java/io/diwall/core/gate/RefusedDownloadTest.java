package io.diwall.core.gate;

import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RequestPolicy.Decision;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The browser tells of a refused download as of one that broke off, and may do so a step later. */
class RefusedDownloadTest extends BrowserTest {
  private static final String LINK = "<a id=save download href=/file>Save</a>";

  /** Only the first request for the file is refused. */
  private Session open(String browser, String html) {
    var refused = new AtomicBoolean();
    return runner(browser)
        .open(
            Scenario.at(site.home(html)),
            QUICK.addRequestPolicy(
                request ->
                    request.url().endsWith("/file") && !refused.getAndSet(true)
                        ? Decision.deny("not yet")
                        : Decision.allow()));
  }

  private Session afterARefusedFetch() {
    Session session = open(SHELL, LINK + "<script>fetch('/file')</script>");
    Eventually.holds(() -> assertThat(session.writes()).isNotEmpty());
    return session;
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void itFailsNoLaterStep(String browser) {
    var go = new CompletableFuture<String>();
    site.route("/go", exchange -> Site.reply(exchange, 200, "text/plain", go.join()));
    try (Session session =
        open(browser, LINK + "<script>fetch('/go').then(() => save.click())</script>")) {
      go.complete("now");
      Eventually.holds(() -> assertThat(session.writes()).isNotEmpty());

      Eventually.holds(
          () ->
              assertThat(effectsOf(session.perform(Action.pause(Duration.ofMillis(50))).orThrow()))
                  .contains("the request gate has refused"));
    } finally {
      go.complete("");
    }
    assertThat(site.requestsTo("/file")).isEmpty();
  }

  @Test
  void aFileThatDoesComeFromARefusedAddressIsSaved() {
    site.route("/file", exchange -> Site.reply(exchange, 200, "text/csv", "a,b"));
    try (Session session = afterARefusedFetch()) {
      StepResult step = session.perform(Action.download(text("Save"))).orThrow();

      assertThat(step.effects().stream().flatMap(effect -> effect.file().stream()))
          .singleElement()
          .satisfies(file -> assertThat(file).hasContent("a,b"));
    }
  }

  @Test
  void aStepThatIsThereForAFileIsNotDoneWithoutOne() {
    site.route(
        "/file",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Type", "application/octet-stream");
          exchange.sendResponseHeaders(200, 1_000_000);
          exchange.getResponseBody().write(new byte[10_000]);
          exchange.getResponseBody().flush();
          exchange.close();
        });
    try (Session session = afterARefusedFetch()) {
      StepResult step = session.perform(Action.download(text("Save")));

      assertThat(failureOf(step, ErrorCodes.DOWNLOAD_FAILED).found()).contains("broke off");
    }
  }
}
