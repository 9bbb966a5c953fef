package io.diwall.core.gate;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.RequestPolicy;
import io.diwall.RunOptions;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Write;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each page deletes an order when its button is clicked. It is played first with that permitted,
 * then with it forbidden, and judged by what the site receives.
 */
class RequestCasesTest extends BrowserTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<form method=post action=/orders><input name=id value=7><button>Delete</button></form>",
        "<form method=post action=/orders target=_blank><button>Delete</button></form>",
        "<button onclick=\"fetch('/orders', {method: 'DELETE'})\">Delete</button>",
        "<button onclick=\"navigator.sendBeacon('/orders', 'id=7')\">Delete</button>",
        "<button onclick=\"setTimeout(fetch, 900, '/orders', {method: 'PUT'})\">Delete</button>",
        "<button onclick=\"new WebSocket('/orders')\">Delete</button>",
        "<button onclick=\"new Worker('/worker.js')\">Delete</button>"
      })
  void aWriteIsRecordedAndReadOnlyStopsIt(String page) {
    site.route(
        "/worker.js",
        exchange ->
            Site.reply(exchange, 200, "text/javascript", "fetch('/orders', {method: 'POST'})"));

    try (Session session = click(page, QUICK)) {
      Eventually.holds(() -> assertThat(deletions()).hasSize(1));
      assertListed(session, Write.Decision.ALLOWED);
    }
    try (Session session = click(page, QUICK.addRequestPolicy(RequestPolicy.readOnly()))) {
      assertListed(session, Write.Decision.REFUSED);
    }
    assertThat(deletions()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fetch('/orders', {method: 'POST'})",
        "fetch('/drafts/..%2forders', {method: 'POST'})",
        "fetch('/drafts/onward', {method: 'POST'})",
        "fetch('/orders?id=7&do=delete')"
      })
  void rulesStopItAndLetItsNeighbourPass(String script) throws IOException {
    site.route(
        "/drafts/onward",
        exchange -> {
          exchange.getResponseHeaders().add("Location", "/orders");
          exchange.sendResponseHeaders(307, -1);
        });
    String page =
        "<button onclick=\"navigator.sendBeacon('/drafts/save'); " + script + "\">Delete</button>";
    Path rules =
        Files.writeString(
            folder.resolve("rules.yaml"),
            """
            default: deny
            allow: ["POST SITE/drafts/**"]
            deny: ["* SITE/orders do=delete"]
            """
                .replace("SITE", site.origin()));

    try (Session session = click(page, QUICK)) {
      Eventually.holds(() -> assertThat(deletions()).hasSize(1));
      Eventually.holds(() -> assertThat(site.requestsTo("/drafts/save")).hasSize(1));
      assertThat(session.writes()).map(Write::decision).containsOnly(Write.Decision.ALLOWED);
    }
    try (Session session = click(page, QUICK.addRequestPolicy(Diwall.readRules(rules)))) {
      assertListed(session, Write.Decision.REFUSED);
      Eventually.holds(() -> assertThat(site.requestsTo("/drafts/save")).hasSize(2));
    }
    assertThat(deletions()).hasSize(1);
  }

  /** The step itself fails if its write is refused in time, which GateTest covers. */
  private Session click(String page, RunOptions options) {
    Session session = runner().open(Scenario.at(site.home(page)), options);
    session.perform(Action.click(css("button")));
    return session;
  }

  private List<Site.Request> deletions() {
    return site.requests().stream().filter(request -> request.uri().contains("orders")).toList();
  }

  private static void assertListed(Session session, Write.Decision decision) {
    Eventually.holds(
        () ->
            assertThat(session.writes())
                .filteredOn(write -> write.url().contains("orders"))
                .map(Write::decision)
                .containsExactly(decision));
  }
}
