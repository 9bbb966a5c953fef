package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.browser.launch.BrowserPool;
import io.diwall.core.config.Settings;
import io.diwall.core.journal.RunArchive;
import io.diwall.core.support.Deadline;
import io.diwall.internal.Checks;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The runner: it lends each run or session a browser from its pool, and tidies up after the
 * forgetful.
 */
public final class PooledRunner implements Runner {
  private static final Logger LOG = LoggerFactory.getLogger(PooledRunner.class);
  private static final long SWEEP_MILLIS = 500;
  private static final int MAX_ARCHIVES = 10_000;
  private static final long LAST_RECORDS_MILLIS = 30_000;
  private static final long BUSY_SESSION_MILLIS = 3_000;

  private final Settings settings;
  private final BrowserPool pool;
  private final Map<Settings.Archive, RunArchive> archives = new ConcurrentHashMap<>();
  private final ActiveRuns work = new ActiveRuns();
  private final Set<LiveSession> sessions = ConcurrentHashMap.newKeySet();
  private final Thread janitor = new Thread(this::sweepUntilClosed, "diwall-janitor");
  private final Thread exitHook = new Thread(this::onExit, "diwall-exit");
  private final CountDownLatch closed = new CountDownLatch(1);

  public PooledRunner(Settings settings) {
    settings.browser().requireHoldsAllowList();
    settings.requests().requireHoldsOn(settings.browser());
    this.settings = settings;
    this.pool = new BrowserPool(settings.browser(), settings.pool());
    archiveFor(RunOptions.defaults());
    janitor.setDaemon(true);
    janitor.start();
    Runtime.getRuntime().addShutdownHook(exitHook);
  }

  @Override
  public RunResult run(Scenario scenario, RunOptions options) {
    work.begin();
    try {
      Run run = begin(scenario, options);
      return RunFinisher.onRecord(
          run, () -> RunFinisher.finish(run, run.stoppable(new ScenarioPlayer(run)::play), true));
    } finally {
      work.end();
    }
  }

  @Override
  public Session open(Scenario start, RunOptions options) {
    work.begin();
    try {
      Run run = begin(start, options);
      return RunFinisher.onRecord(run, () -> handOver(run));
    } catch (RuntimeException | Error e) {
      work.end();
      throw e;
    }
  }

  private Session handOver(Run run) {
    var player = new ScenarioPlayer(run);
    Ending ending = run.stoppable(player::play);
    if (ending.failure().isPresent()) {
      RunFinisher.finish(run, ending, true).orThrow();
    }
    var session =
        new LiveSession(
            run,
            player.pipeline(),
            ended -> {
              sessions.remove(ended);
              work.end();
            });
    sessions.add(session);
    session.openToOwner();
    return session;
  }

  /** An archive remembers when it last removed old runs. */
  private RunArchive archiveFor(RunOptions options) {
    if (archives.size() > MAX_ARCHIVES) {
      archives.clear();
    }
    Settings.Archive usual = settings.archive();
    return archives.computeIfAbsent(
        new Settings.Archive(
            options.outputDirectory().orElse(usual.outputDirectory()),
            options.journal().orElse(usual.journal()),
            usual.retention()),
        RunArchive::new);
  }

  @Override
  public boolean hasConsole() {
    return settings.steps().console() != null;
  }

  @Override
  public boolean drain(Duration limit) {
    work.refuseMore();
    boolean finished = work.awaitEnd(Deadline.in(Checks.notNegative(limit, "limit")));
    close();
    // What lost its browser just now is still being put on record.
    Deadline last = Deadline.inMillis(LAST_RECORDS_MILLIS);
    while (!work.awaitEnd(last.atMost(50))
        && !last.passed()
        && !Thread.currentThread().isInterrupted()) {
      closeSessions(false);
    }
    return finished;
  }

  private Run begin(Scenario scenario, RunOptions options) {
    requireNonNull(scenario, "scenario");
    requireNonNull(options, "options");

    pool.anticipate();
    WarmUp.startOnce();
    // The journal's lock cannot be taken while the flag is up; the run then ends at its first wait.
    boolean interrupted = Thread.interrupted();
    try {
      return new Run(settings, pool, archiveFor(options), scenario, options);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    // The hook stays until the end: a signal that comes now must wait for the reports.
    shutDown();
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException exiting) {
      // The hook finds nothing left to do.
    }
  }

  /** A session that ends while it still has its browser can save its login. */
  private synchronized void onExit() {
    refuseMore();
    sessions.forEach(LiveSession::endCalls);
    closeSessionsAsTheyComeFree();
    shutDown();
  }

  private synchronized void shutDown() {
    refuseMore();
    closeSessions(false);
    pool.close();
    // A session that was busy has now lost its browser, and its call is about to end.
    closeSessionsAsTheyComeFree();
  }

  /** Comes first, so that no waiting caller is given the place of a session that closes. */
  private void refuseMore() {
    work.refuseMore();
    closed.countDown();
    pool.stopLending();
  }

  private void closeSessionsAsTheyComeFree() {
    Deadline limit = Deadline.inMillis(BUSY_SESSION_MILLIS);
    while (!sessions.isEmpty() && !limit.passed()) {
      LockSupport.parkNanos(5_000_000);
      closeSessions(false);
    }
  }

  private void sweepUntilClosed() {
    try {
      while (!closed.await(SWEEP_MILLIS, TimeUnit.MILLISECONDS)) {
        closeSessions(true);
        pool.closeIdle();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void closeSessions(boolean onlyIfIdle) {
    for (LiveSession session : sessions) {
      try {
        session.closeIfFree(onlyIfIdle);
      } catch (DiwallException cleaned) {
        LOG.warn("Closing {} failed: {}", session, cleaned.getMessage());
      } catch (RuntimeException | Error e) { // The janitor must outlive it.
        LOG.warn("Closing {} failed: {}", session, OperatorLog.classAndPlace(e));
      }
    }
  }

  @Override
  public String toString() {
    return "Runner with " + sessions.size() + " open sessions";
  }
}
