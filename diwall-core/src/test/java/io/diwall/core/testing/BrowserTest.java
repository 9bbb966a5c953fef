package io.diwall.core.testing;

import static io.diwall.Target.css;
import static io.diwall.Target.mark;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Failure;
import io.diwall.Observation;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Gives each test a site of its own, and all of them the same warm browsers and vault. */
@Tag("integration")
public abstract class BrowserTest {
  public static final String SECRET = "Qv7kX2mZ9+w/4&Tn";
  public static final String TOKEN = "Hs5rB8cJ3yLd";
  public static final String SHELL = "chromium-headless-shell";
  public static final String FULL = "chromium";
  public static final String PASSWORD_FIELD =
      "<label>Password <input id=pw name=f1 type=password></label>";

  protected static final WritableVault VAULT = Diwall.inMemoryVault();
  protected static final Path OUTPUT = Path.of("target", "runs").toAbsolutePath();
  protected static final Path UPLOADS = Path.of("src", "test", "resources").toAbsolutePath();

  /** For steps that are meant to fail. */
  protected static final Duration BRIEF = Duration.ofMillis(400);

  /** For tests that look at no capture. */
  protected static final RunOptions QUICK =
      RunOptions.defaults().captures(RunOptions.Captures.NONE).marks(false).tree(false);

  private static final Map<String, Runner> SHARED = new ConcurrentHashMap<>();

  protected final Site site = new Site();

  @BeforeEach
  final void putPasswordInVault() {
    put("password", SECRET);
  }

  @AfterEach
  final void closeSite() {
    site.close();
    VAULT.entries(site.origin()).forEach(VAULT::remove);
  }

  protected final void put(String name, String value) {
    VAULT.put(site.origin(), name, Secret.copyOf(value.toCharArray()));
  }

  protected final String stored(String name) {
    return new String(
        VAULT.read(VaultEntry.of(site.origin(), name)).orElseThrow().insecureReveal());
  }

  protected static RunnerBuilder builder() {
    return Diwall.runner()
        .vault(VAULT)
        .outputDirectory(OUTPUT)
        .allowUploadsFrom(UPLOADS)
        .viewport(1000, 600);
  }

  protected static Runner runner() {
    return runner(SHELL);
  }

  protected static Runner runner(String browser) {
    return SHARED.computeIfAbsent(browser, name -> builder().browser(executable(name)).build());
  }

  /** On Debian both builds are on the path; elsewhere DIWALL_BROWSER stands in for them. */
  public static Path executable(String name) {
    return Stream.concat(
            Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> Path.of(folder, name)),
            Stream.ofNullable(System.getenv("DIWALL_BROWSER")).map(Path::of))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("Install " + name + ": scripts/test does."));
  }

  protected final Session open(String html) {
    return runner().open(site.home(html));
  }

  /** Opens a page for a test that looks at no capture. */
  protected final Session openQuickly(String html) {
    return runner().open(Scenario.at(site.home(html)), QUICK);
  }

  /** What the page itself says of an expression. */
  protected static String script(Session session, String expression) {
    return session.perform(Action.evaluate(expression)).orThrow().value().orElseThrow();
  }

  protected static Target markOf(Observation seen, String name) {
    return mark(
        seen.marks().stream()
            .filter(mark -> mark.name().equals(name))
            .findFirst()
            .orElseThrow(() -> new AssertionError("No mark " + name + " in:\n" + seen.text()))
            .number());
  }

  protected static Failure failureOf(StepResult step, String code) {
    assertThat(step.failure().map(Failure::code)).as(step.toString()).hasValue(code);
    return step.failure().orElseThrow();
  }

  protected static Failure failureOf(RunResult result, String code) {
    assertThat(result.failure().map(Failure::code)).as(result.toString()).hasValue(code);
    return result.failure().orElseThrow();
  }

  /** Takes steps that must all succeed. */
  protected static void perform(Session session, Action... actions) {
    for (Action action : actions) {
      session.perform(action).orThrow();
    }
  }

  /** Takes a step that must fail, without waiting long for it to. */
  protected static Failure failure(Session session, Action action, String code) {
    return failureOf(session.perform(action.timeout(BRIEF)), code);
  }

  /** For a server that is slow on purpose. */
  protected static void pause(long millis) {
    LockSupport.parkNanos(millis * 1_000_000);
  }

  protected static String effectsOf(StepResult step) {
    return step.orThrow().effects().stream()
        .map(effect -> effect.type() + ": " + effect.description())
        .collect(Collectors.joining("\n"));
  }

  protected static String read(Session session, String selector) {
    return session.perform(Action.read(css(selector))).orThrow().value().orElseThrow();
  }

  protected final void assertArrived(String value) {
    Eventually.holds(() -> assertThat(site.typedAt(site.origin())).contains(value));
  }

  /**
   * No file of the run holds the secret, in text or in pixels, and each capture still shows the
   * page.
   */
  protected static void assertClean(Path directory, String secret) {
    Evidence.assertAbsent(secret, Evidence.text(directory));
    assertThat(Evidence.captures(directory))
        .isNotEmpty()
        .allSatisfy(
            png -> {
              assertThat(Evidence.magenta(png)).as("secret's pixels in " + png).isZero();
              assertThat(Evidence.landmark(png))
                  .as("landmark's pixels in " + png)
                  .isGreaterThan(3_000);
            });
  }
}
