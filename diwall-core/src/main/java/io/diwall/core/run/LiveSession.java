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
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.gate.WriteLog;
import io.diwall.core.page.view.Observer;
import io.diwall.core.page.view.StillTaker;
import io.diwall.core.pipeline.Author;
import io.diwall.core.pipeline.Step;
import io.diwall.core.pipeline.StepPipeline;
import io.diwall.core.result.CleanFailure;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run that an agent drives. Calls take turns, and a fault leaves only as a cleaned exception. */
final class LiveSession implements Session {
  private final Run run;
  private final StepPipeline pipeline;
  private final Observer observer;
  private final Consumer<LiveSession> onClose;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile Deadline idleUntil;
  private @Nullable CleanFailure fatal;
  private boolean closed;
  private boolean expired;
  private volatile boolean closing;

  /** The thread whose call is under way, and whether closing has interrupted it. */
  private final AtomicReference<@Nullable Thread> caller = new AtomicReference<>();

  private boolean callerInterrupted;

  LiveSession(Run run, StepPipeline pipeline, Consumer<LiveSession> onClose) {
    this.run = run;
    this.pipeline = pipeline;
    this.observer =
        new Observer(
            run.services(),
            run.context.record(),
            run.context.takesCaptures(),
            run.context.gate().sites()::noteLink);
    this.onClose = onClose;
    this.idleUntil = Deadline.in(run.context.settings().pool().sessionIdleLimit());
    pipeline.handOverToAgent();
    run.context.gate().whenHeld(this::attendBetweenCalls);
  }

  /** A request can be held while the agent thinks, when no thread is there to put the question. */
  private void attendBetweenCalls() {
    var thread =
        new Thread(
            () -> {
              lock.lock();
              try {
                run.context.gate().attend(run.services().browser()::isLost);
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
          pipeline.noteBusyTime();
          return seen;
        });
  }

  @Override
  public StepResult perform(Action action) {
    return perform(action, Author.OWNER);
  }

  @Override
  public Session asAgent() {
    return new AgentSession(this);
  }

  StepResult perform(Action action, Author author) {
    ActionSpec written = Specs.of(requireNonNull(action, "action"));
    Step step = Step.inSession(written, resolved(written), author);
    return inTurn(
        () -> {
          StepResult result = pipeline.take(step).result();
          result.failure().ifPresent(failure -> noteIfFatal((CleanFailure) failure));
          return result;
        });
  }

  /** A path with no base URL stays as it is, and fails as its step. */
  private ActionSpec resolved(ActionSpec action) {
    return run.context.settings().steps().baseUrl() == null ? action : run.absolute(action);
  }

  @Override
  public String tree() {
    return inTurn(observer::tree);
  }

  @Override
  public Still still(List<Target> areas) {
    return inTurn(
        () ->
            new StillTaker(run.services(), run.context.record(), run.context.takesCaptures())
                .take(areas));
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
            run.services().text().outdate();
            run.login.check(run.services());
          }
          return RunSignals.of(run, Optional.empty(), false);
        });
  }

  @Override
  public List<Write> writes() {
    lock.lock();
    try {
      WriteLog log = run.context.gate().log();
      boolean anyNews = !closed && fatal == null && log.hasNews();
      if (anyNews) {
        run.services().text().outdate();
      }
      return run.services().text().reporting(anyNews, log::all);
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
  public String operationId() {
    return run.context.record().operationId();
  }

  @Override
  public Path directory() {
    return run.context.record().directory();
  }

  @Override
  public Path report() {
    return run.context.record().report();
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
          after =
              RunFinisher.onRecord(
                      run,
                      () ->
                          RunFinisher.finish(
                              run, new Ending(before, Optional.empty(), List.of(), expired), false))
                  .failure();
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
          expired = true;
          run.log.warn("the session expired after " + idleUntil + " without a call");
          run.context
              .warnings()
              .add("The session was closed after " + idleUntil + " without a call.");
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
      if (expired) {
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
              ? Fault.caught(
                      () ->
                          run.services()
                              .browser()
                              .recover()
                              .ifPresent(done -> run.context.warnings().add(done.toString())))
                  .orElse(fault)
              : fault;
      CleanFailure failure = CleanFailure.of(reason, run.context.guards().text()::own);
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
      idleUntil = Deadline.in(run.context.settings().pool().sessionIdleLimit());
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
    return "Session " + run.context.record().operationId() + " in " + directory();
  }
}
