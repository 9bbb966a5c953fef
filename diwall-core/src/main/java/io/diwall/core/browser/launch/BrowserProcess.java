package io.diwall.core.browser.launch;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.PlaywrightException;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.BrowserThread;
import io.diwall.core.browser.driver.ChildEnvironment;
import io.diwall.core.browser.driver.DriverLauncher;
import io.diwall.core.browser.driver.DriverTap;
import io.diwall.core.browser.driver.PlaywrightInternals;
import io.diwall.core.browser.network.Relay;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.config.Settings;
import io.diwall.core.io.Folders;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A driver, its browser and their owner thread. One run or session uses it at a time. */
public final class BrowserProcess {
  private static final Logger LOG = LoggerFactory.getLogger(BrowserProcess.class);
  private static final Duration START_LIMIT = Duration.ofSeconds(90);
  private static final Duration UNPACK_LIMIT = Duration.ofSeconds(20);

  public final BrowserThread thread;
  public final DriverTap tap = new DriverTap();
  public final DownloadProgress downloads = new DownloadProgress();
  private final ProcessFamily processes = new ProcessFamily();
  private final Path scratch;
  private final AtomicBoolean known = new AtomicBoolean();
  private volatile @Nullable CompletableFuture<Playwright> early;
  private volatile @Nullable Browser browser;
  private volatile @Nullable Relay relay;
  private volatile @Nullable GridSession onGrid;
  private volatile @Nullable String sandboxWarning;
  private volatile boolean confinesWebRtc;
  private volatile boolean relaysAll;

  /** The scratch folder holds the profile and downloads in progress, and goes with the browser. */
  BrowserProcess() {
    try {
      scratch = Files.createTempDirectory("diwall-");
    } catch (IOException e) {
      throw Fault.writeFailed(Path.of(System.getProperty("java.io.tmpdir")), e);
    }
    thread = new BrowserThread(); // Last, since nobody could end it after a failure above.
  }

  /** Begins to start the driver, which takes as long as the browser does. */
  void startDriver(Settings.Browser settings) {
    // With channel logging start() refuses, and nothing may be printed before that.
    if (!ChildEnvironment.logsChannel()) {
      early =
          thread.submit(
              () ->
                  DriverLauncher.start(settings.launch().cacheDriver(), scratch, tap, this::adopt));
    }
  }

  /** Ending a driver while it is being unpacked would leave half of it, in two places. */
  void awaitUnpacking() {
    CompletableFuture<Playwright> driver = early;
    Deadline limit = Deadline.in(UNPACK_LIMIT);
    while (driver != null
        && !driver.isDone()
        && processes.isEmpty()
        && !isLost()
        && !limit.passed()) {
      LockSupport.parkNanos(2_000_000);
    }
  }

  boolean hasStarted() {
    return browser != null;
  }

  /** Its flags were set when it started. */
  boolean suits(Settings.Browser settings) {
    return settings.remote() != null
        || (confinesWebRtc == settings.confinesWebRtc() && relaysAll == settings.relaysAll());
  }

  void start(Settings.Browser settings, Duration maxWait) {
    confinesWebRtc = settings.confinesWebRtc();
    relaysAll = settings.relaysAll();
    PlaywrightInternals.require();
    ChildEnvironment.refuseChannelLogging();
    RemoteBrowser remote = settings.onGrid() ? askGrid(settings, maxWait) : settings.remote();
    Path executable = remote == null ? BrowserFinder.require(settings) : null;
    relay = remote == null ? new Relay(settings.proxy()) : null;
    browser =
        thread.call(
            Deadline.in(START_LIMIT),
            () -> {
              // Calls run in order, so an early start is over. One that failed fails again here,
              // aloud.
              CompletableFuture<Playwright> driver = early;
              BrowserType chromium =
                  (driver != null && !driver.isCompletedExceptionally()
                          ? driver.join()
                          : DriverLauncher.start(
                              settings.launch().cacheDriver(), scratch, tap, this::adopt))
                      .chromium();
              Browser started =
                  remote != null
                      ? connect(chromium, remote)
                      : launch(chromium, requireNonNull(executable), settings);
              started.onDisconnected(gone -> thread.markLost());
              processes.noteDescendants();
              downloads.follow(started);
              return started;
            });
    LOG.debug("Browser started");
  }

  private RemoteBrowser askGrid(Settings.Browser settings, Duration maxWait) {
    var session = new GridSession(requireNonNull(settings.remote()), settings);
    onGrid = session;
    RemoteBrowser socket = session.awaitSocket(maxWait);
    if (!session.isSandboxed()) {
      sandboxWarning = "Chromium's sandbox is off, because it did not start with it on the Grid.";
    }
    return socket;
  }

  public Browser browser() {
    return requireNonNull(browser);
  }

  /** Only a local browser has one. */
  public Relay relay() {
    return requireNonNull(relay);
  }

  /** Ends the connections that the relay holds for a context. */
  public void endRelaying() {
    Optional.ofNullable(relay).ifPresent(open -> open.serve(null));
  }

  /** What weakens this browser on this machine. */
  public List<String> warnings() {
    var warnings = new ArrayList<String>();
    if (sandboxWarning != null) {
      warnings.add(sandboxWarning);
    }
    // Orphans go to the first process, and Java collects only the children that it started.
    if (ProcessHandle.current().pid() == 1) {
      warnings.add(
          "Java is this container's first process, so each browser that ends leaves zombie"
              + " processes. Start the container with an init, as docker run --init does.");
    }
    return warnings;
  }

  /** Whether this is the first time of asking, so that its warnings are logged once. */
  public boolean isNew() {
    return !known.getAndSet(true);
  }

  public boolean isLost() {
    return thread.isLost();
  }

  /** Ends every process at once: nothing in a throwaway profile is worth a graceful exit. */
  public synchronized void kill() {
    thread.markLost();
    // First, like a local browser: it would send the requests that are being held.
    Optional.ofNullable(onGrid).ifPresent(GridSession::close);
    processes.noteDescendants();
    Optional.ofNullable(relay).ifPresent(Relay::close);
    processes.kill();
    Folders.deleteQuietly(scratch);
  }

  /** The driver may come up after its caller has given up on it. */
  private synchronized void adopt(ProcessHandle driver) {
    processes.add(driver);
    if (isLost()) {
      kill();
    }
  }

  private Browser launch(BrowserType chromium, Path executable, Settings.Browser settings) {
    var options =
        new BrowserType.LaunchOptions()
            .setExecutablePath(executable)
            .setHeadless(!settings.launch().headed())
            .setEnv(ChildEnvironment.forBrowser(scratch))
            .setArgs(LaunchFlags.of(settings, relay()))
            .setDownloadsPath(scratch.resolve("downloads"))
            .setHandleSIGINT(false)
            .setTimeout(40_000);
    if ("root".equals(System.getProperty("user.name"))) {
      sandboxWarning = "Chromium's sandbox is off, because it cannot run as root.";
    } else {
      try {
        return chromium.launch(options.setChromiumSandbox(true));
      } catch (PlaywrightException e) {
        if (!Texts.containsIgnoringCase(String.valueOf(e.getMessage()), "sandbox")) {
          throw launchFault(executable, settings, e);
        }
        sandboxWarning =
            "Chromium's sandbox is off, because this system does not allow it. Enable user"
                + " namespaces or install chromium-sandbox.";
      }
    }
    try {
      return chromium.launch(options.setChromiumSandbox(false));
    } catch (PlaywrightException e) {
      throw launchFault(executable, settings, e);
    }
  }

  /** The browser has seen no page or secret yet, so its own complaint can be passed on. */
  private static Fault launchFault(
      Path executable, Settings.Browser settings, PlaywrightException e) {
    String complaint =
        String.valueOf(e.getMessage())
            .lines()
            .filter(line -> line.contains("[err]"))
            .findFirst()
            .map(line -> Texts.cut(line.substring(line.indexOf("[err]") + 5).strip(), 300))
            .orElse("it exited at once");
    return new Fault(
        ErrorCodes.BROWSER_MISSING,
        executable + " to start",
        complaint,
        settings.launch().headed()
            ? "Headed mode needs a display."
            : "Check that it is a Chromium and runs from a terminal.");
  }

  private static Browser connect(BrowserType chromium, RemoteBrowser remote) {
    try {
      return remote.protocol() == RemoteBrowser.Protocol.CDP
          ? CdpDiscovery.connect(chromium, remote)
          : chromium.connect(
              remote.endpoint(), new BrowserType.ConnectOptions().setTimeout(30_000));
    } catch (PlaywrightException e) {
      throw new Fault(
          ErrorCodes.BROWSER_MISSING,
          "a browser at " + remote,
          "the connection failed",
          remote.protocol() == RemoteBrowser.Protocol.CDP
              ? "Check the endpoint."
              : "Check the endpoint. A Playwright server must run version 1.64.");
    }
  }
}
