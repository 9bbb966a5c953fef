package io.diwall.core;

import static java.util.Objects.requireNonNull;

import io.diwall.ActionHook;
import io.diwall.CredentialBroker;
import io.diwall.DiwallException;
import io.diwall.Masker;
import io.diwall.Region;
import io.diwall.RunListener;
import io.diwall.Runner;
import io.diwall.Sanitiser;
import io.diwall.Target;
import io.diwall.Vault;
import io.diwall.VisionModel;
import io.diwall.core.config.Environment;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.config.Settings;
import io.diwall.core.run.PooledRunner;
import io.diwall.internal.Checks;
import io.diwall.internal.Urls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;

/**
 * Configures a {@link Runner}. Not thread-safe; each setter rejects a bad value at once.
 *
 * <p>Methods that add a guard leave the strict one in place. Those that relax a guarantee start
 * with {@code insecure}, and show in every result and journal entry.
 */
public final class RunnerBuilder {
  private final Settings settings = new Settings();

  RunnerBuilder() {}

  /**
   * Takes the caps, the delay, the retention and the ntfy server from the configuration file and
   * the environment, where they are set. Later calls override them.
   *
   * @throws DiwallException if the configuration cannot be read
   */
  public RunnerBuilder configureFromEnvironment() {
    Environment.current().applyTo(settings);
    return this;
  }

  /** Sets where secrets come from. The runner does not close it. */
  public RunnerBuilder vault(Vault vault) {
    settings.vault = requireNonNull(vault, "vault");
    return this;
  }

  /** Sets the folder in which each run gets its own. The default is under the XDG state folder. */
  public RunnerBuilder outputDirectory(Path directory) {
    settings.outputDirectory = directory.toAbsolutePath();
    return this;
  }

  /**
   * Sets the journal file. The default is {@code DIWALL_JOURNAL}, else {@code operations.jsonl} in
   * the output folder if one was set, else the configured or XDG one.
   */
  public RunnerBuilder journal(Path file) {
    settings.journal = file.toAbsolutePath();
    return this;
  }

  /** Removes the folders of runs older than this. By default they are kept. */
  public RunnerBuilder retention(Duration age) {
    settings.retention = Checks.positive(age, "retention");
    return this;
  }

  /** Sets each step's deadline. The default is 10 seconds. */
  public RunnerBuilder timeout(Duration timeout) {
    settings.timeout = Checks.positive(timeout, "timeout");
    return this;
  }

  /** Sets the deadline for capturing or reading a whole page. The default is 2 minutes. */
  public RunnerBuilder captureTimeout(Duration timeout) {
    settings.captureTimeout = Checks.positive(timeout, "capture timeout");
    return this;
  }

  /** Sets the Chromium to start, instead of searching for one. */
  public RunnerBuilder browser(Path executable) {
    settings.browser = executable.toAbsolutePath();
    return this;
  }

  /** Shows the browser's window. This needs a full Chromium and a display. */
  public RunnerBuilder headed() {
    settings.headed = true;
    return this;
  }

  /** Sets the viewport in CSS pixels. The default is 1280 by 720. */
  public RunnerBuilder viewport(int width, int height) {
    if (Math.min(width, height) < 100 || Math.max(width, height) > 8_192) {
      throw new IllegalArgumentException(
          "Each side of the viewport has 100 to 8,192 pixels, not " + width + "x" + height + ".");
    }
    settings.width = width;
    settings.height = height;
    return this;
  }

  /** Sets how many image pixels a CSS pixel takes, from 0.5 to 4. The default is 1. */
  public RunnerBuilder deviceScale(double scale) {
    if (!(scale >= 0.5 && scale <= 4)) {
      throw new IllegalArgumentException(
          "The device scale lies between 0.5 and 4, not " + scale + ".");
    }
    settings.deviceScale = scale;
    return this;
  }

  /** Sets the browser's language. The default follows the environment, else {@code en-US}. */
  public RunnerBuilder locale(Locale locale) {
    settings.locale = locale.toLanguageTag();
    return this;
  }

  /** Sets the browser's time zone: a region such as {@code Europe/Paris}, or a fixed offset. */
  public RunnerBuilder timeZone(ZoneId zone) {
    settings.timeZone =
        zone.normalized() instanceof ZoneOffset offset
            ? (offset.getTotalSeconds() == 0 ? "UTC" : "GMT" + offset)
            : zone.getId();
    return this;
  }

  /** Tells pages that the user prefers a dark colour scheme. */
  public RunnerBuilder darkColorScheme() {
    settings.dark = true;
    return this;
  }

  /**
   * Sends all traffic, loopback included, through an {@code http://} or {@code socks5://} proxy.
   */
  public RunnerBuilder proxy(String url) {
    if (!url.matches("(https?|socks5)://[^/@\\s]+/?")) {
      throw new IllegalArgumentException(
          "A proxy is written like http://proxy.example:3128, without a user name or password.");
    }
    settings.proxy = url;
    return this;
  }

  /**
   * Confines the browser to these origins: pages, redirects, frames, pop-ups, subresources and
   * WebSockets. {@code https://*.example.org} allows every subdomain.
   */
  public RunnerBuilder allowOrigins(String... origins) {
    Checks.atLeast(1, origins.length, "number of origins");
    for (String origin : origins) {
      settings.allowedOrigins.add(
          origin.contains("://*.")
              ? Urls.origin(origin.replace("://*.", "://")).replace("://", "://*.")
              : Urls.origin(origin));
    }
    return this;
  }

  /** Refuses every {@code evaluate} step. The pages' own scripts still run. */
  public RunnerBuilder disableScripts() {
    settings.scripts = false;
    return this;
  }

  /** Lets files in this folder and below be uploaded. By default nothing can be. */
  public RunnerBuilder allowUploadsFrom(Path directory) {
    if (!Files.isDirectory(directory)) {
      throw new IllegalArgumentException("The upload folder does not exist: " + directory);
    }
    settings.uploadFolders.add(directory.toAbsolutePath());
    return this;
  }

  /** Sets the largest download. The default is 1 GB. */
  public RunnerBuilder maxDownloadBytes(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("The largest download must be at least one byte.");
    }
    settings.maxDownloadBytes = bytes;
    return this;
  }

  /** Sets the pause between a scenario's steps. There is none by default. */
  public RunnerBuilder actionDelay(Duration delay) {
    settings.actionDelay = Checks.notNegative(delay, "delay");
    return this;
  }

  /** Caps the pages that a scenario loads after its first; 0 for no cap. The default is 200. */
  public RunnerBuilder maxPages(int pages) {
    settings.maxPages = Checks.atLeast(0, pages, "cap on pages");
    return this;
  }

  /** Caps the steps of a scenario; 0 for no cap. The default is 1,000. */
  public RunnerBuilder maxActions(int actions) {
    settings.maxActions = Checks.atLeast(0, actions, "cap on actions");
    return this;
  }

  /** Goes easy on sites that are not yours: 800 ms between steps, 10 pages, 30 actions. */
  public RunnerBuilder courteous() {
    return actionDelay(Duration.ofMillis(800)).maxPages(10).maxActions(30);
  }

  /** Still counts WAF pages, but no longer lets them turn {@code readyToAct} off. */
  public RunnerBuilder ignoreWaf() {
    settings.ignoreWaf = true;
    return this;
  }

  /** Sets the model that {@code clickDescribed} asks. */
  public RunnerBuilder vision(VisionModel model) {
    settings.vision = requireNonNull(model, "model");
    return this;
  }

  /** Sets the ntfy server that {@code fillNtfyCode} uses. There is no default server. */
  public RunnerBuilder ntfyServer(String url) {
    settings.ntfyServer = Urls.requireWeb(url);
    return this;
  }

  /** Adds a broker that can refuse what the strict one would release. */
  public RunnerBuilder addCredentialBroker(CredentialBroker broker) {
    settings.brokers.add(requireNonNull(broker, "broker"));
    return this;
  }

  /** Adds a masker that can hide more than the strict one. */
  public RunnerBuilder addMasker(Masker masker) {
    settings.maskers.add(requireNonNull(masker, "masker"));
    return this;
  }

  /** Adds a sanitiser that runs after the strict one. */
  public RunnerBuilder addSanitiser(Sanitiser sanitiser) {
    settings.sanitisers.add(requireNonNull(sanitiser, "sanitiser"));
    return this;
  }

  /** Hides every match of a target, on every page, in captures and in text. */
  public RunnerBuilder hide(Target target) {
    settings.hiddenTargets.add(requireNonNull(target, "target"));
    return this;
  }

  /** Paints over a rectangle of every page, measured from the page's corner, and drops its text. */
  public RunnerBuilder hide(Region region) {
    settings.hiddenRegions.add(requireNonNull(region, "region"));
    return this;
  }

  /** Treats fields as sensitive whose name, id or label has one of these words. */
  public RunnerBuilder addSensitiveWords(String... words) {
    for (String word : words) {
      settings.sensitiveWords.add(Checks.notBlank(word, "word"));
    }
    return this;
  }

  /** Adds a hook that sees each action before it runs. */
  public RunnerBuilder addHook(ActionHook hook) {
    settings.hooks.add(requireNonNull(hook, "hook"));
    return this;
  }

  /** Adds a listener for progress. */
  public RunnerBuilder addListener(RunListener listener) {
    settings.listeners.add(requireNonNull(listener, "listener"));
    return this;
  }

  /** Sets how many runs and sessions can be under way at once, a browser each. The default is 8. */
  public RunnerBuilder maxBrowsers(int count) {
    settings.maxBrowsers = Checks.atLeast(1, count, "number of browsers");
    return this;
  }

  /** Sets how long a caller waits when every browser is busy. The default is 2 minutes. */
  public RunnerBuilder maxWaitForBrowser(Duration wait) {
    settings.maxWaitForBrowser = Checks.notNegative(wait, "wait");
    return this;
  }

  /** Sets how long an unused browser stays warm. The default is 5 minutes. */
  public RunnerBuilder browserIdleLimit(Duration limit) {
    settings.browserIdleLimit = Checks.positive(limit, "idle limit");
    return this;
  }

  /**
   * Sets how long a session may go without a call before it is closed. The default is 30 minutes.
   */
  public RunnerBuilder sessionIdleLimit(Duration limit) {
    settings.sessionIdleLimit = Checks.positive(limit, "idle limit");
    return this;
  }

  /**
   * Unpacks Playwright's driver once, into an owner-only cache, instead of at every start of the
   * JVM. A driver that the host has named, as with {@code playwright.cli.dir}, is used instead.
   */
  public RunnerBuilder cacheDriver() {
    settings.cacheDriver = true;
    return this;
  }

  /**
   * Uses the browsers of a Playwright server. Secrets then travel there, which every result says.
   * Off loopback the endpoint must be {@code wss://}.
   */
  public RunnerBuilder remotePlaywright(String endpoint) {
    settings.remote = RemoteBrowser.playwright(endpoint);
    return this;
  }

  /** Like {@link #remotePlaywright}, for a Chrome DevTools Protocol endpoint. */
  public RunnerBuilder remoteCdp(String endpoint) {
    settings.remote = RemoteBrowser.cdp(endpoint);
    return this;
  }

  /** Accepts invalid TLS certificates, so that anyone on the path can pose as the site. */
  public RunnerBuilder insecureIgnoreTlsErrors() {
    settings.ignoreTlsErrors = true;
    return this;
  }

  /** Leaves script results, URLs and error messages unfiltered. Vault values stay hidden. */
  public RunnerBuilder insecureDisableValueFilter() {
    settings.valueFilter = false;
    return this;
  }

  /**
   * Stops treating the field with exactly this name, id or label as sensitive. A password input,
   * and a field that holds a vault value, stay hidden.
   */
  public RunnerBuilder insecureExemptField(String nameIdOrLabel) {
    settings.exemptFields.add(Checks.notBlank(nameIdOrLabel, "field"));
    return this;
  }

  /** Builds a runner. No browser starts until it is used. */
  public Runner build() {
    return new PooledRunner(settings.copy());
  }
}
