package io.diwall.cli;

import io.diwall.Target;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A mixin for every command that drives a browser. */
final class RunnerOptions {
  enum Scheme {
    LIGHT,
    DARK
  }

  @Option(
      names = "--timeout",
      paramLabel = "MS",
      description = "Each step's deadline. Default: 10000.")
  long timeout = 10_000;

  @Option(
      names = "--screenshot-timeout",
      paramLabel = "MS",
      description = "The deadline for capturing a whole page. Default: 120000.")
  long captureTimeout = 120_000;

  @Option(
      names = "--output-dir",
      paramLabel = "DIR",
      description =
          "Where each run gets its folder. Default: DIWALL_OUTPUT_DIR, else diwall/preuves in the"
              + " XDG state folder.")
  @Nullable Path outputDirectory;

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "What a path such as /login is appended to.")
  @Nullable String baseUrl;

  @Option(
      names = "--journal",
      paramLabel = "FILE",
      description =
          "Default: DIWALL_JOURNAL, else diwall/operations.jsonl in the XDG state folder.")
  @Nullable Path journal;

  @Option(
      names = "--allow-origin",
      paramLabel = "ORIGIN",
      split = ",",
      description = "Confine the browser to these origins; * stands for any subdomain. Repeatable.")
  List<String> allowedOrigins = new ArrayList<>();

  @Option(
      names = "--hide",
      paramLabel = "SELECTOR",
      description = "Also hide this in captures and text. Repeatable.")
  List<String> hidden = new ArrayList<>();

  @Option(
      names = "--sensitive-word",
      paramLabel = "WORD",
      description = "Also treat fields named with this word as secret. Repeatable.")
  List<String> sensitiveWords = new ArrayList<>();

  @Option(
      names = "--upload-dir",
      paramLabel = "DIR",
      description = "Allow uploads from this folder. Repeatable.")
  List<Path> uploadFolders = new ArrayList<>();

  @Option(
      names = "--max-download-mb",
      paramLabel = "MB",
      description = "The largest download. Default: 1024.")
  @Nullable Integer maxDownload;

  @Option(names = "--no-scripts", description = "Refuse evaluer steps.")
  boolean noScripts;

  @Option(
      names = "--courteous",
      description = "Go easy on the site: 800 ms between steps, 10 pages, 30 actions.")
  boolean courteous;

  @Option(
      names = "--action-delay",
      paramLabel = "MS",
      description = "The pause between steps. Default: 0.")
  @Nullable Long actionDelay;

  @Option(
      names = "--max-pages",
      paramLabel = "N",
      description = "The cap on pages; 0 for none. Default: 200.")
  @Nullable Integer maxPages;

  @Option(
      names = "--max-actions",
      paramLabel = "N",
      description = "The cap on actions; 0 for none. Default: 1000.")
  @Nullable Integer maxActions;

  @Option(names = "--ignore-waf", description = "Count WAF pages, but leave pret_a_agir true.")
  boolean ignoreWaf;

  @Option(
      names = "--ntfy-server",
      paramLabel = "URL",
      description = "For attendre_mfa_ntfy. Default: DIWALL_NTFY_URL, else none.")
  @Nullable String ntfyServer;

  @Option(
      names = "--width",
      paramLabel = "PX",
      description = "The viewport's width. Default: 1280.")
  int width = 1280;

  @Option(
      names = "--height",
      paramLabel = "PX",
      description = "The viewport's height. Default: 720.")
  int height = 720;

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Image pixels per CSS pixel, 0.5 to 4. Default: 1.")
  double deviceScale = 1;

  @Option(
      names = "--locale",
      paramLabel = "TAG",
      description = "The browser's language, such as fr-FR. Default: the environment's.")
  @Nullable String locale;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The browser's time zone, such as Europe/Paris.")
  @Nullable String timeZone;

  @Option(
      names = "--theme",
      paramLabel = "light|dark",
      description = "The preferred colour scheme. Default: light.")
  Scheme scheme = Scheme.LIGHT;

  @Option(
      names = "--proxy",
      paramLabel = "URL",
      description = "An http:// or socks5:// proxy for all traffic.")
  @Nullable String proxy;

  @Option(
      names = "--browser",
      paramLabel = "FILE",
      description = "The Chromium to start. Default: DIWALL_BROWSER, else one on the PATH.")
  @Nullable Path browser;

  @Option(names = "--headed", description = "Show the browser's window.")
  boolean headed;

  @Option(
      names = "--remote-playwright",
      paramLabel = "URL",
      description = "Use a Playwright server's browser. Secrets travel there.")
  @Nullable String remotePlaywright;

  @Option(
      names = "--remote-cdp",
      paramLabel = "URL",
      description = "Use the browser at a CDP endpoint. Secrets travel there.")
  @Nullable String remoteCdp;

  @Option(
      names = "--remote-grid",
      paramLabel = "URL",
      description =
          "Take a browser from a Selenium Grid. Secrets travel there. @FILE holds a URL with a"
              + " key.")
  @Nullable String remoteGrid;

  @Option(names = "--ignore-tls-errors", description = "Insecure: accept invalid certificates.")
  boolean ignoreTlsErrors;

  @Option(
      names = "--insecure-no-value-filter",
      description =
          "Insecure: leave script results, URLs and errors unfiltered. Vault values stay hidden.")
  boolean noValueFilter;

  @Option(
      names = "--insecure-exempt-field",
      paramLabel = "NAME",
      description = "Insecure: the field with this name, id or label takes no secret. Repeatable.")
  List<String> exemptFields = new ArrayList<>();

  @Mixin GateOptions gate = new GateOptions();
  @Mixin ConsoleOptions console = new ConsoleOptions();

  /** Returns a builder with these options over the configuration. It has no vault yet. */
  RunnerBuilder builder() {
    RunnerBuilder builder =
        Diwall.runner()
            .configureFromEnvironment()
            .timeout(Duration.ofMillis(timeout))
            .captureTimeout(Duration.ofMillis(captureTimeout))
            // One journal for all commands, wherever their captures go.
            .journal(journal != null ? journal : Diwall.installation().journal());
    given(outputDirectory, builder::outputDirectory);
    given(baseUrl, (String url) -> builder.baseUrl(url));
    guards(builder);
    gate.applyTo(builder);
    pace(builder);
    browser(builder);
    console.applyTo(builder);
    return builder;
  }

  private void guards(RunnerBuilder builder) {
    allowedOrigins.forEach(builder::allowOrigins);
    hidden.forEach(selector -> builder.hide(Target.css(selector)));
    sensitiveWords.forEach(builder::addSensitiveWords);
    uploadFolders.forEach(builder::allowUploadsFrom);
    given(maxDownload, megabytes -> builder.maxDownloadBytes((long) megabytes << 20));
    given(ntfyServer, builder::ntfyServer);
    when(noScripts, builder::disableScripts);
    when(ignoreTlsErrors, builder::insecureIgnoreTlsErrors);
    when(noValueFilter, builder::insecureDisableValueFilter);
    exemptFields.forEach(builder::insecureExemptField);
  }

  private void pace(RunnerBuilder builder) {
    when(courteous, builder::courteous);
    given(actionDelay, ms -> builder.actionDelay(Duration.ofMillis(ms)));
    given(maxPages, builder::maxPages);
    given(maxActions, builder::maxActions);
    when(ignoreWaf, builder::ignoreWaf);
  }

  private void browser(RunnerBuilder builder) {
    if (Stream.of(browser, remotePlaywright, remoteCdp, remoteGrid).filter(Objects::nonNull).count()
        > 1) {
      throw Refusal.incompatible(
          "Give only one of --browser, --remote-playwright, --remote-cdp and --remote-grid.");
    }
    builder.viewport(width, height).deviceScale(deviceScale);
    given(locale, tag -> builder.locale(locale(tag)));
    given(timeZone, zone -> builder.timeZone(zone(zone)));
    when(scheme == Scheme.DARK, builder::darkColorScheme);
    given(proxy, builder::proxy);
    given(browser, builder::browser);
    when(headed, builder::headed);
    given(remotePlaywright, url -> builder.remotePlaywright(address(url)));
    given(remoteCdp, url -> builder.remoteCdp(address(url)));
    given(remoteGrid, url -> builder.remoteGrid(address(url)));
  }

  /** An address that holds credentials belongs in a file: every user can read a command line. */
  private static String address(String url) {
    return url.startsWith("@") ? new String(Diwall.readKeyFile(Path.of(url.substring(1)))) : url;
  }

  private static Locale locale(String tag) {
    if (!tag.matches("[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")) {
      throw new IllegalArgumentException("--locale takes a tag such as fr or en-GB.");
    }
    return Locale.forLanguageTag(tag.replace('_', '-'));
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("--time-zone takes a region such as Europe/Paris.", e);
    }
  }

  private static <T> void given(@Nullable T value, Consumer<T> setter) {
    if (value != null) {
      setter.accept(value);
    }
  }

  private static void when(boolean flag, Runnable setter) {
    if (flag) {
      setter.run();
    }
  }
}
