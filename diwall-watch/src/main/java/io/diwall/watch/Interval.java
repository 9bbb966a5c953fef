package io.diwall.watch;

import io.diwall.WatchResult;
import io.diwall.Watcher;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rounds of checks on a thread of their own. */
final class Interval implements Watcher.Schedule {
  private static final Logger LOG = LoggerFactory.getLogger(Interval.class);

  private final ScheduledExecutorService timer;
  private final Supplier<List<WatchResult>> round;
  private final Consumer<WatchResult> listener;
  private volatile @Nullable Thread thread;

  @SuppressWarnings("FutureReturnValueIgnored") // A round catches what it throws.
  Interval(Duration interval, Supplier<List<WatchResult>> round, Consumer<WatchResult> listener) {
    this.round = round;
    this.listener = listener;
    timer = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "diwall-watch"));
    timer.scheduleWithFixedDelay(this::playRound, 0, interval.toNanos(), TimeUnit.NANOSECONDS);
  }

  private void playRound() {
    thread = Thread.currentThread();
    try {
      round.get().forEach(this::tell);
    } catch (RuntimeException e) {
      if (!timer.isShutdown()) {
        LOG.error("A round of checks failed. The next one is still due.", e);
      }
    }
  }

  private void tell(WatchResult result) {
    try {
      listener.accept(result);
    } catch (RuntimeException | AssertionError e) {
      LOG.warn("A watch listener threw.", e);
    }
  }

  @Override
  public void close() {
    if (Thread.currentThread().equals(thread)) {
      timer.shutdown(); // The listener is closing its own schedule.
    } else {
      timer.shutdownNow();
      awaitEnd(timer);
    }
  }

  /** Waits even on an interrupted thread, so that no check writes after its caller has moved on. */
  static void awaitEnd(ExecutorService threads) {
    boolean interrupted = Thread.interrupted();
    try {
      if (!threads.awaitTermination(1, TimeUnit.MINUTES)) {
        LOG.warn("A check or listener is still running a minute after it was interrupted.");
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
