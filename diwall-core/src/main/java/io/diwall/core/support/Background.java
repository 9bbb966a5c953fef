package io.diwall.core.support;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Work on another core. The host's common pool is not used, since it may be full. */
public final class Background {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(work -> Daemon.of("diwall-paint", work));

  private Background() {}

  /** Starts the work. The wait for it cannot be interrupted, and throws what the work threw. */
  public static <T> Supplier<T> start(Supplier<T> work) {
    CompletableFuture<T> result = CompletableFuture.supplyAsync(work, THREADS);
    return () -> {
      try {
        return result.join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof Error error) {
          throw error;
        }
        throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
      }
    };
  }
}
