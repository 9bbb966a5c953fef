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
import io.diwall.core.console.Control;
import io.diwall.core.gate.WriteLog;
import io.diwall.core.page.view.Observer;
import io.diwall.core.page.view.StillTaker;
import io.diwall.core.pipeline.Author;
import io.diwall.core.pipeline.RunContext;
import io.diwall.core.pipeline.Step;
import io.diwall.core.pipeline.StepPipeline;
import io.diwall.core.result.CleanFailure;
import io.diwall.core.support.Daemon;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Checks;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run that an agent drives. Calls take turns, and a fault leaves only as a cleaned exception. */
final class LiveSession implements Session {
  /** Below the minute after which MCP clients give up on a call. */
  private static final Duration MODELS_PATIENCE = Duration.ofSeconds(45);

  private final Run run;
  private final StepPipeline pipeline;
  private final Observer observer;
  private final Consumer<LiveSession> onClose;
  private final ReentrantLock lock = new ReentrantLock();
  private final OwnersTurns turns = new OwnersTurns();
  private final Optional<SessionViewer> viewer;
  private volatile Deadline idleUntil;
  private volatile @Nullable CleanFailure fatal;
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
    this.viewer = run.services().liveView().map(view -> new SessionViewer(run, view, lock));
    pipeline.handOverToAgent();
    run.context.gate().whenHeld(this::attendBetweenCalls);
    if (run.context.options().keepsLogins()) {
      keepLoginsBetweenCalls();
    }
  }

  /** A page renews its tokens while the agent thinks. */
  private void keepLoginsBetweenCalls() {
    CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS)
        .execute(
            () -> {
              if (lock.tryLock()) {
                try {
                  if (!closing) {
                    run.login.keep(run.services().browser());
                  }
                } finally {
                  lock.unlock();
                }
              }
              if (!closing) {
                keepLoginsBetweenCalls();
              }
            });
  }

  /** From now on its console can stop it, take it over, and see it between calls. */
  void openToOwner() {
    viewer.ifPresent(shown -> shown.start(() -> closing));
    run.context
        .console()
        .ifPresent(
            console -> {
              console.whenStopped(
                  () -> Daemon.of("diwall-stop", () -> Fault.caught(this::close)).start());
              Control control = console.control();
              // A step that asks for the owner may have got there first.
              control.whenWanted(
                  () ->
                      turns.start(
                          () ->
                              exclusively(
                                  () ->
                                      control.isWanted()
                                          ? Optional.of(take(Step.takeOver()))
                                          : Optional.empty())));
            });
  }

  @Override
  public List<StepResult> awaitOwner(Duration patience) {
    turns.awaitEnd(Checks.notNegative(patience, "patience"));
    requireNotStopped();
    return turns.takeUntold();
  }

  /** A model's call must end long before a person may be done, so their turn goes on without it. */
  StepResult performForModel(Action action) {
    Step step = stepOf(action, Author.MODEL);
    if (step.action().kind() != Kind.ASK_OWNER || !viewer.isPresent()) {
      requireNoNews(awaitOwner(MODELS_PATIENCE));
      return inTurn(
          () -> {
            requireNoNews(turns.takeUntold());
            return take(step);
          });
    }
    if (turns.isQuiet()) {
      turns.start(() -> Optional.of(exclusively(() -> take(step))));
    }
    return awaitOwner(MODELS_PATIENCE).stream()
        .reduce((earlier, later) -> later)
        .orElseGet(() -> inTurn(() -> take(step)));
  }

  private static void requireNoNews(List<StepResult> untold) {
    if (!untold.isEmpty()) {
      throw new DiwallException(
          ErrorCodes.OWNER_STEPPED_IN,
          "Nothing was done, since the page may have changed. Look at it again.\n"
              + untold.get(untold.size() - 1));
    }
  }

  private void requireNotStopped() {
    if (run.context.isStopped()) {
      throw stopped().toException(report());
    }
  }

  private CleanFailure stopped() {
    CleanFailure known = fatal;
    return known != null && known.code().equals(ErrorCodes.STOPPED_BY_OWNER)
        ? known
        : CleanFailure.of(RunContext.stopFault(), run.context.guards().text()::own);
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
    Step step = stepOf(action, Author.OWNER);
    return inTurn(() -> take(step));
  }

  @Override
  public Session asAgent() {
    return new AgentSession(this);
  }

  private Step stepOf(Action action, Author author) {
    ActionSpec written = Specs.of(requireNonNull(action, "action"));
    return Step.inSession(written, resolved(written), author);
  }

  private StepResult take(Step step) {
    StepResult result = pipeline.take(step).result();
    result.failure().ifPresent(failure -> noteIfFatal((CleanFailure) failure));
    run.login.keep(run.services().browser());
    return result;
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
    run.context.record().awaitCapture();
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

        Optional<Failure> before = Optional.ofNullable(run.context.isStopped() ? stopped() : fatal);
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

  /** A call waits for an owner who has the page, or wants it. */
  private <T> T inTurn(Supplier<T> work) {
    if (!lock.isHeldByCurrentThread()) {
      turns.awaitEnd(ChronoUnit.FOREVER.getDuration());
    }
    return exclusively(work);
  }

  private <T> T exclusively(Supplier<T> work) {
    lock.lock();
    try {
      requireNotStopped();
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
      CleanFailure failure =
          CleanFailure.of(run.context.explained(reason), run.context.guards().text()::own);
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
      viewer.ifPresent(SessionViewer::callEnded);
      lock.unlock();
    }
  }

  private void noteIfFatal(CleanFailure failure) {
    if (fatal == null
        && (failure.code().equals(ErrorCodes.BROWSER_LOST)
            || failure.code().equals(ErrorCodes.STOPPED_BY_OWNER))) {
      fatal = failure;
      run.log.failed(failure.code());
    }
  }

  @Override
  public String toString() {
    return "Session " + run.context.record().operationId() + " in " + directory();
  }
}
