package io.diwall.core.pipeline;

import io.diwall.Action;
import io.diwall.LoadState;
import io.diwall.StepResult;
import io.diwall.core.browser.Tab;
import io.diwall.core.console.Control;
import io.diwall.core.console.WatchedSession;
import io.diwall.core.page.PageServices;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Takes the steps of one run, one after another. */
public final class StepPipeline {
  /**
   * What came of a step.
   *
   * @param metPageCap whether it tried to load a page while they were held
   */
  public record Taken(StepResult result, boolean metPageCap) {}

  private final RunContext run;
  private final PageServices services;
  private final RunState state;
  private final OwnerRules ownerRules;
  private final ModelRules modelRules;
  private int nextIndex;
  private boolean inSession;

  public StepPipeline(RunContext run, PageServices services, RunState state, int firstIndex) {
    this.run = run;
    this.services = services;
    this.state = state;
    this.nextIndex = firstIndex;
    this.ownerRules = new OwnerRules(run.guards(), run.warnings());
    this.modelRules = new ModelRules(run, services, ownerRules);
  }

  /** Loads the first page, which is no step of the scenario. */
  public void arrive(String url, LoadState until) {
    ActionSpec action = Specs.of(Action.navigate(url));
    Author author = run.options().isOpenedByAgent() ? Author.MODEL : Author.OWNER;
    StepPassage passage = passageOf(Step.inSession(action, action, author), OptionalInt.empty());
    if (run.options().isAfterLogin()) {
      // At no origin of this session's, so each one has to be named.
      run.guards().credentials().noteLogin("");
    } else {
      // The model has read nothing yet that it could take there.
      run.gate().sites().noteLink(url);
    }
    passage.check();
    passage.askHooks();
    passage.act(until);
    services.loads().countFromHere();
    services
        .effects()
        .endArrival()
        .forEach(note -> run.warnings().add("At the start, " + note + "."));
    Optional<Fault> fault = passage.faults.reported();
    if (fault.isPresent()) {
      throw fault.get();
    }
  }

  public Taken take(Step step) {
    Optional<Fault> ended = inSession ? Optional.empty() : yieldToOwner();
    try {
      return pass(step, ended);
    } finally {
      if (step.action().kind() == Kind.ASK_OWNER) {
        run.console().ifPresent(console -> console.control().end());
      }
    }
  }

  /**
   * A scenario's steps have their numbers, so a take-over between two is none. The next step
   * reports what came of it. Returns what ended the run meanwhile.
   */
  private Optional<Fault> yieldToOwner() {
    Optional<Control> wanted = run.console().map(WatchedSession::control).filter(Control::isWanted);
    if (wanted.isEmpty()) {
      return Optional.empty();
    }
    StepPassage turn = passageOf(Step.takeOver(), OptionalInt.empty());
    try {
      turn.act(LoadState.LOAD);
    } finally {
      wanted.get().end();
    }
    return turn.fault().filter(Fault::endsEverything);
  }

  private Taken pass(Step step, Optional<Fault> ended) {
    StepPassage passage = passageOf(step, OptionalInt.of(nextIndex++));
    passage.faults.add(StepFaults.Source.CHECKS, ended);
    services.guard().scanner().armForOpenPages();
    noteBusyTime();
    passage.check();
    passage.announce();
    passage.askHooks();
    passage.act(LoadState.LOAD);
    // Files and the browser's thread cannot be used while the flag is up.
    boolean interrupted = Thread.interrupted();
    try {
      passage.capture(inSession);
      StepResult result = new StepRecorder(run, services, state).record(passage);
      if (result.succeeded()) {
        askPage(state.busyTime()::stepEnded);
      }
      if (!inSession && !interrupted && result.capture().isEmpty()) {
        services
            .liveView()
            .ifPresent(
                view -> {
                  view.outdate();
                  view.refresh();
                });
      }
      return new Taken(result, passage.metPageCap());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** From now on a step's capture is the marked one that the agent will be shown. */
  public void handOverToAgent() {
    inSession = true;
    services.marks().keepForLife();
    services.photographer().forget();
    services.browser().dialogs().waitForAgent();
    askPage(state.busyTime()::stepEnded);
  }

  /** Notes what the page has done by itself since the last step. */
  public void noteBusyTime() {
    askPage(state.busyTime()::look);
  }

  /** A page that does not answer shows in the step or observation itself. */
  private void askPage(Consumer<Tab> question) {
    if (inSession && !Thread.currentThread().isInterrupted()) {
      Fault.caught(() -> services.browser().usableTab().ifPresent(question));
    }
  }

  private StepPassage passageOf(Step step, OptionalInt index) {
    AuthorRules rules = step.author() == Author.MODEL ? modelRules : ownerRules;
    return new StepPassage(run, services, step, index, rules);
  }
}
