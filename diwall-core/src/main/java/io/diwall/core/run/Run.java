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
import io.diwall.core.act.PageServices;
import io.diwall.core.act.RunFiles;
import io.diwall.core.browser.BrowserPool;
import io.diwall.core.browser.BrowserProcess;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.ContextPlan;
import io.diwall.core.browser.Tab;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.gate.RequestGate;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.journal.RunArchive;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.Deadline;
import io.diwall.core.text.RawText;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
  final RequestGate gate;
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
  private final Settings.Requests requests;
  private final RunFiles files;
  private @Nullable BrowserProcess browser;
  private @Nullable PageServices services;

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
    this.guards = Guards.create(settings.guards(), frictions::warn);
    TextGuard cleaner = guards.text();
    ScenarioSpec.Header header = this.scenario.header();
    String url =
        Optional.ofNullable(startUrl)
            .map(template -> Parameters.preview(template, this.scenario.parameters()))
            .map(start -> cleaner.url(new RawText(start)).toString())
            .orElse("");
    this.record =
        archive.begin(
            options.tool(),
            url,
            header.intention() == null ? null : cleaner.own(header.intention()).toString(),
            header.source(),
            this.scenario.inclusions(),
            relaxedGuards());
    this.files = new RunFiles(record.directory());
    this.requests = settings.requests().with(options.requestPolicies());
    this.gate = new RequestGate(requests, guards, image -> files.save("question", image));
    relaxedGuards().forEach(guard -> frictions.warn("A guarantee is relaxed: " + guard + "."));
    LOG.debug("Run {} started", record.operationId());
    tell(listener -> listener.runStarted(record.operationId(), record.directory()));
  }

  List<String> relaxedGuards() {
    return Stream.concat(settings.relaxations().stream(), options.relaxations().stream()).toList();
  }

  /** Borrows a browser and opens a context in it. */
  PageServices openBrowser(ContextPlan plan) {
    requests.requireHoldsOn(settings.browser());
    Optional.ofNullable(settings.guards().vault())
        .ifPresent(vault -> vault.warnings().forEach(frictions::warn));
    if (settings.browser().remote() != null) {
      frictions.warn(
          "The browser is remote: pages and typed secrets travel to "
              + settings.browser().remote()
              + ".");
    }
    browser = pool.borrow();
    browser.warnings().forEach(frictions::warn);
    services =
        PageServices.of(
            new BrowsingContext(browser, settings.browser(), plan, gate),
            settings,
            guards,
            frictions,
            files);
    services.browser().open();
    return services;
  }

  PageServices services() {
    return requireNonNull(services);
  }

  Optional<PageServices> servicesIfAny() {
    return Optional.ofNullable(services);
  }

  /** An active login cancels drift: the site merely prefers another page. */
  Optional<Drift> drift() {
    return Optional.ofNullable(login == Signals.Login.ACTIVE ? null : drift);
  }

  /** Runs {@code work} within the step timeout. */
  <T> T briefly(Supplier<T> work) {
    return services().browser().within(Deadline.in(settings.steps().timeout()), work);
  }

  /** Reads the login indicators. A page that is just loading gets a moment to show them. */
  void checkLogin() {
    Target positive = loggedIn;
    Target negative = loggedOut;
    if (positive != null && services().browser().usableTab().isPresent()) {
      Locator locator = services().locator();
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
    BrowsingContext browsing = services().browser();
    SavedLogin saved =
        briefly(
            () -> {
              RawText url =
                  browsing
                      .tabs()
                      .currentIfAny()
                      .map(Tab::url)
                      .filter(current -> guards.text().origin(current).isPresent())
                      .orElse(new RawText(String.valueOf(startUrl)));
              return browsing.login(guards.text().replayableLink(url), guards.credentials().used());
            });
    boolean encrypted = saved.write(file, settings.guards().vault());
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
        servicesIfAny().ifPresent(open -> open.browser().close());
      } finally {
        pool.giveBack(borrowed);
      }
    }
  }

  void tell(Consumer<RunListener> news) {
    for (RunListener listener : settings.steps().listeners()) {
      try {
        news.accept(listener);
      } catch (RuntimeException e) {
        LOG.warn("A listener threw {}", e.getClass().getName());
      }
    }
  }
}
