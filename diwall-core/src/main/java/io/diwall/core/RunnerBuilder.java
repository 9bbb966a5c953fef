package io.diwall.core;

import static java.util.Objects.requireNonNull;

import io.diwall.ActionHook;
import io.diwall.Approver;
import io.diwall.CredentialBroker;
import io.diwall.DiwallException;
import io.diwall.Masker;
import io.diwall.OwnerConsole;
import io.diwall.Region;
import io.diwall.RequestPolicy;
import io.diwall.RunListener;
import io.diwall.Runner;
import io.diwall.Sanitiser;
import io.diwall.Secret;
import io.diwall.Target;
import io.diwall.Vault;
import io.diwall.VisionModel;
import io.diwall.core.config.Environment;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.config.Settings;
import io.diwall.core.console.ConsoleServer;
import io.diwall.core.guard.page.HiddenPattern;
import io.diwall.core.ntfy.NtfyApprover;
import io.diwall.core.run.PooledRunner;
import io.diwall.core.support.FirstAnswer;
import io.diwall.internal.Checks;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.Urls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Configures a {@link Runner}. Not thread-safe; each setter rejects a bad value at once.
 *
 * <p>Methods that add a guard leave the strict one in place. Those that relax a guarantee start
 * with {@code insecure}, and show in every result and journal entry.
 */
public final class RunnerBuilder {
  private @Nullable Vault vault;
  private @Nullable Path outputDirectory;
  private @Nullable Path journal;
  private @Nullable Duration retention;
  private Duration timeout = Duration.ofSeconds(10);
  private Duration captureTimeout = Duration.ofMinutes(2);
  private @Nullable Path browser;
  private @Nullable RemoteBrowser remote;
  private boolean headed;
  private boolean cacheDriver = true;
  private int width = 1280;
  private int height = 720;
  private double deviceScale = 1;
  private @Nullable String locale;
  private @Nullable String timeZone;
  private boolean dark;
  private @Nullable String proxy;
  private boolean ignoreTlsErrors;
  private int maxBrowsers = 8;
  private Duration maxWaitForBrowser = Duration.ofMinutes(2);
  private Duration browserIdleLimit = Duration.ofMinutes(5);
  private Duration sessionIdleLimit = Duration.ofMinutes(30);
  private boolean scripts = true;
  private long maxDownloadBytes = 1L << 30;
  private Duration actionDelay = Duration.ZERO;
  private int maxPages = 200;
  private int maxActions = 1_000;
  private boolean ignoreWaf;
  private List<String> ignoredKeys = List.of();
  private boolean valueFilter = true;
  private @Nullable VisionModel vision;
  private @Nullable String ntfyServer;
  private @Nullable Supplier<String> baseUrl;
  private @Nullable Approver approver;
  private @Nullable OwnerConsole console;
  private Duration approvalTimeout = Duration.ofMinutes(2);
  private boolean confineSecrets;
  private final List<String> allowedOrigins = new ArrayList<>();
  private final List<Path> uploadFolders = new ArrayList<>();
  private final List<CredentialBroker> brokers = new ArrayList<>();
  private final List<Masker> maskers = new ArrayList<>();
  private final List<Sanitiser> sanitisers = new ArrayList<>();
  private final List<Target> hiddenTargets = new ArrayList<>();
  private final List<Region> hiddenRegions = new ArrayList<>();
  private final List<String> sensitiveWords = new ArrayList<>();
  private final List<String> exemptFields = new ArrayList<>();
  private final List<RequestPolicy> policies = new ArrayList<>();
  private final List<String> trustedSites = new ArrayList<>();
  private final List<String> secretOrigins = new ArrayList<>();
  private final List<ActionHook> hooks = new ArrayList<>();
  private final List<RunListener> listeners = new ArrayList<>();

  RunnerBuilder() {}

  /**
   * Takes the caps, the delay, the retention and the ntfy server from the configuration file and
   * the environment, where they are set. Later calls override them.
   *
   * @throws DiwallException if the configuration cannot be read
   */
  public RunnerBuilder configureFromEnvironment() {
    Environment environment = Environment.current();
    ignoredKeys = environment.unknownKeys();
    environment.actionDelay().ifPresent(this::actionDelay);
    environment.maxPages().ifPresent(this::maxPages);
    environment.maxActions().ifPresent(this::maxActions);
    environment.retention().ifPresent(this::retention);
    environment.ntfyServer().ifPresent(this::ntfyServer);
    return this;
  }

  /** Sets where secrets come from. The runner does not close it. */
  public RunnerBuilder vault(Vault vault) {
    this.vault = requireNonNull(vault, "vault");
    return this;
  }

  /** Sets the folder in which each run gets its own. The default is under the XDG state folder. */
  public RunnerBuilder outputDirectory(Path directory) {
    this.outputDirectory = directory.toAbsolutePath();
    return this;
  }

  /**
   * Sets the journal file. The default is {@code DIWALL_JOURNAL}, else {@code operations.jsonl} in
   * the output folder if one was set, else the configured or XDG one.
   */
  public RunnerBuilder journal(Path file) {
    this.journal = file.toAbsolutePath();
    return this;
  }

  /** Removes the folders of runs older than this. By default they are kept. */
  public RunnerBuilder retention(Duration age) {
    this.retention = Checks.positive(age, "retention");
    return this;
  }

  /** Sets the URL that a path such as {@code /me} is appended to. */
  public RunnerBuilder baseUrl(String url) {
    String checked = Urls.requireWeb(url);
    return baseUrl(() -> checked);
  }

  /** Like {@link #baseUrl(String)}, asked each time, for a server whose port is not known yet. */
  public RunnerBuilder baseUrl(Supplier<String> url) {
    this.baseUrl = requireNonNull(url, "url");
    return this;
  }

  /** Sets each step's deadline. The default is 10 seconds. */
  public RunnerBuilder timeout(Duration timeout) {
    this.timeout = Checks.positive(timeout, "timeout");
    return this;
  }

  /** Sets the deadline for capturing or reading a whole page. The default is 2 minutes. */
  public RunnerBuilder captureTimeout(Duration timeout) {
    this.captureTimeout = Checks.positive(timeout, "capture timeout");
    return this;
  }

  /** Sets the Chromium to start, instead of searching for one. */
  public RunnerBuilder browser(Path executable) {
    this.browser = executable.toAbsolutePath();
    return this;
  }

  /** Shows the browser's window. This needs a full Chromium and a display. */
  public RunnerBuilder headed() {
    this.headed = true;
    return this;
  }

  /** Sets the viewport in CSS pixels. The default is 1280 by 720. */
  public RunnerBuilder viewport(int width, int height) {
    if (Math.min(width, height) < 100 || Math.max(width, height) > 8_192) {
      throw new IllegalArgumentException(
          "Each side of the viewport has 100 to 8,192 pixels, not " + width + "x" + height + ".");
    }
    this.width = width;
    this.height = height;
    return this;
  }

  /** Sets how many image pixels a CSS pixel takes, from 0.5 to 4. The default is 1. */
  public RunnerBuilder deviceScale(double scale) {
    if (!(scale >= 0.5 && scale <= 4)) {
      throw new IllegalArgumentException(
          "The device scale lies between 0.5 and 4, not " + scale + ".");
    }
    this.deviceScale = scale;
    return this;
  }

  /** Sets the browser's language. The default follows the environment, else {@code en-US}. */
  public RunnerBuilder locale(Locale locale) {
    this.locale = locale.toLanguageTag();
    return this;
  }

  /** Sets the browser's time zone: a region such as {@code Europe/Paris}, or a fixed offset. */
  public RunnerBuilder timeZone(ZoneId zone) {
    this.timeZone =
        zone.normalized() instanceof ZoneOffset offset
            ? (offset.getTotalSeconds() == 0 ? "UTC" : "GMT" + offset)
            : zone.getId();
    return this;
  }

  /** Tells pages that the user prefers a dark colour scheme. */
  public RunnerBuilder darkColorScheme() {
    this.dark = true;
    return this;
  }

  /**
   * Sends all traffic, loopback included, through an {@code http://} or {@code socks5://} proxy.
   */
  public RunnerBuilder proxy(String url) {
    if (!url.matches("(https?|socks5)://[^/@\\s]+/?")) {
      throw new IllegalArgumentException(
          "A proxy is written like http://proxy.example:3128, without a user name or password."
              + " Store those in the vault, for the proxy's origin.");
    }
    this.proxy = url;
    return this;
  }

  /**
   * Confines the browser to these origins: pages, redirects, frames, pop-ups, subresources and
   * WebSockets. {@code https://*.example.org} allows every subdomain.
   */
  public RunnerBuilder allowOrigins(String... origins) {
    Checks.atLeast(1, origins.length, "number of origins");
    Stream.of(origins).map(Urls::originPattern).forEach(allowedOrigins::add);
    return this;
  }

  /**
   * Adds a policy that can refuse a request, or have the approver asked. Of several policies the
   * strictest answer wins. It needs a local browser.
   */
  public RunnerBuilder addRequestPolicy(RequestPolicy policy) {
    policies.add(requireNonNull(policy, "policy"));
    return this;
  }

  /** Sets who answers when a policy asks. Without one, such a request is refused. */
  public RunnerBuilder approver(Approver approver) {
    this.approver = requireNonNull(approver, "approver");
    return this;
  }

  /**
   * Adds an approver beside those before it. All are asked at once, and the first answer counts.
   */
  public RunnerBuilder addApprover(Approver approver) {
    return approver(FirstAnswer.of(this.approver, requireNonNull(approver, "approver")));
  }

  /**
   * Shows this runner's sessions in a console, which is also asked each question. The runner does
   * not close it.
   */
  public RunnerBuilder console(OwnerConsole console) {
    if (!(requireNonNull(console, "console") instanceof ConsoleServer)) {
      throw new IllegalArgumentException("A console comes from Diwall.console().start().");
    }
    this.console = console;
    return this;
  }

  /**
   * Adds an approver that asks on a phone, through an ntfy server on loopback.
   *
   * @param topic its URL, or its name on the {@link #ntfyServer} that has been set
   * @throws DiwallException if it names no topic, or is on another machine
   */
  public RunnerBuilder ntfyApprovals(String topic) {
    return addApprover(new NtfyApprover(topicUrl(topic), null));
  }

  /** Like {@link #ntfyApprovals(String)}, with the access token that any other server needs. */
  public RunnerBuilder ntfyApprovals(String topic, Secret accessToken) {
    return addApprover(
        new NtfyApprover(topicUrl(topic), requireNonNull(accessToken, "accessToken")));
  }

  private String topicUrl(String topic) {
    if (topic.contains("://")) {
      return topic;
    }
    if (ntfyServer == null) {
      throw new IllegalArgumentException(
          "Give the topic's whole URL, like https://ntfy.example/my-topic, or set the ntfy"
              + " server.");
    }
    return ntfyServer.replaceFirst("/*$", "/") + topic;
  }

  /** Sets how long the approver has for each question. The default is 2 minutes. */
  public RunnerBuilder approvalTimeout(Duration timeout) {
    this.approvalTimeout = Checks.positive(timeout, "approval timeout");
    return this;
  }

  /**
   * Refuses a request that carries a vault value to an origin not its own, or that goes there and
   * cannot be searched. It needs a local browser.
   *
   * @param furtherOrigins may receive any secret; {@code https://*.example.org} names subdomains
   */
  public RunnerBuilder confineSecrets(String... furtherOrigins) {
    Stream.of(furtherOrigins).map(Urls::originPattern).forEach(secretOrigins::add);
    this.confineSecrets = true;
    return this;
  }

  /**
   * Lets a model give data to these sites after a login, with no question. Unlike {@link
   * #allowOrigins}, it shuts no other site out.
   *
   * @param origins {@code https://*.example.org} names subdomains
   */
  public RunnerBuilder trustSites(String... origins) {
    Stream.of(origins).map(Urls::originPattern).forEach(trustedSites::add);
    return this;
  }

  /** Refuses every {@code evaluate} step. The pages' own scripts still run. */
  public RunnerBuilder disableScripts() {
    this.scripts = false;
    return this;
  }

  /** Lets files in this folder and below be uploaded. By default nothing can be. */
  public RunnerBuilder allowUploadsFrom(Path directory) {
    if (!Files.isDirectory(directory)) {
      throw new IllegalArgumentException("The upload folder does not exist: " + directory);
    }
    uploadFolders.add(directory.toAbsolutePath());
    return this;
  }

  /** Sets the largest download. The default is 1 GB. */
  public RunnerBuilder maxDownloadBytes(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("The largest download must be at least one byte.");
    }
    this.maxDownloadBytes = bytes;
    return this;
  }

  /** Sets the pause between a scenario's steps. There is none by default. */
  public RunnerBuilder actionDelay(Duration delay) {
    this.actionDelay = Checks.notNegative(delay, "delay");
    return this;
  }

  /** Caps the pages that a scenario loads after its first; 0 for no cap. The default is 200. */
  public RunnerBuilder maxPages(int pages) {
    this.maxPages = Checks.atLeast(0, pages, "cap on pages");
    return this;
  }

  /** Caps the steps of a scenario; 0 for no cap. The default is 1,000. */
  public RunnerBuilder maxActions(int actions) {
    this.maxActions = Checks.atLeast(0, actions, "cap on actions");
    return this;
  }

  /** Goes easy on sites that are not yours: 800 ms between steps, 10 pages, 30 actions. */
  public RunnerBuilder courteous() {
    return actionDelay(Duration.ofMillis(800)).maxPages(10).maxActions(30);
  }

  /** Still counts WAF pages, but no longer lets them turn {@code readyToAct} off. */
  public RunnerBuilder ignoreWaf() {
    this.ignoreWaf = true;
    return this;
  }

  /** Sets the model that {@code clickDescribed} asks. */
  public RunnerBuilder vision(VisionModel model) {
    this.vision = requireNonNull(model, "model");
    return this;
  }

  /** Sets the ntfy server that {@code fillNtfyCode} uses. There is no default server. */
  public RunnerBuilder ntfyServer(String url) {
    this.ntfyServer = Urls.requireWeb(url);
    return this;
  }

  /** Adds a broker that can refuse what the strict one would release. */
  public RunnerBuilder addCredentialBroker(CredentialBroker broker) {
    brokers.add(requireNonNull(broker, "broker"));
    return this;
  }

  /** Adds a masker that can hide more than the strict one. */
  public RunnerBuilder addMasker(Masker masker) {
    maskers.add(requireNonNull(masker, "masker"));
    return this;
  }

  /** Adds a sanitiser that runs after the strict one. */
  public RunnerBuilder addSanitiser(Sanitiser sanitiser) {
    sanitisers.add(requireNonNull(sanitiser, "sanitiser"));
    return this;
  }

  /** Hides every match of a target other than a mark, on every page, in captures and in text. */
  public RunnerBuilder hide(Target target) {
    TargetSpec spec = Specs.of(requireNonNull(target, "target"));
    if (spec.by() == TargetSpec.By.MARK
        || spec.by() == TargetSpec.By.POINT
        || spec.frames().stream().anyMatch(frame -> frame.by() == TargetSpec.By.MARK)) {
      throw new IllegalArgumentException(
          "A mark names an element of one page, once a capture has shown it, so a runner cannot"
              + " hide it. Use a selector, label, role or text.");
    }
    hiddenTargets.add(target);
    return this;
  }

  /** Hides every match of a pattern, in captures and in text, also where it spans elements. */
  public RunnerBuilder hide(Pattern pattern) {
    var guard = new HiddenPattern(requireNonNull(pattern, "pattern"));
    return addMasker(guard).addSanitiser(guard);
  }

  /** Paints over a rectangle of every page, measured from the page's corner, and drops its text. */
  public RunnerBuilder hide(Region region) {
    hiddenRegions.add(requireNonNull(region, "region"));
    return this;
  }

  /** Treats fields as sensitive whose name, id or label has one of these words. */
  public RunnerBuilder addSensitiveWords(String... words) {
    for (String word : words) {
      sensitiveWords.add(Checks.notBlank(word, "word"));
    }
    return this;
  }

  /** Adds a hook that sees each action before it runs. */
  public RunnerBuilder addHook(ActionHook hook) {
    hooks.add(requireNonNull(hook, "hook"));
    return this;
  }

  /** Adds a listener for progress. */
  public RunnerBuilder addListener(RunListener listener) {
    listeners.add(requireNonNull(listener, "listener"));
    return this;
  }

  /** Sets how many runs and sessions can be under way at once, a browser each. The default is 8. */
  public RunnerBuilder maxBrowsers(int count) {
    this.maxBrowsers = Checks.atLeast(1, count, "number of browsers");
    return this;
  }

  /** Sets how long a caller waits when every browser is busy. The default is 2 minutes. */
  public RunnerBuilder maxWaitForBrowser(Duration wait) {
    this.maxWaitForBrowser = Checks.notNegative(wait, "wait");
    return this;
  }

  /** Sets how long an unused browser stays warm. The default is 5 minutes. */
  public RunnerBuilder browserIdleLimit(Duration limit) {
    this.browserIdleLimit = Checks.positive(limit, "idle limit");
    return this;
  }

  /**
   * Sets how long a session may go without a call before it is closed. The default is 30 minutes.
   */
  public RunnerBuilder sessionIdleLimit(Duration limit) {
    this.sessionIdleLimit = Checks.positive(limit, "idle limit");
    return this;
  }

  /**
   * Unpacks Playwright's driver once, into an owner-only cache, instead of at every start of the
   * JVM. A driver that the host has named, as with {@code playwright.cli.dir}, is used instead.
   * This is the default.
   */
  public RunnerBuilder cacheDriver() {
    this.cacheDriver = true;
    return this;
  }

  /**
   * Unpacks Playwright's driver into the temporary folder at every start of the JVM, and keeps no
   * cache.
   */
  public RunnerBuilder disableDriverCache() {
    this.cacheDriver = false;
    return this;
  }

  /**
   * Uses the browsers of a Playwright server. Secrets then travel there, which every result says.
   * Off loopback the endpoint must be {@code wss://}.
   */
  public RunnerBuilder remotePlaywright(String endpoint) {
    this.remote = RemoteBrowser.playwright(endpoint);
    return this;
  }

  /** Like {@link #remotePlaywright}, for a Chrome DevTools Protocol endpoint. */
  public RunnerBuilder remoteCdp(String endpoint) {
    this.remote = RemoteBrowser.cdp(endpoint);
    return this;
  }

  /**
   * Takes a Chromium from a Selenium Grid for each run or session, and gives it back at the end.
   * Pages, typed secrets and unmasked captures then travel between the Grid and this machine. Off
   * loopback the address must be {@code https://}; it may hold {@code user:password@}.
   */
  public RunnerBuilder remoteGrid(String url) {
    this.remote = RemoteBrowser.grid(url);
    return this;
  }

  /** Accepts invalid TLS certificates, so that anyone on the path can pose as the site. */
  public RunnerBuilder insecureIgnoreTlsErrors() {
    this.ignoreTlsErrors = true;
    return this;
  }

  /** Leaves script results, URLs and error messages unfiltered. Vault values stay hidden. */
  public RunnerBuilder insecureDisableValueFilter() {
    this.valueFilter = false;
    return this;
  }

  /**
   * Stops treating the field with exactly this name, id or label as sensitive. A password input,
   * and a field that holds a vault value, stay hidden.
   */
  public RunnerBuilder insecureExemptField(String nameIdOrLabel) {
    exemptFields.add(Checks.notBlank(nameIdOrLabel, "field"));
    return this;
  }

  /** Builds a runner. No browser starts until it is used. */
  public Runner build() {
    return new PooledRunner(
        new Settings(
            new Settings.Browser(
                new Settings.Launch(browser, remote, headed, cacheDriver),
                new Settings.Display(width, height, deviceScale, locale, timeZone, dark),
                new Settings.Network(proxy, ignoreTlsErrors, maxDownloadBytes),
                List.copyOf(allowedOrigins),
                vault != null || confineSecrets || !policies.isEmpty()),
            new Settings.Pool(maxBrowsers, maxWaitForBrowser, browserIdleLimit, sessionIdleLimit),
            new Settings.Guards(
                vault,
                List.copyOf(brokers),
                List.copyOf(maskers),
                List.copyOf(sanitisers),
                List.copyOf(hiddenTargets),
                List.copyOf(hiddenRegions),
                List.copyOf(sensitiveWords),
                List.copyOf(exemptFields),
                valueFilter),
            new Settings.Steps(
                timeout,
                captureTimeout,
                scripts,
                List.copyOf(uploadFolders),
                vision,
                ntfyServer,
                List.copyOf(hooks),
                List.copyOf(listeners),
                baseUrl,
                console),
            new Settings.Requests(
                List.copyOf(policies),
                approver,
                approvalTimeout,
                confineSecrets,
                List.copyOf(secretOrigins),
                List.copyOf(trustedSites)),
            new Settings.Caps(actionDelay, maxPages, maxActions, ignoreWaf, ignoredKeys),
            new Settings.Archive(outputDirectory, journal, retention)));
  }
}
