package io.diwall.core.junit;

import static io.diwall.Target.mark;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.diwall.Action;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.testing.Eventually;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.opentest4j.AssertionFailedError;

/** Runs a user's test class in a JUnit of its own, in parallel, and looks at what it reports. */
@Tag("integration")
class DiwallExtensionTest {
  private static final List<String> events = new CopyOnWriteArrayList<>();
  private static final Map<String, Throwable> failures = new ConcurrentHashMap<>();
  private static final AtomicInteger logins = new AtomicInteger();
  @TempDir static Path folder;
  private static TestExecutionSummary summary;
  private static volatile boolean launched;
  private static volatile String url;
  private static volatile Runner lent;

  @BeforeAll
  static void runTheSample() throws IOException {
    Path scenarios = Files.createDirectory(folder.resolve("scenarios"));
    String scenario =
        "{\"url\": \"http://localhost\", \"actions\": [{\"type\": \"evaluer\", \"script\":"
            + " \"document.title\", \"attendu\": \"%s\"}]}";
    Files.writeString(scenarios.resolve("good.json"), scenario.formatted("Shop"));
    Files.writeString(scenarios.resolve("wrong.json"), scenario.formatted("Bank"));
    Files.writeString(scenarios.resolve("broken.yaml"), "actions: [");
    Files.writeString(scenarios.resolve("_part.json"), "{}");
    var listener = new SummaryGeneratingListener();
    launched = true;
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(Sample.class))
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "true")
                .configurationParameter(
                    "junit.jupiter.execution.parallel.mode.default", "concurrent")
                .configurationParameter("junit.jupiter.execution.parallel.config.strategy", "fixed")
                .configurationParameter(
                    "junit.jupiter.execution.parallel.config.fixed.parallelism", "3")
                .build(),
            listener);
    launched = false;
    summary = listener.getSummary();
    summary
        .getFailures()
        .forEach(
            f ->
                failures.put(
                    f.getTestIdentifier().getDisplayName().replaceFirst("\\(.*", ""),
                    f.getException()));
  }

  @Test
  void parallelTestsShareOneRunnerAndNoCookies() {
    assertThat(failures)
        .containsOnlyKeys(
            "failedStep",
            "failedRun",
            "failedAfterwards",
            "wrong.json",
            "broken.yaml",
            "forgottenStep",
            "forgottenRun",
            "plainAssertion",
            "unknownRole",
            "maskedText");
    assertThat(summary.getTestsSucceededCount()).isEqualTo(11);
  }

  @Test
  void theSetupLivesOnceAndTheRunnerEndsWithTheTests() {
    assertThat(events).containsExactly("configured", "closed");
    assertThatThrownBy(() -> lent.run(Scenario.at(url))).isInstanceOf(IllegalStateException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "failedStep",
        "failedRun",
        "failedAfterwards",
        "wrong.json",
        "forgottenStep",
        "forgottenRun"
      })
  void aFailureIsAnAssertionWithItsEvidence(String test) {
    assertThat(failures.get(test)).isInstanceOf(AssertionFailedError.class);
    var error = (AssertionFailedError) failures.get(test);

    assertThat(error.getExpected().getStringRepresentation()).contains("Bank");
    assertThat(error.getActual().getStringRepresentation()).contains("Shop");
    assertThat(error.getMessage()).contains("step 1");
    assertThat(
            Pattern.compile("(?:Capture|Report): +(.+)")
                .matcher(error.getMessage())
                .results()
                .map(path -> Path.of(path.group(1))))
        .hasSize(2)
        .allMatch(Files::isRegularFile);
  }

  @Test
  void aPlainAssertionPointsToAReportThatBearsTheTestsName() throws IOException {
    var error = (AssertionFailedError) failures.get("plainAssertion");

    assertThat(error.getExpected().getStringRepresentation()).isEqualTo("Bank");
    assertThat(Files.readString(Path.of(error.getMessage().replaceFirst("(?s).*Report: +", ""))))
        .contains("Sample › plainAssertion(Session)");
  }

  @Test
  void anAbsenceThatCannotBeKnownFailsTheTest() {
    assertThat(failures.get("unknownRole")).hasMessageContaining("Did you mean \"button\"?");
    assertThat(failures.get("maskedText")).hasMessageContaining("cannot be judged");
  }

  @Test
  void aReusedLoginIsPlayedOnce() {
    assertThat(logins).hasValue(1);
  }

  @Test
  void aFolderWithoutScenariosIsAnErrorAndNotAnEmptySuccess() {
    assertThatThrownBy(() -> ScenarioTests.in(folder.resolve("typo"), lent))
        .hasMessageContaining("typo");
  }

  static boolean launched() {
    return launched;
  }

  static final class Shop implements DiwallTest.Setup, AutoCloseable {
    private final HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Shop() throws IOException {
      server.createContext(
          "/",
          exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, 0);
            try (var out = exchange.getResponseBody()) {
              out.write(
                  "<title>Shop</title><p></p><script>setTimeout(() => document.querySelector('p').append('Late'), 400)</script>"
                      .getBytes(UTF_8));
            }
          });
      server.start();
    }

    @Override
    public void configure(RunnerBuilder runner) {
      url = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
      events.add("configured");
      runner.outputDirectory(folder.resolve("runs")).maxBrowsers(6);
    }

    @Override
    public Scenario start() {
      return Scenario.at(url);
    }

    @Override
    public void close() {
      events.add("closed");
      server.stop(0);
    }
  }

  static final class SharedLogin implements DiwallTest.Setup {
    @Override
    public void configure(RunnerBuilder runner) {
      runner
          .outputDirectory(folder.resolve("runs"))
          .maxBrowsers(2)
          .baseUrl(
              () -> {
                Eventually.holds(() -> assertThat(url).isNotNull());
                return url;
              })
          .addHook(
              request -> {
                logins.addAndGet(
                    request
                            .action()
                            .script()
                            .filter(script -> script.contains("user=ada"))
                            .isPresent()
                        ? 1
                        : 0);
                return Optional.empty();
              });
    }

    @Override
    public Scenario start() {
      return Scenario.at("/login").evaluate("document.cookie = 'user=ada'");
    }

    @Override
    public boolean reusesLogin() {
      return true;
    }
  }

  @DiwallTest(Shop.class)
  @EnabledIf("io.diwall.core.junit.DiwallExtensionTest#launched")
  static class Sample {
    private static final Action WRONG = Action.expectTitle("Bank").timeout(Duration.ofMillis(300));

    @RepeatedTest(4)
    void startsWithoutCookies(Session session, Session other) {
      other.perform(Action.evaluate("document.cookie = 'other=1'")).orThrow();
      assertThat(session.perform(Action.evaluate("document.cookie.length")).value()).contains("0");
      session.perform(Action.evaluate("document.cookie = 'a=b'")).orThrow();
    }

    @Test
    void cannotCloseTheSharedRunner(Runner runner) {
      lent = runner;
      runner.close();
      runner.run(Scenario.at(url).expectVisible(text("Late"))).orThrow();
    }

    @Test
    void failedStep(Session session) {
      StepResult first = session.perform(WRONG);
      session.perform(Action.click(mark(99)));
      first.orThrow();
    }

    @Test
    void forgottenStep(Session session) {
      session.perform(WRONG);
    }

    @Test
    void forgottenRun(Runner runner) {
      runner.run(Scenario.at(url).then(WRONG));
    }

    @Test
    void expectedFailure(Session session) {
      assertThat(session.perform(WRONG).succeeded()).isFalse();
    }

    @Test
    void plainAssertion(Session session) {
      org.junit.jupiter.api.Assertions.assertEquals("Bank", session.observe().title());
    }

    @Test
    void unknownRole(Session session) {
      session.perform(Action.expectHidden(role("buton", "Go"))).orThrow();
    }

    @Test
    void maskedText(Session session) {
      session.perform(Action.evaluate("document.body.append('API key: Hs5rB8cJ3yLd')")).orThrow();
      session.perform(Action.expectHidden(text("Hs5rB8cJ3yLd"))).orThrow();
    }

    @Nested
    @DiwallTest(SharedLogin.class)
    class LoggedIn {
      @RepeatedTest(2)
      @DiwallTest(url = "/me")
      void aMethodsPageFollowsTheLoginInAContextOfItsOwn(Session session) {
        assertThat(session.observe().url()).isEqualTo(url + "me");
        assertThat(session.perform(Action.evaluate("document.cookie")).value())
            .contains("user=ada");
        session.perform(Action.evaluate("document.cookie = 'mine=1'")).orThrow();
      }

      @Test
      @DiwallTest(url = "/me", anonymous = true)
      void anAnonymousSessionHasNoLogin(Session session) {
        assertThat(session.perform(Action.evaluate("document.cookie")).value()).contains("");
      }
    }

    @Test
    void failedRun(Runner runner) {
      runner.run(Scenario.at(url).then(WRONG)).orThrow();
    }

    @TestFactory
    Stream<DynamicTest> files(Runner runner) {
      return ScenarioTests.in(
          folder.resolve("scenarios"), runner, scenario -> scenario.startingAt(url));
    }

    @Nested
    class Tidying {
      @Test
      void failedAfterwards(Session session) {
        assertThat(session.observe().title()).isEqualTo("Shop");
      }

      @AfterEach
      void logOut(Session session) {
        session.perform(WRONG).orThrow();
      }
    }

    @Nested
    class Inner {
      @Test
      void inheritsTheSetup(Session session) {
        assertThat(session.observe().title()).isEqualTo("Shop");
      }
    }
  }
}
