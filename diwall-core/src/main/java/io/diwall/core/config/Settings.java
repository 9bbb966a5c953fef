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

/** What a runner was built with. The builder writes it; a runner reads its own copy. */
public final class Settings implements Cloneable {
  public @Nullable Vault vault;
  public @Nullable Path outputDirectory;
  public @Nullable Path journal;
  public @Nullable Duration retention;
  public Duration timeout = Duration.ofSeconds(10);
  public Duration captureTimeout = Duration.ofMinutes(2);

  public @Nullable Path browser;
  public @Nullable RemoteBrowser remote;
  public boolean headed;
  public boolean cacheDriver;
  public int width = 1280;
  public int height = 720;
  public double deviceScale = 1;
  public @Nullable String locale;
  public @Nullable String timeZone;
  public boolean dark;
  public @Nullable String proxy;
  public boolean ignoreTlsErrors;

  public int maxBrowsers = 8;
  public Duration maxWaitForBrowser = Duration.ofMinutes(2);
  public Duration browserIdleLimit = Duration.ofMinutes(5);
  public Duration sessionIdleLimit = Duration.ofMinutes(30);

  public boolean scripts = true;
  public long maxDownloadBytes = 1L << 30;
  public Duration actionDelay = Duration.ZERO;
  public int maxPages = 200;
  public int maxActions = 1_000;
  public boolean ignoreWaf;
  public boolean valueFilter = true;
  public @Nullable VisionModel vision;
  public @Nullable String ntfyServer;

  public List<String> allowedOrigins = new ArrayList<>();
  public List<Path> uploadFolders = new ArrayList<>();
  public List<CredentialBroker> brokers = new ArrayList<>();
  public List<Masker> maskers = new ArrayList<>();
  public List<Sanitiser> sanitisers = new ArrayList<>();
  public List<Target> hiddenTargets = new ArrayList<>();
  public List<Region> hiddenRegions = new ArrayList<>();
  public List<String> sensitiveWords = new ArrayList<>();
  public List<String> exemptFields = new ArrayList<>();
  public List<ActionHook> hooks = new ArrayList<>();
  public List<RunListener> listeners = new ArrayList<>();

  /** Returns settings that later calls on the builder leave alone. */
  public Settings copy() {
    Settings copy;
    try {
      copy = (Settings) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
    copy.allowedOrigins = List.copyOf(allowedOrigins);
    copy.uploadFolders = List.copyOf(uploadFolders);
    copy.brokers = List.copyOf(brokers);
    copy.maskers = List.copyOf(maskers);
    copy.sanitisers = List.copyOf(sanitisers);
    copy.hiddenTargets = List.copyOf(hiddenTargets);
    copy.hiddenRegions = List.copyOf(hiddenRegions);
    copy.sensitiveWords = List.copyOf(sensitiveWords);
    copy.exemptFields = List.copyOf(exemptFields);
    copy.hooks = List.copyOf(hooks);
    copy.listeners = List.copyOf(listeners);
    return copy;
  }
}
