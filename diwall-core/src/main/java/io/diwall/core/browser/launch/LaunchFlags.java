package io.diwall.core.browser.launch;

import io.diwall.core.browser.network.Relay;
import io.diwall.core.browser.network.Traffic;
import io.diwall.core.config.Settings;
import java.util.ArrayList;
import java.util.List;

/** Chromium's command line. */
final class LaunchFlags {

  /**
   * A second {@code --disable-features} replaces Playwright's, so its choices are repeated first.
   */
  private static final List<String> DISABLED_FEATURES =
      List.of(
          "AvoidUnnecessaryBeforeUnloadCheckSync",
          "DestroyProfileOnBrowserClose",
          "DialMediaRouteProvider",
          "GlobalMediaControls",
          "HttpsUpgrades",
          "LensOverlay",
          "MediaRouter",
          "PaintHolding",
          "ThirdPartyStoragePartitioning",
          "BlockOriginHeaderModificationOnRedirect",
          "AvoidCorsURLLoaderRestartOnRedirect",
          "Translate",
          "AutoDeElevate",
          "OptimizationHints",
          "NetworkTimeServiceQuerying",
          "AimEnabled",
          // Full Chromium would start renderers for these in every context, and none would be used.
          "WebUIOmniboxPopup",
          "WebUIOmniboxAimPopup",
          "SpareRendererForSitePerProcess",
          // These tell the browser's maker about the forms and pages that are visited.
          "AutofillServerCommunication",
          "PreconnectToSearch",
          "SearchPrefetchServicePrefetching",
          // These send a page's requests round the request gate.
          "Prerender2",
          "Reporting",
          "NetworkErrorLogging",
          "FedCm",
          "EmailVerificationProtocol",
          "WebPayments",
          "ServiceWorkerPaymentApps",
          "DeviceBoundSessions",
          "WebAppInstallation",
          "ConversionMeasurement",
          "InterestGroupStorage",
          "SharedStorageAPI");

  /**
   * Playwright's choice, and then no room for the prefetches of speculation rules, which go round
   * the request gate and have no switch of their own.
   */
  private static final List<String> ENABLED_FEATURES =
      List.of(
          "CDPScreenshotNewSurface",
          "PrefetchSchedulerTesting:kPrefetchSchedulerTestingActiveSetSizeLimitForBase/0"
              + "/kPrefetchSchedulerTestingActiveSetSizeLimitForBurst/0");

  private LaunchFlags() {}

  static List<String> of(Settings.Browser settings, Relay relay) {
    var flags = new ArrayList<>(anywhere(settings));
    // The browser's own services have no route out: the relay passes on only what a run asked for,
    // and a context that does not use it brings its own proxy.
    flags.add("--proxy-server=" + (settings.relaysAll() ? relay.bothPorts() : Traffic.DEAD_END));
    flags.add("--proxy-bypass-list=<-loopback>");
    return flags;
  }

  /** Those that need nothing of this machine. */
  static List<String> anywhere(Settings.Browser settings) {
    var flags =
        new ArrayList<>(
            List.of(
                // A name can carry a secret too, and the relay looks up its own.
                "--host-resolver-rules="
                    + (settings.relaysAll()
                        ? "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
                        : "MAP nowhere.invalid ~NOTFOUND"),
                "--disable-features=" + String.join(",", DISABLED_FEATURES),
                "--enable-features=" + String.join(",", ENABLED_FEATURES),
                "--disable-domain-reliability",
                "--no-pings",
                // A link must not be able to search a page for hidden text, nor a service worker
                // send requests round the gate.
                "--disable-blink-features=TextFragmentIdentifiers,BackgroundFetch",
                // Frames stay paced by the browser: without a rate limit each animation spins a
                // core, and under begin-frame control none runs between captures.
                // What is drawn must be where scripts measure it, or a mask could trail its secret.
                "--disable-threaded-animation",
                "--disable-smooth-scrolling"));
    if (settings.confinesWebRtc()) {
      flags.add("--force-webrtc-ip-handling-policy=disable_non_proxied_udp");
      flags.add("--webrtc-ip-handling-policy=disable_non_proxied_udp");
    }
    return flags;
  }
}
