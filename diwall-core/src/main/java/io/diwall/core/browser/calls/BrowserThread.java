package io.diwall.core.browser.calls;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.PlaywrightException;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that may touch a Playwright connection.
 *
 * <p>Playwright's calls block without a deadline of their own, but give up cleanly when
 * interrupted. That is how a call is ended at its deadline, or when a dialog opens under it. No
 * Playwright exception leaves this class: its message quotes what was typed.
 */
public final class BrowserThread {
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final long PUMP_MILLIS = 50;

  /** Lets a call that starts just before the deadline finish and give the better diagnosis. */
  private static final long GRACE_MILLIS = 1_000;

  private record Call<T>(
      Supplier<T> work, Supplier<Optional<Fault>> obstacle, CompletableFuture<T> result) {}

  private final BlockingQueue<Call<?>> queue = new LinkedBlockingQueue<>();
  private final Thread thread =
      new Thread(this::serve, "diwall-browser-" + COUNT.incrementAndGet());
  private @Nullable Call<?> running;
  private volatile @Nullable Runnable pump;
  private volatile @Nullable Runnable meanwhile;
  private volatile boolean lost;

  public BrowserThread() {
    thread.setDaemon(true);
    thread.start();
  }

  public static Fault lostFault() {
    return new Fault(
        ErrorCodes.BROWSER_LOST,
        "a running browser",
        "the browser or its driver has died or stopped answering",
        "Nothing was retried. The journal says which steps were done; the next run gets a new"
            + " browser.");
  }

  public <T> T call(Deadline deadline, Supplier<T> work) {
    return call(deadline, Optional::empty, work);
  }

  /** Runs {@code work}, unless or until {@code obstacle} gives a reason not to. */
  public <T> T call(Deadline deadline, Supplier<Optional<Fault>> obstacle, Supplier<T> work) {
    var call = new Call<>(work, obstacle, new CompletableFuture<>());
    queue.add(call);
    try {
      if (lost) {
        throw lostFault();
      }
      return await(call.result(), Deadline.inMillis(deadline.millisLeft() + GRACE_MILLIS));
    } catch (ExecutionException e) {
      throw (Fault) requireNonNull(e.getCause());
    } catch (TimeoutException e) {
      throw abort(call, new Unanswered(deadline));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw abort(
          call,
          new Fault(
              ErrorCodes.INTERRUPTED,
              "",
              "the calling thread was interrupted",
              "Nothing was retried. The journal says which steps were done."));
    }
  }

  private <T> T await(CompletableFuture<T> result, Deadline limit)
      throws ExecutionException, InterruptedException, TimeoutException {
    while (true) {
      try {
        return result.get(Math.min(limit.millisLeft(), PUMP_MILLIS), TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        Optional.ofNullable(meanwhile).ifPresent(Runnable::run);
        if (limit.passed() && !result.isDone()) {
          throw e;
        }
      }
    }
  }

  /** Sets what a caller does while it waits: its call may be waiting for a request that is held. */
  public void meanwhile(@Nullable Runnable work) {
    meanwhile = work;
  }

  /** Runs {@code work} ahead of later calls, and does not wait for it. */
  public <T> CompletableFuture<T> submit(Supplier<T> work) {
    var call = new Call<>(work, Optional::empty, new CompletableFuture<>());
    queue.add(call);
    return call.result();
  }

  /** For event handlers: ends the call in progress if its obstacle has now appeared. */
  public synchronized void recheck() {
    Call<?> call = running;
    if (call != null) {
      call.obstacle().get().ifPresent(fault -> abort(call, fault));
    }
  }

  /** Sets what to do between calls. Playwright delivers events only while it is being called. */
  public void pumpWith(@Nullable Runnable roundTrip) {
    pump = roundTrip;
  }

  public boolean isLost() {
    return lost;
  }

  /** Fails every call, present and future, and ends the thread. */
  public synchronized void markLost() {
    lost = true;
    if (running != null) {
      running.result().completeExceptionally(lostFault());
    }
    thread.interrupt();
  }

  private synchronized Fault abort(Call<?> call, Fault fault) {
    call.result().completeExceptionally(fault);
    if (call.equals(running)) {
      thread.interrupt();
    }
    return fault;
  }

  /** Even after an {@code Error}, no caller is left to wait for a thread that is gone. */
  private void serve() {
    try {
      serveUntilLost();
    } finally {
      lost = true;
      for (Call<?> call = queue.poll(); call != null; call = queue.poll()) {
        call.result().completeExceptionally(lostFault());
      }
    }
  }

  private void serveUntilLost() {
    while (!lost) {
      try {
        Call<?> call = queue.poll(pump == null ? 1_000 : PUMP_MILLIS, TimeUnit.MILLISECONDS);
        Runnable roundTrip = pump;
        if (call != null) {
          run(call);
        } else if (roundTrip != null) {
          run(
              new Call<>(
                  () -> {
                    roundTrip.run();
                    return true;
                  },
                  Optional::empty,
                  new CompletableFuture<>()));
        }
      } catch (InterruptedException e) {
        // Only markLost interrupts an idle thread, and the loop checks for that.
      }
    }
  }

  private <T> void run(Call<T> call) {
    synchronized (this) {
      call.obstacle().get().ifPresent(call.result()::completeExceptionally);
      if (call.result().isDone()) {
        return;
      }
      running = call;
    }
    try {
      call.result().complete(call.work().get());
    } catch (PlaywrightException e) {
      Fault fault = translate(String.valueOf(e.getMessage()));
      call.result().completeExceptionally(lost ? fault : call.obstacle().get().orElse(fault));
    } catch (RuntimeException e) {
      call.result().completeExceptionally(Fault.of(e));
    } catch (Error e) {
      markLost();
      throw e;
    } finally {
      synchronized (this) {
        running = null;
        Thread.interrupted();
      }
    }
  }

  private Fault translate(String message) {
    if (message.contains("pipe closed")
        || message.contains("connection closed")
        || message.contains("driver is not responding")) {
      lost = true;
    }
    return lost ? lostFault() : new Rejected();
  }
}
