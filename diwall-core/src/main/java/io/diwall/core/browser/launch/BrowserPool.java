package io.diwall.core.browser.launch;

import io.diwall.ErrorCodes;
import io.diwall.core.config.Settings;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Lends browsers, starts them on demand up to a limit, and closes those that lie idle. */
public final class BrowserPool {
  private static final long UNCLAIMED_MILLIS = 5_000;

  private record Idle(BrowserProcess browser, Deadline until) {}

  private final Settings.Browser settings;
  private final Settings.Pool limits;
  private final Semaphore places;
  private final Deque<Idle> idle = new ArrayDeque<>();
  private final Set<BrowserProcess> all = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public BrowserPool(Settings.Browser settings, Settings.Pool limits) {
    this.limits = limits;
    this.settings = settings;
    this.places = new Semaphore(limits.maxBrowsers(), true);
  }

  /** In an empty pool, gets a driver going while the caller checks and records its run. */
  public void anticipate() {
    BrowserProcess browser = null;
    synchronized (idle) {
      if (all.isEmpty() && !closed) {
        try {
          browser = new BrowserProcess();
          all.add(browser);
          idle.push(new Idle(browser, Deadline.inMillis(UNCLAIMED_MILLIS)));
          browser.startDriver(settings);
        } catch (Fault noScratchFolder) {
          // Borrowing meets the same fault, and reports it on the run.
        }
      }
    }
    if (browser != null && settings.launch().cacheDriver()) {
      // The driver takes longest to start, so nothing competes with it until its process exists.
      browser.awaitUnpacking();
    }
  }

  /** Returns a browser that answers. Every call must be matched by {@link #giveBack}. */
  public BrowserProcess borrow(Settings.Browser ofRun) {
    Deadline patience = Deadline.in(limits.maxWait());
    waitForPlace(patience);
    BrowserProcess browser = null;
    try {
      requireOpen();
      for (browser = takeIdle(); browser != null && browser.hasStarted(); browser = takeIdle()) {
        if (browser.suits(ofRun) && answers(browser)) {
          return browser;
        }
        discard(browser);
      }
      browser = browser != null ? browser : new BrowserProcess();
      all.add(browser);
      // Either this sees the closing, or close() sees this browser.
      requireOpen();
      browser.start(ofRun, Duration.ofMillis(patience.millisLeft()));
      return browser;
    } catch (RuntimeException | Error e) {
      if (browser != null) {
        discard(browser);
      }
      places.release();
      throw e;
    }
  }

  public void giveBack(BrowserProcess browser) {
    // A Grid's slots are shared, so none is held idle.
    if (closed || browser.isLost() || settings.onGrid()) {
      discard(browser);
    } else {
      synchronized (idle) {
        idle.push(new Idle(browser, Deadline.in(limits.browserIdleLimit())));
      }
    }
    places.release();
  }

  public void closeIdle() {
    List<Idle> expired;
    synchronized (idle) {
      expired = idle.stream().filter(entry -> entry.until().passed()).toList();
      idle.removeAll(expired);
    }
    expired.forEach(this::discardIdle);
  }

  /** Wakes the callers that wait: each finds the pool closed, and passes the place on. */
  public void stopLending() {
    closed = true;
    places.release();
  }

  /** Ends every browser, in use or not. Call {@link #stopLending} first. */
  public void close() {
    List<Idle> unused;
    synchronized (idle) {
      unused = List.copyOf(idle);
      idle.clear();
    }
    unused.forEach(this::discardIdle);
    List.copyOf(all).forEach(this::discard);
  }

  private void requireOpen() {
    if (closed) {
      throw new Fault(
          ErrorCodes.BROWSER_LOST,
          "a browser",
          "the runner was closed before the run began",
          "Nothing was done.");
    }
  }

  private void waitForPlace(Deadline patience) {
    try {
      if (!places.tryAcquire(patience.millisLeft(), TimeUnit.MILLISECONDS)) {
        throw new Fault(
            ErrorCodes.POOL_EXHAUSTED,
            "a free browser within " + limits.maxWait().toMillis() + " ms",
            "all " + limits.maxBrowsers() + " are in use",
            "Close the sessions that you no longer need, or raise maxBrowsers.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Fault(
          ErrorCodes.INTERRUPTED,
          "",
          "the calling thread was interrupted before the run began",
          "");
    }
  }

  private @Nullable BrowserProcess takeIdle() {
    synchronized (idle) {
      return idle.isEmpty() ? null : idle.pop().browser();
    }
  }

  /** A browser can die or freeze while it is idle; that must not fail the next run. */
  private static boolean answers(BrowserProcess process) {
    try {
      return process.thread.call(
          Deadline.inMillis(3_000),
          () -> {
            process.browser().newBrowserCDPSession().detach();
            return true;
          });
    } catch (Fault fault) {
      if (fault.is(ErrorCodes.INTERRUPTED)) {
        throw fault;
      }
      return false;
    }
  }

  /** An anticipated driver goes unclaimed when its run is refused before it needs a browser. */
  private void discardIdle(Idle entry) {
    entry.browser().awaitUnpacking();
    discard(entry.browser());
  }

  private void discard(BrowserProcess browser) {
    browser.kill();
    all.remove(browser);
  }
}
