package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.ErrorCodes;
import io.diwall.RunListener;
import io.diwall.RunOptions;
import io.diwall.Scenario;
import io.diwall.Signals;
import io.diwall.Target;
import io.diwall.core.act.Frictions;
import io.diwall.core.act.Locator;
import io.diwall.core.act.PageServices;
import io.diwall.core.act.RunFiles;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.ContextPlan;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.launch.BrowserPool;
import io.diwall.core.browser.launch.BrowserProcess;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.gate.RequestGate;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.journal.RunArchive;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.RawText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import io.diwall.internal.Urls;
import java.nio.file.Path;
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
  final OperatorLog log = new OperatorLog();
  final Frictions frictions = new Frictions();
  final Guards guards;
  final RunRecord record;
  final RequestGate gate;
  final Export export = new Export();
  final StepLog steps;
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
  boolean expired;
  boolean finished;

  private final BrowserPool pool;

  private final RunFiles files;
  private @Nullable BrowserProcess browser;
  private @Nullable PageServices services;

  Run(
      Settings ofRunner,
      BrowserPool pool,
      RunArchive archive,
      Scenario scenario,
      RunOptions options) {
    this.settings = new HostCode(log, this::deadline).settingsFor(ofRunner, options);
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
            .map(this::previewOf)
            .map(start -> cleaner.url(new RawText(start)).toString())
            .orElse("");
    this.record =
        archive.begin(
            options.tool(),
            options.name().map(name -> cleaner.own(name).toString()).orElse(null),
            url,
            header.intention() == null ? null : cleaner.own(header.intention()).toString(),
            header.source(),
            this.scenario.inclusions(),
            relaxedGuards());
    this.steps = new StepLog(record);
    this.files = new RunFiles(record.directory());

    this.gate =
        new RequestGate(settings.requests(), guards, image -> files.save("question", image));
    settings.caps().ignoredKeys().forEach(frictions::warn);
    relaxedGuards().forEach(guard -> frictions.warn("A guarantee is relaxed: " + guard + "."));
    LOG.debug("Run {} started", record.operationId());
    log.identify(record.operationId());
  }

  /** The run's allow-list within the runner's. */
  Settings.Browser browserSettings() {
    return settings.browser().narrowedTo(options.allowedOrigins());
  }

  /** Appends a path to the base URL. */
  String absolute(String url) {
    Supplier<String> base = settings.steps().baseUrl();
    if (!Urls.isPath(url)) {
      return url;
    } else if (base == null) {
      throw new Fault(
          ErrorCodes.URL_FORBIDDEN,
          "a whole address, such as https://example.org/",
          "a path, and no base URL",
          "Write the whole address, or set baseUrl (--base-url).");
    }
    return Urls.requireWeb(base.get()).replaceFirst("/+$", "") + url;
  }

  ActionSpec absolute(ActionSpec action) {
    return action.find(Arg.URL).map(url -> action.with(Arg.URL, absolute(url))).orElse(action);
  }

  /** What is wrong with a start URL is reported once the run is on record. */
  private String previewOf(String url) {
    try {
      return absolute(url);
    } catch (RuntimeException e) {
      return url;
    }
  }

  private Deadline deadline() {
    return servicesIfAny()
        .map(open -> open.browser().deadline())
        .filter(current -> !current.length().isZero())
        .orElseGet(() -> Deadline.in(settings.steps().timeout()));
  }

  List<String> relaxedGuards() {
    return Stream.concat(settings.relaxations().stream(), options.relaxations().stream()).toList();
  }

  /** Borrows a browser and opens a context in it. */
  PageServices openBrowser(ContextPlan plan) {
    Settings.Browser own = browserSettings();
    settings.requests().requireHoldsOn(own);
    own.requireHoldsAllowList();
    Optional.ofNullable(settings.guards().vault())
        .ifPresent(vault -> vault.warnings().forEach(frictions::warn));
    if (settings.browser().remote() != null) {
      frictions.warn(
          "The browser is remote: pages and typed secrets travel to "
              + settings.browser().remote()
              + ".");
    }
    if (own.onGrid() && gate.enforces()) {
      frictions.warn("On a Grid a request policy cannot judge WebSockets, so none of them opens.");
    }
    browser = pool.borrow(own);
    browser.warnings().forEach(frictions::warn);
    if (browser.isNew()) {
      browser.warnings().forEach(log::warn);
    }
    services =
        PageServices.of(
            new BrowsingContext(browser, own, plan, gate), settings, guards, frictions, files);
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
              + " is a credential and is not encrypted. With a vault file, or a savedLoginKey, it"
              + " would be.");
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
        // HostCode has logged it.
      }
    }
  }
}
