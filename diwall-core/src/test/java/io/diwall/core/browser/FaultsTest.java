package io.diwall.core.browser;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.JournalEntry;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each fault strikes while a payment is on its way to the server. One runner with room for one
 * browser meets them all in turn, so a place or a process that is not given back shows.
 */
@Timeout(90)
@ParameterizedClass
@ValueSource(strings = {BrowserTest.SHELL, BrowserTest.FULL})
class FaultsTest extends BrowserTest {
  /** For faults that only a deadline can reveal. */
  private static final Duration SHORT = Duration.ofSeconds(2);

  /** Longer than a test may take: the others must be noticed without waiting for it. */
  private static final Duration LONG = Duration.ofMinutes(10);

  private static Children children;
  private static List<ProcessHandle> seen;
  private static Runner runner;
  private static Path journal;

  @Parameter String browser;

  @BeforeParameterizedClassInvocation
  static void start(String browser, @TempDir Path folder) {
    children = new Children();
    seen = new ArrayList<>();
    journal = folder.resolve("operations.jsonl");
    runner =
        builder()
            .browser(executable(browser))
            .outputDirectory(folder)
            .timeout(LONG)
            .maxBrowsers(1)
            .maxWaitForBrowser(Duration.ZERO)
            .build();
  }

  @AfterParameterizedClassInvocation
  static void noProcessOutlivesTheRunner() {
    seen.addAll(children.all());
    runner.close();
    assertThat(seen).noneMatch(Children::isRunning);
  }

  @Test
  void theBrowserIsKilled() {
    strike(ErrorCodes.BROWSER_LOST, LONG, children::browsers, FaultsTest::kill);
  }

  @Test
  void theDriverIsKilled() {
    strike(ErrorCodes.BROWSER_LOST, LONG, children::drivers, FaultsTest::kill);
  }

  @Test
  void theDriverIsSuspended() {
    strike(ErrorCodes.BROWSER_LOST, SHORT, children::drivers, Children::suspend);
  }

  @Test
  void theTabCrashes() {
    strike(ErrorCodes.TAB_LOST, LONG, children::renderers, FaultsTest::kill);
  }

  @Test
  void thePageLoopsForEver() {
    String url =
        checkout(
            "onsubmit=\"const call = new XMLHttpRequest(); call.open('POST', '/pay', false);"
                + " call.send(); for (;;);\"",
            exchange -> exchange.sendResponseHeaders(204, -1));

    RunResult result = pay(url, SHORT);

    assertThat(result.toJson()).contains("the script that held the page was stopped");
    assertOnRecord(result, ErrorCodes.TIMEOUT);
  }

  @Test
  void theConnectionDropsMidResponse() {
    String url =
        checkout(
            "",
            exchange -> {
              exchange.getResponseHeaders().add("Content-Type", "text/html");
              exchange.sendResponseHeaders(200, 100_000);
              exchange.getResponseBody().write("<p>Thank you".repeat(200).getBytes(UTF_8));
              exchange.getResponseBody().flush();
              throw new IllegalStateException("This makes the server hang up.");
            });

    assertOnRecord(pay(url, LONG), ErrorCodes.NAVIGATION_FAILED);
  }

  @Test
  void aRequestThatTheBrowserMayHaveRepeatedIsOwnedUpTo() {
    String url = checkout("", exchange -> exchange.close());

    assertThat(failureOf(pay(url, LONG), ErrorCodes.NAVIGATION_FAILED).message())
        .contains("more than once")
        .doesNotContain("Nothing was retried");
  }

  @Test
  void theCallingThreadIsInterrupted() {
    Thread caller = Thread.currentThread();

    RunResult result = pay(checkout("", stallingAfter(caller::interrupt)), LONG);

    assertThat(Thread.interrupted()).as("the flag is kept").isTrue();
    assertOnRecord(result, ErrorCodes.INTERRUPTED);
  }

  @Test
  void aSessionGoesOnAfterACrashButNotWithoutItsBrowser() {
    String url = site.home("<button>Next</button>");
    Path folder;
    try (Session session = runner.open(url)) {
      folder = session.directory();
      children.renderers().forEach(FaultsTest::kill);
      failureOf(session.perform(Action.click(css("button"))), ErrorCodes.TAB_LOST);
      session.perform(Action.navigate(url)).orThrow();

      assertThat(session.observe().text()).contains("Order 4821");

      seen.addAll(children.all());
      children.browsers().forEach(FaultsTest::kill);
      failureOf(session.perform(Action.click(css("button"))), ErrorCodes.BROWSER_LOST);
      assertThatThrownBy(session::observe)
          .isInstanceOfSatisfying(
              DiwallException.class, e -> assertThat(e.code()).isEqualTo(ErrorCodes.BROWSER_LOST));
    }
    JournalEntry entry = lastEntry();
    assertThat(entry.directory()).hasValue(folder);
    assertThat(entry.error()).hasValue(ErrorCodes.BROWSER_LOST);
    assertThat(entry.actions()).hasSize(3);
  }

  @Test
  void aFrozenRendererThatLostItsParentEndsWithTheBrowser() {
    var frozen = new ArrayList<ProcessHandle>();
    try {
      try (Session session = runner.open(site.home("<button>Next</button>"))) {
        frozen.addAll(children.renderers());
        frozen.forEach(Children::suspend);
        List<ProcessHandle> parents =
            frozen.stream().flatMap(renderer -> renderer.parent().stream()).toList();
        children.browsers().forEach(FaultsTest::kill);
        parents.forEach(FaultsTest::kill);
        Children.assertEnd(parents);

        failureOf(session.perform(Action.click(css("button"))), ErrorCodes.BROWSER_LOST);
      }

      assertThat(frozen).isNotEmpty().noneMatch(Children::isRunning);
    } finally {
      frozen.forEach(FaultsTest::kill);
    }
  }

  private void strike(
      String code,
      Duration timeout,
      Supplier<List<ProcessHandle>> victims,
      Consumer<ProcessHandle> blow) {
    var before = new ArrayList<ProcessHandle>();
    HttpHandler handler =
        stallingAfter(
            () -> {
              before.addAll(children.all());
              victims.get().forEach(blow);
            });

    RunResult result = pay(checkout("", handler), timeout);

    seen.addAll(before);
    assertThat(before).isNotEmpty();
    if (code.equals(ErrorCodes.BROWSER_LOST)) {
      assertThat(before).noneMatch(Children::isRunning);
    }
    assertOnRecord(result, code);
  }

  private HttpHandler stallingAfter(Runnable fault) {
    return exchange -> {
      fault.run();
      site.stall();
    };
  }

  private String checkout(String formAttributes, HttpHandler payment) {
    site.route("/pay", payment);
    return site.home(
        "<form method=post action=/pay %s>%s<button id=pay>Pay</button></form>"
            .formatted(formAttributes, PASSWORD_FIELD));
  }

  private RunResult pay(String url, Duration timeout) {
    return runner.run(
        Scenario.at(url)
            .fillSecret(css("#pw"), "password")
            .then(Action.click(css("#pay")).timeout(timeout))
            .navigate(site.origin() + "/never"));
  }

  private void assertOnRecord(RunResult result, String code) {
    assertThat(failureOf(result, code).step()).as(result.steps()::toString).hasValue(1);
    JournalEntry entry = lastEntry();
    assertThat(entry.operationId()).isEqualTo(result.operationId());
    assertThat(entry.error()).hasValue(code);
    assertThat(entry.wrote()).isTrue();
    assertThat(entry.actions()).hasSize(2).last().asString().contains("#pay");
    assertThat(result.report()).isRegularFile();
    Evidence.assertAbsent(SECRET, result.toJson() + Evidence.text(result.directory()));

    runner.run(Scenario.at(site.home("")).expectVisible(text("Order")), QUICK).orThrow();

    assertThat(site.requestsTo("/pay")).as("nothing is retried").hasSize(1);
    assertThat(site.requestsTo("/never")).isEmpty();
  }

  private JournalEntry lastEntry() {
    try (var entries = Diwall.journal(journal).entries()) {
      return entries.reduce((earlier, later) -> later).orElseThrow();
    }
  }

  private static void kill(ProcessHandle process) {
    process.destroyForcibly();
  }
}
