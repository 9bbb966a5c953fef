package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.MaskedImage;
import io.diwall.RunOptions;
import io.diwall.StepResult;
import io.diwall.core.act.PageServices;
import io.diwall.core.act.PointHit;
import io.diwall.core.act.Step;
import io.diwall.core.act.StepPerformer;
import io.diwall.core.browser.Tab;
import io.diwall.core.guard.ScanScope;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.observe.Marks;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.core.text.CleanText;
import io.diwall.core.wire.WireNames;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes one step the whole way: checks, hooks, the action, its capture and its record. */
final class StepRunner {
  private final Run run;
  private final PageServices services;
  private final StepPerformer performer;
  private final TextGuard cleaner;
  private final Hooks hooks;
  private final StepRecorder recorder;
  private int nextIndex;
  private boolean marksCaptures;

  StepRunner(Run run, int firstIndex) {
    this.run = run;
    this.services = run.services();
    this.performer = new StepPerformer(services, run.settings.steps(), run.guards, run.frictions);
    this.hooks = new Hooks(run.settings.steps().hooks(), () -> run.briefly(services.page()::link));
    this.recorder = new StepRecorder(run, services.effects(), services.page());
    this.cleaner = run.guards.text();
    this.nextIndex = firstIndex;
  }

  /** From now on a step's capture is the marked one that the agent will be shown. */
  void handOverToAgent() {
    marksCaptures = true;
    services.marks().keepForLife();
    services.photographer().forget();
    services.browser().dialogs().waitForAgent();
    keepPace(run.export.pace::stepEnded);
  }

  /** Notes what the page has done by itself since the last step. */
  void notePace() {
    keepPace(run.export.pace::look);
  }

  private void keepPace(Consumer<Tab> note) {
    if (marksCaptures && !Thread.currentThread().isInterrupted()) {
      // A page that does not answer shows in the step or observation itself.
      guarded(
          () ->
              run.briefly(
                  () -> {
                    services.browser().usableTab().ifPresent(note);
                    return true;
                  }));
    }
  }

  /** Loads the first page, which is no step of the scenario. */
  void arrive(String url, LoadState state) {
    ActionSpec action = Specs.of(Action.navigate(url));
    var step = new Step(action, Map.of(), Optional.empty());
    CleanText words = cleaner.own(action.toString());
    Optional<Fault> fault =
        hooks.refusal(action, words).or(() -> perform(step, OptionalInt.empty(), words, state));
    run.frictions.firstStatus = run.frictions.lastStatus;
    run.frictions.pages = 0;
    services.effects().dropNavigations();
    fault.ifPresent(
        reason -> {
          throw reason;
        });
    run.briefly(services.pageSecrets()::learnWhatIsHidden);
  }

  /**
   * @param written the action as its author wrote it
   * @param step the same with parameters filled in
   * @param total how many steps there are, or 0 in a session
   */
  StepResult take(ActionSpec written, Step step, int total) {
    int index = nextIndex++;
    run.briefly(
        () -> {
          services.scanner().armForOpenPages();
          return true;
        });
    notePace();
    ActionSpec bound = step.action;
    long start = System.nanoTime();
    Optional<Fault> fault =
        guarded(() -> new Preflight(run.settings.steps().scripts(), run.guards).check(bound));
    var durable = new AtomicReference<>(written);
    if (fault.isEmpty()) {
      // A failure here shows again, and better explained, when the step runs.
      guarded(() -> durable.set(run.briefly(() -> written.mapTargets(services.durable()::of))));
    }
    var places = new ArrayList<String>();
    fault = fault.or(() -> guarded(() -> places.addAll(run.briefly(() -> lookAtPoints(step)))));
    CleanText announced = describe(bound, places);
    run.tell(
        listener -> listener.stepStarted(run.record.operationId(), index, announced.toString()));
    fault = fault.or(() -> hooks.refusal(bound, announced));
    start = run.settings.steps().hooks().isEmpty() ? start : System.nanoTime();
    fault = fault.or(() -> perform(step, OptionalInt.of(index), announced, LoadState.LOAD));
    Duration duration = Duration.ofNanos(System.nanoTime() - start);

    boolean interrupted = Thread.interrupted();
    try {
      boolean failed = fault.isPresent();
      Optional<Fault> later =
          fault.filter(StepPerformer::endsEverything).or(() -> capture(step, failed));
      StepResult result =
          recorder.record(
              step,
              index,
              total,
              cleaner.own(announced.toString()),
              fault.or(() -> later),
              duration,
              requireNonNull(durable.get()));
      if (result.succeeded()) {
        keepPace(run.export.pace::stepEnded);
      }
      return result;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** A refusal explains a step's failure better than what followed from it does. */
  private Optional<Fault> perform(Step step, OptionalInt index, CleanText words, LoadState state) {
    Kind kind = step.action.kind();
    run.gate.beginStep(
        index, step, words, index.isPresent() ? pictureBefore(kind) : Optional.empty());
    Optional<Fault> fault = performer.perform(step, state);
    Optional<Fault> end =
        fault
            .filter(StepPerformer::endsEverything)
            .or(
                () ->
                    step.hasActed() && kind.writes()
                        ? guarded(() -> run.gate.linger(services.browser()))
                        : Optional.empty())
            .filter(StepPerformer::endsEverything);
    Optional<Fault> refusal = run.gate.endStep();
    return end.or(() -> refusal).or(() -> fault);
  }

  private Optional<MaskedImage> pictureBefore(Kind kind) {
    var picture = new AtomicReference<MaskedImage>();
    if (run.gate.mayAsk()
        && kind.impact != Kind.Impact.LOOKS
        && run.options.captures() != RunOptions.Captures.NONE
        && services.browser().usableTab().isPresent()) {
      // A failure here shows again when the step runs.
      guarded(
          () ->
              services
                  .photographer()
                  .look(ScanScope.VIEWPORT.withPixels())
                  .ifPresent(seen -> picture.set(seen.picture().plain())));
    }
    return Optional.ofNullable(picture.get());
  }

  /** A hook judges a point by what is there, so the step is then held to that. */
  private List<String> lookAtPoints(Step step) {
    return Stream.concat(
            step.action.find(Arg.TARGET).stream(), step.action.find(Arg.DROP_TARGET).stream())
        .filter(ActionSpec::isPoint)
        .map(
            point -> {
              PointHit hit = PointHit.of(point, services.locator());
              step.announced.put(point, hit.element());
              return hit.describe();
            })
        .toList();
  }

  private CleanText describe(ActionSpec action, List<String> places) {
    Optional<String> element =
        action
            .find(Arg.TARGET)
            .map(Specs::of)
            .filter(target -> target.by() == TargetSpec.By.MARK)
            .flatMap(target -> services.marks().marked(target.mark()))
            .map(Marks.Marked::describe);
    String named =
        Stream.concat(element.stream(), places.stream()).collect(Collectors.joining(" to "));
    return cleaner.own(Texts.squeeze(action + (named.isEmpty() ? "" : " (" + named + ")")));
  }

  /** Takes the step's capture. Only a fault that ends the run, or a full disk, fails the step. */
  private Optional<Fault> capture(Step step, boolean failed) {
    RunOptions.Captures wanted = run.options.captures();
    boolean stopped = services.browser().usableTab().isEmpty();
    boolean skip =
        step.capture != null
            || wanted == RunOptions.Captures.NONE
            || (wanted == RunOptions.Captures.FINAL && !failed)
            || stopped;
    String name = failed ? "echec" : WireNames.type(Specs.action(step.action));
    return guarded(
            () -> {
              if (!skip) {
                step.capture =
                    (marksCaptures
                            ? services.photographer().marked(true).flatMap(shot -> shot.save(name))
                            : services.photographer().viewport(name))
                        .orElse(null);
              } else if (services.effects().hasNews() || run.gate.log().hasNews()) {
                run.briefly(() -> services.pageSecrets().learnWhatCanBe());
              }
            })
        .filter(fault -> StepPerformer.endsEverything(fault) || fault.is(ErrorCodes.WRITE_FAILED));
  }

  static Optional<Fault> guarded(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(Fault.of(e));
    }
  }
}
