package io.diwall.core.config;

import io.diwall.ActionHook;
import io.diwall.CredentialBroker;
import io.diwall.Masker;
import io.diwall.Region;
import io.diwall.RunListener;
import io.diwall.Sanitiser;
import io.diwall.Target;
import io.diwall.Vault;
import io.diwall.VisionModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a runner was built with, in the parts that its classes are given. */
public record Settings(
    Browser browser, Pool pool, Guards guards, Steps steps, Caps caps, Archive archive) {

  /** How a browser starts, and what its contexts are like. */
  public record Browser(
      @Nullable Path executable,
      @Nullable RemoteBrowser remote,
      boolean headed,
      boolean cacheDriver,
      int width,
      int height,
      double deviceScale,
      @Nullable String locale,
      @Nullable String timeZone,
      boolean dark,
      @Nullable String proxy,
      boolean ignoreTlsErrors,
      List<String> allowedOrigins,
      long maxDownloadBytes) {}

  /** How many browsers there are, and how long they are kept. */
  public record Pool(
      int maxBrowsers, Duration maxWait, Duration browserIdleLimit, Duration sessionIdleLimit) {}

  /** Where secrets come from, and what is hidden. */
  public record Guards(
      @Nullable Vault vault,
      List<CredentialBroker> brokers,
      List<Masker> maskers,
      List<Sanitiser> sanitisers,
      List<Target> hiddenTargets,
      List<Region> hiddenRegions,
      List<String> sensitiveWords,
      List<String> exemptFields,
      boolean valueFilter) {}

  /** What a step may do and use, and who hears of it. */
  public record Steps(
      Duration timeout,
      Duration captureTimeout,
      boolean scripts,
      List<Path> uploadFolders,
      @Nullable VisionModel vision,
      @Nullable String ntfyServer,
      List<ActionHook> hooks,
      List<RunListener> listeners) {}

  /** The pace of a scenario, and the frictions that stop it. A cap of 0 is none. */
  public record Caps(Duration actionDelay, int maxPages, int maxActions, boolean ignoreWaf) {}

  /** Where runs are put on record. */
  public record Archive(
      @Nullable Path outputDirectory, @Nullable Path journal, @Nullable Duration retention) {}

  /** The settings that weaken a guarantee, by the name of their method. */
  public List<String> relaxations() {
    var relaxed = new ArrayList<String>();
    if (!guards.valueFilter) {
      relaxed.add("insecureDisableValueFilter");
    }
    if (browser.ignoreTlsErrors) {
      relaxed.add("insecureIgnoreTlsErrors");
    }
    guards.exemptFields.forEach(field -> relaxed.add("insecureExemptField(" + field + ")"));
    return relaxed;
  }
}
