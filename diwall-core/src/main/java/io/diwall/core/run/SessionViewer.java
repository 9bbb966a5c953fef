package io.diwall.core.run;

import io.diwall.core.page.owner.LiveView;
import io.diwall.core.support.Daemon;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Shows a console what a session's page does between calls, while somebody watches. */
final class SessionViewer {
  private static final long PERIOD_NANOS = 250_000_000;

  /** An agent that is this quick has its steps' own captures shown, and waits for no other. */
  private static final long QUIET_MILLIS = 500;

  private final Run run;
  private final LiveView view;
  private final Lock lock;
  private volatile Deadline quiet = Deadline.inMillis(0);

  SessionViewer(Run run, LiveView view, Lock lock) {
    this.run = run;
    this.view = view;
    this.lock = lock;
  }

  void start(BooleanSupplier closing) {
    Daemon.of(
            "diwall-viewer",
            () -> {
              while (!closing.getAsBoolean()) {
                if (view.console().isWatched() && quiet.passed() && lock.tryLock()) {
                  try {
                    if (!closing.getAsBoolean()) {
                      Fault.caught(this::refresh);
                    }
                  } finally {
                    lock.unlock();
                  }
                }
                LockSupport.parkNanos(PERIOD_NANOS);
              }
            })
        .start();
  }

  /** Call with the lock held. */
  void callEnded() {
    quiet = Deadline.inMillis(QUIET_MILLIS);
    view.outdate();
  }

  private void refresh() {
    view.refresh();
    var log = run.context.gate().log();
    view.console().wroteLater(run.services().text().reporting(log.hasNews(), log::sinceLastStep));
    // A page that never rests must leave the agent most of the time.
    quiet = Deadline.inMillis(QUIET_MILLIS);
  }
}
