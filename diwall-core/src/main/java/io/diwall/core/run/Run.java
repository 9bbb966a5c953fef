package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.ErrorCodes;
import io.diwall.RunOptions;
import io.diwall.Scenario;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.ContextPlan;
import io.diwall.core.browser.launch.BrowserPool;
import io.diwall.core.browser.launch.BrowserProcess;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.console.ConsoleServer;
import io.diwall.core.console.WatchedSession;
import io.diwall.core.gate.RequestGate;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.journal.RunArchive;
import io.diwall.core.journal.RunFiles;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.page.PageServices;
import io.diwall.core.pipeline.RunContext;
import io.diwall.core.pipeline.RunState;
import io.diwall.core.result.RunFacts;
import io.diwall.core.result.RunStart;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Warnings;
import io.diwall.core.text.RawText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of one browser context: its record, its guards, and the browser that it borrows. */
final class Run {
  private static final Logger LOG = LoggerFactory.getLogger(Run.class);

  final RunContext context;
  final ScenarioSpec scenario;
  final RunState state;
  final RunLogin login;
  final OperatorLog log = new OperatorLog();
  final String profile = Environment.current().profile();

  private final long started = System.nanoTime();
  private final BrowserPool pool;
  private final RunFiles files;
  private @Nullable String startUrl;
  private @Nullable BrowserProcess browser;
  private @Nullable PageServices services;
  private boolean finished;

  Run(
      Settings ofRunner,
      BrowserPool pool,
      RunArchive archive,
      Scenario scenario,
      RunOptions options) {
    Optional<WatchedSession> console =
        Optional.ofNullable((ConsoleServer) ofRunner.steps().console())
            .map(ConsoleServer::newSession);
    Settings settings = new HostCode(log, this::deadline).settingsFor(ofRunner, options, console);
    var warnings = new Warnings();
    Guards guards = Guards.create(settings.guards(), warnings::add);
    List<String> relaxed = relaxedGuards(settings, options);
    this.pool = pool;
    this.scenario = Specs.of(scenario);
    this.startUrl = this.scenario.url();
    TextGuard cleaner = guards.text();
    ScenarioSpec.Header header = this.scenario.header();
    var start =
        new RunStart(
            options.tool(),
            options.name().map(name -> cleaner.own(name).toString()),
            Optional.ofNullable(startUrl)
                .map(url -> cleaner.url(new RawText(previewOf(url, settings))).toString())
                .orElse(""),
            Optional.ofNullable(header.intention()).map(words -> cleaner.own(words).toString()),
            Optional.ofNullable(header.source()),
            this.scenario.inclusions(),
            relaxed);
    RunRecord record = archive.begin(start);
    this.files = new RunFiles(record);
    var gate = new RequestGate(settings, options.allowedOrigins(), guards, files);
    this.context = new RunContext(settings, options, guards, record, gate, warnings, console);
    this.state = new RunState(context);
    this.login = new RunLogin(context);
    settings.caps().ignoredKeys().forEach(warnings::add);
    relaxed.forEach(guard -> warnings.add("A guarantee is relaxed: " + guard + "."));
    LOG.debug("Run {} started", record.operationId());
    log.identify(record.operationId());
    console.ifPresent(
        watched -> {
          watched.begin(
              record.operationId(),
              start
                  .name()
                  .or(start::intention)
                  .or(
                      () ->
                          Urls.findOrigin(start.url())
                              .map(origin -> origin.replaceFirst(".*//", "")))
                  .orElse("Session"),
              start.url(),
              record.report());
          gate.whenRefused(
              () ->
                  watched.control().tell("The request gate refused one of this page's requests."));
        });
  }

  /**
   * Does work that the owner's Stop interrupts. The thread is the host's, so its flag is lowered
   * again.
   */
  <T> T stoppable(Supplier<T> work) {
    context.console().ifPresent(console -> console.whenStopped(Thread.currentThread()::interrupt));
    try {
      return work.get();
    } finally {
      context.console().ifPresent(console -> console.whenStopped(() -> {}));
      if (context.isStopped()) {
        Thread.interrupted();
      }
    }
  }

  /** The run's allow-list within the runner's. */
  Settings.Browser browserSettings() {
    return context.settings().browser().narrowedTo(context.options().allowedOrigins());
  }

  String absolute(String url) {
    return absolute(url, context.settings());
  }

  ActionSpec absolute(ActionSpec action) {
    return action.find(Arg.URL).map(url -> action.with(Arg.URL, absolute(url))).orElse(action);
  }

  /** Appends a path to the base URL. */
  private static String absolute(String url, Settings settings) {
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

  /** What is wrong with a start URL is reported once the run is on record. */
  private String previewOf(String template, Settings settings) {
    String url = Parameters.preview(template, scenario.parameters());
    try {
      return absolute(url, settings);
    } catch (RuntimeException e) {
      return url;
    }
  }

  private Deadline deadline() {
    return servicesIfAny()
        .map(open -> open.browser().deadline())
        .orElseGet(() -> Deadline.in(context.settings().steps().timeout()));
  }

  List<String> relaxedGuards() {
    return relaxedGuards(context.settings(), context.options());
  }

  private static List<String> relaxedGuards(Settings settings, RunOptions options) {
    return Stream.concat(settings.relaxations().stream(), options.relaxations().stream()).toList();
  }

  /** Notes where the run begins, which an export and a saved login go back to. */
  void startAt(String url) {
    startUrl = url;
  }

  /** Borrows a browser and opens a context in it. */
  PageServices openBrowser(ContextPlan plan) {
    Settings settings = context.settings();
    Warnings warnings = context.warnings();
    Settings.Browser own = browserSettings();
    settings.requests().requireHoldsOn(own);
    own.requireHoldsAllowList();
    Optional.ofNullable(settings.guards().vault())
        .ifPresent(vault -> vault.warnings().forEach(warnings::add));
    if (own.remote() != null) {
      warnings.add(
          "The browser is remote: pages and typed secrets travel to " + own.remote() + ".");
    }
    if (own.onGrid() && context.gate().enforces()) {
      warnings.add("On a Grid a request policy cannot judge WebSockets, so none of them opens.");
    }
    browser = pool.borrow(own);
    browser.warnings().forEach(warnings::add);
    if (browser.isNew()) {
      browser.warnings().forEach(log::warn);
    }
    var browsing =
        new BrowsingContext(browser, own, plan, context.gate(), settings.steps().timeout());
    services =
        PageServices.of(browsing, settings, context.guards(), warnings, files, context.console());
    browsing.open();
    browsing
        .storage()
        .unrestored()
        .forEach(
            origin ->
                warnings.add(
                    "The storage of "
                        + context.guards().text().url(origin)
                        + " could not be put back, so its login may not resume."));
    return services;
  }

  PageServices services() {
    return requireNonNull(services);
  }

  Optional<PageServices> servicesIfAny() {
    return Optional.ofNullable(services);
  }

  RunFacts.SavedLoginFile saveLogin(Path file) {
    return login.save(services().browser(), file, String.valueOf(startUrl));
  }

  Scenario exported() {
    return state.export(scenario, startUrl);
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

  /** Ends the run's clock, and returns how long it took. */
  Duration finish() {
    finished = true;
    return Duration.ofNanos(System.nanoTime() - started);
  }

  boolean isFinished() {
    return finished;
  }
}
