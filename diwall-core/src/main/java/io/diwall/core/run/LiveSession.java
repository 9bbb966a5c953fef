package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Observation;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Signals;
import io.diwall.StepResult;
import io.diwall.Still;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.View;
import io.diwall.Write;
import io.diwall.core.act.Step;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run that an agent drives. Calls take turns, and a fault leaves only as a cleaned exception. */
final class LiveSession implements Session {
  private final Run run;
  private final StepRunner stepRunner;
  private final Observer observer;
  private final Consumer<LiveSession> onClose;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile Deadline idleUntil;
  private @Nullable CleanFailure fatal;
  private boolean closed;
  private volatile boolean closing;

  /** The thread whose call is under way, and whether closing has interrupted it. */
  private final AtomicReference<@Nullable Thread> caller = new AtomicReference<>();

  private boolean callerInterrupted;

  LiveSession(Run run, StepRunner stepRunner, Consumer<LiveSession> onClose) {
    this.run = run;
    this.stepRunner = stepRunner;
    this.observer = new Observer(run);
    this.onClose = onClose;
    this.idleUntil = Deadline.in(run.settings.pool().sessionIdleLimit());
    stepRunner.handOverToAgent();
    run.gate.whenHeld(this::attendBetweenCalls);
  }

  /** A request can be held while the agent thinks, when no thread is there to put the question. */
  private void attendBetweenCalls() {
    var thread =
        new Thread(
            () -> {
              lock.lock();
              try {
                run.gate.attend(run.services().browser()::isLost);
              } finally {
                lock.unlock();
              }
            },
            "diwall-question");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public Observation observe(View view) {
    return inTurn(
        () -> {
          Observation seen = observer.observe(view);
          stepRunner.notePace();
          return seen;
        });
  }

  @Override
  public StepResult perform(Action action) {
    ActionSpec given = Specs.of(requireNonNull(action, "action"));
    ActionSpec spec = given.without(Arg.FROM_MODEL).without(Arg.ANY_FIELD);
    var step = new Step(resolved(spec), Map.of(), run.options.captureInterval());
    step.fromModel = given.is(Arg.FROM_MODEL);
    step.anyField = given.is(Arg.ANY_FIELD);
    return inTurn(
        () -> {
          if (step.fromModel) {
            spec.texts().forEach(run.guards.secrets()::noteModelWords);
          }
          StepResult result = stepRunner.take(spec, step, 0);
          result.failure().ifPresent(failure -> noteIfFatal((CleanFailure) failure));
          return result;
        });
  }

  /** A path with no base URL stays as it is, and fails as its step. */
  private ActionSpec resolved(ActionSpec action) {
    return run.settings.steps().baseUrl() == null ? action : run.absolute(action);
  }

  @Override
  public String tree() {
    return inTurn(observer::tree);
  }

  @Override
  public Still still(List<Target> areas) {
    return inTurn(() -> new StillTaker(run, run.services()).take(areas));
  }

  @Override
  public List<VaultEntry> secrets() {
    return inTurn(observer::secrets);
  }

  @Override
  public Signals signals() {
    return inTurn(
        () -> {
          if (fatal == null) {
            run.briefly(run.services().pageSecrets()::learnWhatCanBe);
            run.checkLogin();
          }
          return RunSignals.of(run);
        });
  }

  @Override
  public List<Write> writes() {
    lock.lock();
    try {
      if (!closed && fatal == null && run.gate.log().hasNews()) {
        StepRunner.guarded(() -> run.briefly(run.services().pageSecrets()::learnWhatCanBe));
      }
      return run.gate.log().all();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void saveLogin(Path file) {
    inTurn(() -> run.saveLogin(file.toAbsolutePath()));
  }

  @Override
  public Scenario export() {
    lock.lock();
    try {
      return run.exported();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public Path directory() {
    return run.record.directory();
  }

  @Override
  public Path report() {
    return run.record.report();
  }

  @Override
  public void close() {
    endCalls();
    lock.lock();
    try {
      if (!closed) {
        closed = true;

        Optional<Failure> before = Optional.ofNullable(fatal);
        Optional<Failure> after;
        try {
          after = RunFinisher.onRecord(run, () -> RunFinisher.of(run, before, false)).failure();
        } finally {
          onClose.accept(this);
        }
        if (before.isEmpty()
            && after
                .filter(failure -> failure.code().equals(ErrorCodes.WRITE_FAILED))
                .isPresent()) {
          throw ((CleanFailure) after.get()).toException(report());
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /** Interrupts the call that is under way, and refuses those to come. */
  void endCalls() {
    closing = true;
    synchronized (caller) {
      Thread busy = caller.get();
      if (busy != null && !busy.equals(Thread.currentThread())) {
        callerInterrupted = true;
        busy.interrupt();
      }
    }
  }

  /** Closes the session unless a call is under way. */
  void closeIfFree(boolean onlyIfIdle) {
    if ((!onlyIfIdle || idleUntil.passed()) && lock.tryLock()) {
      try {
        if (onlyIfIdle && !closed) {
          run.expired = true;
          run.log.warn("the session expired after " + idleUntil + " without a call");
          run.frictions.warn("The session was closed after " + idleUntil + " without a call.");
        }
        close();
      } finally {
        lock.unlock();
      }
    }
  }

  private <T> T inTurn(Supplier<T> work) {
    lock.lock();
    try {
      if (run.expired) {
        throw new DiwallException(
            ErrorCodes.SESSION_EXPIRED,
            "The session was closed after "
                + idleUntil
                + " without a call. Open a new one, or raise sessionIdleLimit.");
      }
      synchronized (caller) {
        if (closing) {
          throw new IllegalStateException("This session is closed.");
        }
        caller.set(Thread.currentThread());
      }
      return work.get();
    } catch (Error e) {
      fatal = RunFinisher.failureFor(run, e);
      close();
      throw e;
    } catch (Fault fault) {
      Fault reason =
          fault instanceof Unanswered || fault.is(ErrorCodes.TAB_LOST)
              ? StepRunner.guarded(
                      () ->
                          run.services()
                              .browser()
                              .recover()
                              .ifPresent(done -> run.frictions.warn(done.toString())))
                  .orElse(fault)
              : fault;
      CleanFailure failure = CleanFailure.of(reason, run.guards.text());
      noteIfFatal(failure);
      throw failure.toException(report());
    } finally {
      synchronized (caller) {
        caller.set(null);
        if (callerInterrupted) {
          // The thread is the host's, which asked for no interruption.
          callerInterrupted = false;
          Thread.interrupted();
        }
      }
      idleUntil = Deadline.in(run.settings.pool().sessionIdleLimit());
      lock.unlock();
    }
  }

  private void noteIfFatal(CleanFailure failure) {
    if (fatal == null && failure.code().equals(ErrorCodes.BROWSER_LOST)) {
      fatal = failure;
      run.log.failed(failure.code());
    }
  }

  @Override
  public String toString() {
    return "Session " + run.record.operationId() + " in " + directory();
  }
}
