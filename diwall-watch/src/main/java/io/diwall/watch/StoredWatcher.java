package io.diwall.watch;

import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.Watcher;
import io.diwall.core.io.IoErrors;
import io.diwall.internal.Checks;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** The watcher: it locks a watch's folder, makes one operation and records the result. */
final class StoredWatcher implements Watcher {
  private final WatchSettings settings;

  private interface Task {
    void run(Operation operation) throws IOException, WatchedPage.Obstacle;
  }

  StoredWatcher(WatchSettings settings) {
    this.settings = settings;
  }

  @Override
  public WatchResult saveReference(Watch watch) {
    return make(watch, Operation::save, false);
  }

  @Override
  public WatchResult saveReference(Watch watch, Path png) {
    return make(watch, operation -> operation.save(png), false);
  }

  @Override
  public WatchResult check(Watch watch) {
    return make(watch, Operation::check, true);
  }

  @Override
  public WatchResult check(Watch watch, Path png) {
    return make(watch, operation -> operation.check(png), true);
  }

  @Override
  public WatchResult accept(Watch watch) {
    return make(watch, Operation::accept, false);
  }

  @Override
  public List<WatchResult> checkAll(List<Watch> watches) {
    ExecutorService threads =
        Executors.newFixedThreadPool(
            settings.concurrency(), task -> new Thread(task, "diwall-watch-check"));
    try {
      var results = new ArrayList<WatchResult>();
      for (Future<WatchResult> check :
          threads.invokeAll(
              watches.stream().<Callable<WatchResult>>map(watch -> () -> check(watch)).toList())) {
        results.add(check.get());
      }
      return List.copyOf(results);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e.getCause());
    } catch (InterruptedException e) {
      throw interrupted();
    } finally {
      threads.shutdownNow();
      Interval.awaitEnd(threads);
    }
  }

  @Override
  public List<WatchResult> history(Watch watch) {
    WatchFolder folder = folderOf(watch);
    try {
      return new History(folder.history).results();
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.STATE_UNREADABLE, folder.history + " cannot be read. Check its permissions.");
    }
  }

  @Override
  public Schedule every(Duration interval, List<Watch> watches, Consumer<WatchResult> listener) {
    List<Watch> copy = List.copyOf(watches);
    return new Interval(
        Checks.positive(interval, "interval"),
        () -> checkAll(copy),
        requireNonNull(listener, "listener"));
  }

  private WatchResult make(Watch watch, Task task, boolean alerting) {
    var outcome = new ResultBuilder(watch, settings.relaxation());
    WatchFolder folder = folderOf(watch);
    try (var unused = folder.lock()) {
      var history = new History(folder.history);
      Path entry = history.newEntry();
      var operation = new Operation(settings, watch, folder, entry, outcome);
      try {
        task.run(operation);
      } catch (WatchedPage.Obstacle obstacle) {
        outcome.state(obstacle.state);
        outcome.fail(codeOf(obstacle.state), String.valueOf(obstacle.getMessage()));
      } catch (DiwallException e) {
        outcome.fail(e.code(), e.getMessage());
      }
      if (alerting) {
        operation.deliverAlerts();
      }
      WatchResult result = outcome.result();
      if (!Thread.currentThread().isInterrupted()) {
        history.record(entry, result, settings.historyLimit());
      }
      return result;
    } catch (DiwallException e) {
      outcome.fail(e.code(), e.getMessage());
    } catch (IOException e) {
      outcome.fail(ErrorCodes.WRITE_FAILED, IoErrors.writeFailed(folder.directory, e).getMessage());
    } catch (InterruptedException e) {
      outcome.fail(ErrorCodes.INTERRUPTED, interrupted().getMessage());
    }
    return outcome.result();
  }

  private WatchFolder folderOf(Watch watch) {
    return new WatchFolder(watch, settings.references(), settings.histories());
  }

  private static String codeOf(WatchResult.State state) {
    return switch (state) {
      case BLOCKED -> ErrorCodes.WAF_BLOCKED;
      case LOGIN_LOST -> ErrorCodes.LOGIN_LOST;
      default -> ErrorCodes.SITE_UNAVAILABLE;
    };
  }

  private static DiwallException interrupted() {
    Thread.currentThread().interrupt();
    return new DiwallException(ErrorCodes.INTERRUPTED, "The check was interrupted.");
  }
}
