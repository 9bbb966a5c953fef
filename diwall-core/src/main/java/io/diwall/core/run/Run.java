package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.RunListener;
import io.diwall.RunOptions;
import io.diwall.Scenario;
import io.diwall.Signals;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.core.act.Frictions;
import io.diwall.core.act.Locator;
import io.diwall.core.act.RunFiles;
import io.diwall.core.act.Stage;
import io.diwall.core.browser.BrowserPool;
import io.diwall.core.browser.BrowserProcess;
import io.diwall.core.browser.Browsing;
import io.diwall.core.browser.ContextPlan;
import io.diwall.core.browser.Tab;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.journal.RunArchive;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.secrets.Cleaner;
import io.diwall.core.secrets.Guards;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.Deadline;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of one browser context: its record, its guards, its browser and its steps. */
final class Run {
  private static final Logger LOG = LoggerFactory.getLogger(Run.class);

  /** Where a resumed login was sent and where it arrived, cleaned. */
  record Drift(String asked, String reached) {}

  final Settings settings;
  final RunOptions options;
  final ScenarioSpec scenario;
  final Frictions frictions = new Frictions();
  final Guards guards;
  final RunRecord record;
  final Export export = new Export();
  final List<StepResult> steps = new ArrayList<>();
  final String profile = Environment.current().profile();
  final long started = System.nanoTime();

  Signals.Login login = Signals.Login.UNKNOWN;
  Optional<String> cap = Optional.empty();
  List<Integer> skipped = List.of();
  @Nullable Target loggedIn;
  @Nullable Target loggedOut;
  @Nullable String startUrl;
  @Nullable Drift drift;
  @Nullable Path savedLogin;
  boolean savedLoginEncrypted;

  private final BrowserPool pool;
  private @Nullable BrowserProcess browser;
  private @Nullable Stage stage;

  Run(
      Settings settings,
      BrowserPool pool,
      RunArchive archive,
      Scenario scenario,
      RunOptions options) {
    this.settings = settings;
    this.pool = pool;
    this.options = options;
    this.scenario = Specs.of(scenario);
    this.startUrl = this.scenario.url();
    this.guards = Guards.create(settings, frictions::warn);
    Cleaner cleaner = guards.cleaner();
    ScenarioSpec.Header header = this.scenario.header();
    String url =
        Optional.ofNullable(startUrl)
            .map(template -> Parameters.preview(template, this.scenario.parameters()))
            .map(cleaner::url)
            .orElse("");
    this.record =
        archive.begin(
            options.tool(),
            url,
            header.intention() == null ? null : cleaner.text(header.intention()),
            header.source(),
            this.scenario.inclusions(),
            relaxedGuards());
    relaxedGuards().forEach(guard -> frictions.warn("A guarantee is relaxed: " + guard + "."));
    LOG.debug("Run {} started", record.operationId());
    tell(listener -> listener.runStarted(record.operationId(), record.directory()));
  }

  List<String> relaxedGuards() {
    var relaxed = new ArrayList<String>();
    if (!settings.valueFilter) {
      relaxed.add("insecureDisableValueFilter");
    }
    if (settings.ignoreTlsErrors) {
      relaxed.add("insecureIgnoreTlsErrors");
    }
    settings.exemptFields.forEach(field -> relaxed.add("insecureExemptField(" + field + ")"));
    return relaxed;
  }

  /** Borrows a browser and opens a context in it. */
  Stage openBrowser(ContextPlan plan) {
    if (settings.vault != null) {
      settings.vault.warnings().forEach(frictions::warn);
    }
    if (settings.remote != null) {
      frictions.warn(
          "The browser is remote: pages and typed secrets travel to " + settings.remote + ".");
    }
    browser = pool.borrow();
    browser.warnings().forEach(frictions::warn);
    stage =
        new Stage(
            settings,
            new Browsing(browser, settings, plan),
            guards,
            frictions,
            new RunFiles(record.directory()));
    stage.browsing.open();
    return stage;
  }

  Stage stage() {
    return requireNonNull(stage);
  }

  Optional<Stage> stageIfAny() {
    return Optional.ofNullable(stage);
  }

  /** An active login cancels drift: the site merely prefers another page. */
  Optional<Drift> drift() {
    return Optional.ofNullable(login == Signals.Login.ACTIVE ? null : drift);
  }

  /** Runs {@code work} within the step timeout. */
  <T> T briefly(Supplier<T> work) {
    return stage().browsing.within(Deadline.in(settings.timeout), work);
  }

  /** Reads the login indicators. A page that is just loading gets a moment to show them. */
  void checkLogin() {
    Target positive = loggedIn;
    Target negative = loggedOut;
    if (positive != null
        && stage().browsing.tabs().currentIfAny().filter(tab -> !tab.isStopped()).isPresent()) {
      Locator locator = stage().locator;
      boolean active =
          briefly(
              () ->
                  locator.retry(
                      () ->
                          locator.isVisible(positive)
                              && (negative == null || !locator.isVisible(negative))));
      login = active ? Signals.Login.ACTIVE : Signals.Login.INACTIVE;
    }
  }

  /** Returns whether the file is encrypted. */
  boolean saveLogin(Path file) {
    Browsing browsing = stage().browsing;
    var saved =
        briefly(
            () ->
                new SavedLogin(
                    Export.replayable(
                        browsing
                            .tabs()
                            .currentIfAny()
                            .map(Tab::rawUrl)
                            .filter(url -> url.startsWith("http"))
                            .orElse(String.valueOf(startUrl)),
                        guards.cleaner()),
                    browsing.plan().width(),
                    browsing.plan().height(),
                    browsing.rawStorageState(),
                    guards.credentials().used()));
    boolean encrypted = saved.write(file, settings.vault);
    if (!encrypted) {
      frictions.warn(
          "The saved login "
              + file
              + " is a credential and is not encrypted. With a vault file it would be.");
    }
    return encrypted;
  }

  Scenario exported() {
    return export.toScenario(scenario, startUrl, guards, frictions::warn);
  }

  void releaseBrowser() {
    BrowserProcess borrowed = browser;
    browser = null;
    if (borrowed != null) {
      try {
        stageIfAny().ifPresent(open -> open.browsing.close());
      } finally {
        pool.giveBack(borrowed);
      }
    }
  }

  void tell(Consumer<RunListener> news) {
    for (RunListener listener : settings.listeners) {
      try {
        news.accept(listener);
      } catch (RuntimeException e) {
        LOG.warn("A listener threw {}", e.getClass().getName());
      }
    }
  }
}
