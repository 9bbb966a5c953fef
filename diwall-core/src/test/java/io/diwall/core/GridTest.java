package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RequestPolicy;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Grid;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Runs on a real Selenium Grid with two nodes. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GridTest extends BrowserTest {
  private static Grid grid;
  private static Runner onGrid;

  @BeforeAll
  static void startGrid(@TempDir Path home) throws Exception {
    grid = new Grid(home);
    onGrid = builder().remoteGrid(grid.url()).maxBrowsers(3).build();
  }

  @AfterAll
  static void stopGrid() {
    onGrid.close();
    grid.close();
  }

  @Test
  @Order(1)
  void threeLoginsShareTwoNodesAreMaskedAndLeaveNoSession() {
    Scenario login =
        Scenario.at(
                site.home(
                    PASSWORD_FIELD
                        + "<p class=secret id=echo style='color:#f0f'></p>"
                        + "<script>pw.oninput = () => echo.textContent = pw.value</script>"))
            .fillSecret(css("#pw"), "password");
    ExecutorService threads = Executors.newCachedThreadPool();
    List<CompletableFuture<RunResult>> runs =
        Stream.generate(() -> CompletableFuture.supplyAsync(() -> onGrid.run(login), threads))
            .limit(3)
            .toList();
    threads.shutdown();

    for (CompletableFuture<RunResult> run : runs) {
      RunResult result = run.join().orThrow();
      assertArrived(SECRET);
      assertClean(result.directory(), SECRET);
      assertThat(result.toJson()).contains("navigateur_distant");
      Evidence.assertAbsent(Grid.KEY, Evidence.text(result.directory()));
    }
    Eventually.holds(() -> assertThat(grid.busyNodes()).isEmpty());
  }

  @Test
  @Order(2)
  void aDownloadComesBackFromItsNode() {
    Scenario get =
        Scenario.at(site.home("<a href=data:,Invoice download=a.txt>Get</a>"))
            .download(text("Get"));

    assertThat(onGrid.run(get, QUICK).orThrow().downloads().get(0)).hasContent("Invoice");
  }

  @Test
  @Order(2)
  void aPolicyHoldsBackWritesAndSockets() {
    String url =
        site.home(
            "<button onclick=\"const s = new WebSocket('ws://' + location.host + '/socket');"
                + " s.onerror = () => this.textContent = 'Closed'\">Chat</button>"
                + "<form method=post action=/delete><button>Delete</button></form>");
    RunResult result =
        onGrid.run(
            Scenario.at(url)
                .click(text("Chat"))
                .expectVisible(text("Closed"))
                .click(text("Delete")),
            QUICK.addRequestPolicy(RequestPolicy.readOnly()));

    assertThat(failureOf(result, ErrorCodes.REQUEST_REFUSED).expected()).contains("/delete");
    assertThat(site.requests()).extracting(Site.Request::uri).doesNotContain("/delete", "/socket");
    Eventually.holds(() -> assertThat(grid.busyNodes()).isEmpty());
  }

  @Test
  @Order(3)
  void aWrongKeyOrAnUnencryptedGridIsRefused() {
    try (Runner stranger = builder().remoteGrid(grid.url().replace(Grid.KEY, TOKEN)).build()) {
      RunResult result = stranger.run(Scenario.at(site.home("")), QUICK);

      assertThat(failureOf(result, ErrorCodes.BROWSER_MISSING).found()).contains("401");
      assertThat(result.toJson()).doesNotContain(TOKEN);
    }
    assertThatThrownBy(() -> builder().remoteGrid("http://grid.example"))
        .hasMessageContaining("unencrypted");
  }

  @Test
  @Order(4)
  void closingTheRunnerWakesAQueuedRunAndItsLateSessionIsDeletedOnASecondTry() {
    var granted = new CompletableFuture<String>();
    var deletions = new AtomicInteger();
    site.route(
        "/session", exchange -> Site.reply(exchange, 200, "application/json", granted.join()));
    site.route(
        "/session/late",
        exchange ->
            Site.reply(
                exchange, deletions.incrementAndGet() == 1 ? 503 : 200, "application/json", "{}"));
    Runner queued =
        builder().remoteGrid(site.origin()).maxWaitForBrowser(Duration.ofHours(1)).build();
    var run = CompletableFuture.supplyAsync(() -> queued.run(Scenario.at(site.home("")), QUICK));
    Eventually.holds(() -> assertThat(site.requestsTo("/session")).hasSize(1));

    queued.close();

    failureOf(run.orTimeout(2, TimeUnit.MINUTES).join(), ErrorCodes.BROWSER_LOST);
    granted.complete("{\"value\": {\"sessionId\": \"late\"}}");
    Eventually.holds(() -> assertThat(deletions).hasValue(2));
  }

  @Test
  @Order(5)
  void aFullGridRefusesInTimeIdleSessionsLiveOnAndADeadNodeFailsItsOwnOnly() {
    Scenario page = Scenario.at(site.home("<button>Go</button>"));
    try (Session doomed = onGrid.open(page, QUICK)) {
      Eventually.holds(() -> assertThat(grid.busyNodes()).hasSize(1));
      String node = grid.busyNodes().get(0);
      try (Session spared = onGrid.open(page, QUICK);
          Runner hasty =
              builder()
                  .remoteGrid(grid.url())
                  .maxWaitForBrowser(Duration.ofSeconds(Grid.IDLE_SECONDS + 3))
                  .build()) {
        failureOf(hasty.run(page, QUICK), ErrorCodes.POOL_EXHAUSTED);
        grid.kill(node);

        failureOf(doomed.perform(Action.click(text("Go"))), ErrorCodes.BROWSER_LOST);
        spared.perform(Action.click(text("Go"))).orThrow();
      }
      Eventually.holds(() -> assertThat(grid.busyNodes()).isSubsetOf(node));
    }
  }
}
