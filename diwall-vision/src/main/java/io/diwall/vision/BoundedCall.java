package io.diwall.vision;

import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Bounds a whole call, where the clients' own timeouts cover only a part of it. */
final class BoundedCall {
  private BoundedCall() {}

  static <T> T within(Duration limit, Supplier<T> call) {
    var task = new FutureTask<>(call::get);
    var thread = new Thread(task, "diwall-vision");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw Backend.failed(
          "The model did not answer within "
              + limit.toSeconds()
              + " s. Raise its timeout, or choose a smaller model.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DiwallException(ErrorCodes.INTERRUPTED, "Interrupted while waiting for the model.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof DiwallException known) {
        throw known;
      }
      throw Backend.failed(
          "The model's client failed with "
              + requireNonNull(e.getCause()).getClass().getName()
              + ". Check the server's address.");
    } finally {
      task.cancel(true);
    }
  }
}
