package io.diwall.core.config;

import io.diwall.ActionHook;
import io.diwall.Approver;
import io.diwall.CredentialBroker;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Masker;
import io.diwall.OwnerConsole;
import io.diwall.Region;
import io.diwall.RequestPolicy;
import io.diwall.RunListener;
import io.diwall.Sanitiser;
import io.diwall.Target;
import io.diwall.Vault;
import io.diwall.VisionModel;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a runner was built with, in the parts that its classes are given. */
public record Settings(
    Browser browser,
    Pool pool,
    Guards guards,
    Steps steps,
    Requests requests,
    Caps caps,
    Archive archive) {

  /** Which browser is used, and how it starts. */
  public record Launch(
      @Nullable Path executable,
      @Nullable RemoteBrowser remote,
      boolean headed,
      boolean cacheDriver) {}

  /** The screen and the preferences that pages see. */
  public record Display(
      int width,
      int height,
      double deviceScale,
      @Nullable String locale,
      @Nullable String timeZone,
      boolean dark) {}

  /** How pages are fetched. */
  public record Network(@Nullable String proxy, boolean ignoreTlsErrors, long maxDownloadBytes) {}

  /**
   * How a browser starts, and what its contexts are like.
   *
   * @param guarded whether there is a vault or a policy, so that no request must get round the gate
   */
  public record Browser(
      Launch launch,
      Display display,
      Network network,
      List<String> allowedOrigins,
      boolean guarded) {

    /** Whether nothing of Playwright's runs beside the browser, to pass files to and from it. */
    public boolean overCdp() {
      RemoteBrowser remote = remote();
      return remote != null && remote.protocol() != RemoteBrowser.Protocol.PLAYWRIGHT;
    }

    public @Nullable RemoteBrowser remote() {
      return launch.remote();
    }

    public @Nullable String proxy() {
      return network.proxy();
    }

    /** Whether WebRTC, which goes round any proxy, must be kept from the network. */
    public boolean confinesWebRtc() {
      return guarded || !allowedOrigins.isEmpty() || proxy() != null;
    }

    /** Whether all of a page's traffic takes the local relay. */
    public boolean relaysAll() {
      String proxy = proxy();
      return remote() == null
          && (proxy == null
              ? guarded
              : proxy.startsWith("http://") && (guarded || !allowedOrigins.isEmpty()));
    }

    /** For a run that may bring a vault or a policy of its own. */
    public Browser guardedIf(boolean needed) {
      return new Browser(launch, display, network, allowedOrigins, guarded || needed);
    }

    public void requireHoldsAllowList() {
      String proxy = proxy();
      if (!allowedOrigins.isEmpty()
          && proxy != null
          && (!proxy.startsWith("http://") || remote() != null)) {
        throw new DiwallException(
            ErrorCodes.INCOMPATIBLE_OPTIONS,
            "An allow-list can be combined with an http:// proxy on a local browser only. Drop one"
                + " of the two.");
      }
    }

    /** Whether each run gets a browser of its own from a Selenium Grid. */
    public boolean onGrid() {
      RemoteBrowser remote = remote();
      return remote != null && remote.protocol() == RemoteBrowser.Protocol.GRID;
    }

    /** With the origins that both this list and a run's allow. */
    public Browser narrowedTo(List<String> origins) {
      List<String> both =
          origins.isEmpty()
              ? allowedOrigins
              : allowedOrigins.isEmpty()
                  ? origins
                  : Stream.concat(
                          covered(origins, allowedOrigins), covered(allowedOrigins, origins))
                      .distinct()
                      .toList();
      if (both.isEmpty() && !origins.isEmpty()) {
        throw new DiwallException(
            ErrorCodes.ORIGIN_NOT_ALLOWED,
            "The run allows "
                + origins
                + " and its runner "
                + allowedOrigins
                + ", so nothing is left. A run can only narrow its runner's list.");
      }
      return new Browser(launch, display, network, both, guarded);
    }

    private static Stream<String> covered(List<String> origins, List<String> by) {
      return origins.stream()
          .filter(origin -> by.stream().anyMatch(wider -> Urls.covers(wider, origin)));
    }
  }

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
      List<RunListener> listeners,
      @Nullable Supplier<String> baseUrl,
      @Nullable OwnerConsole console) {}

  /**
   * What the request gate stops, and whom it asks.
   *
   * @param secretOrigins where any secret may go, while secrets are confined
   * @param namedSites those that the owner trusts with data, by name or by an allow rule
   */
  public record Requests(
      List<RequestPolicy> policies,
      @Nullable Approver approver,
      Duration approvalTimeout,
      boolean confineSecrets,
      List<String> secretOrigins,
      List<String> namedSites) {

    public boolean enforces() {
      return confineSecrets || !policies.isEmpty();
    }

    /** With the policies of one run. */
    public Requests with(List<RequestPolicy> more) {
      return new Requests(
          Stream.concat(policies.stream(), more.stream()).toList(),
          approver,
          approvalTimeout,
          confineSecrets,
          secretOrigins,
          namedSites);
    }

    /** Refuses a browser on which a request could get round the gate. */
    public void requireHoldsOn(Browser browser) {
      String proxy = browser.proxy();
      if (enforces() && browser.remote() != null && !(browser.onGrid() && proxy == null)) {
        throw new DiwallException(
            ErrorCodes.INCOMPATIBLE_OPTIONS,
            "Request rules, read-only and confined secrets cannot hold on a remote browser: its"
                + " WebSockets do not pass through this machine. Use a local browser, or a Grid"
                + " with no proxy.");
      } else if (enforces() && proxy != null && !proxy.startsWith("http://")) {
        throw new DiwallException(
            ErrorCodes.INCOMPATIBLE_OPTIONS,
            "Request rules, read-only and confined secrets can stand before an http:// proxy only:"
                + " WebSockets would get round them. Use such a proxy, or none.");
      }
    }
  }

  /**
   * The pace of a scenario, and the caps that stop it. A cap of 0 is none. A cap whose key was
   * mistyped is not in force, so each run says which keys were ignored.
   */
  public record Caps(
      Duration actionDelay,
      int maxPages,
      int maxActions,
      boolean ignoreWaf,
      List<String> ignoredKeys) {}

  /** Where runs are put on record. */
  public record Archive(
      @Nullable Path outputDirectory, @Nullable Path journal, @Nullable Duration retention) {}

  /** The settings that weaken a guarantee, by the name of their method. */
  public List<String> relaxations() {
    var relaxed = new ArrayList<String>();
    if (!guards.valueFilter) {
      relaxed.add("insecureDisableValueFilter");
    }
    if (browser.network().ignoreTlsErrors()) {
      relaxed.add("insecureIgnoreTlsErrors");
    }
    guards.exemptFields.forEach(field -> relaxed.add("insecureExemptField(" + field + ")"));
    return relaxed;
  }
}
