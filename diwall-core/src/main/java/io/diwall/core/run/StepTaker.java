package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Action;
import io.diwall.ActionHook;
import io.diwall.Effect;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.LoadState;
import io.diwall.RunOptions;
import io.diwall.StepResult;
import io.diwall.core.act.DurableTargets;
import io.diwall.core.act.Performer;
import io.diwall.core.act.Stage;
import io.diwall.core.act.Step;
import io.diwall.core.browser.Tab;
import io.diwall.core.observe.Marks;
import io.diwall.core.secrets.Cleaner;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.core.wire.WireNames;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one step the whole way: checks, hooks, the action, its capture and its record. */
final class StepTaker {
  private static final Logger LOG = LoggerFactory.getLogger(StepTaker.class);

  private record Request(Action action, String pageUrl, String description)
      implements ActionHook.Request {}

  private final Run run;
  private final Stage stage;
  private final Performer performer;
  private final Cleaner cleaner;
  private int nextIndex;
  private boolean marksCaptures;

  StepTaker(Run run, int firstIndex) {
    this.run = run;
    this.stage = run.stage();
    this.performer = new Performer(stage);
    this.cleaner = run.guards.cleaner();
    this.nextIndex = firstIndex;
  }

  /** From now on a step's capture is the marked one that the agent will be shown. */
  void handOverToAgent() {
    marksCaptures = true;
    stage.marks.keepForLife();
    stage.photographer.forget();
    stage.browsing.dialogs().waitForAgent();
  }

  /** Loads the first page, which is no step of the scenario. */
  void arrive(String url, LoadState state) {
    ActionSpec action = Specs.of(Action.navigate(url));
    Optional<Fault> fault =
        consultHooks(action, cleaner.text(action.toString()))
            .or(() -> performer.perform(new Step(action, Map.of(), Optional.empty()), state));
    run.frictions.firstStatus = run.frictions.lastStatus;
    run.frictions.pages = 0;
    stage.aftermath.dropNavigations();
    fault.ifPresent(
        reason -> {
          throw reason;
        });
  }

  /**
   * @param written the action as its author wrote it
   * @param bound the same with parameters filled in
   * @param total how many steps there are, or 0 in a session
   */
  StepResult take(ActionSpec written, ActionSpec bound, Map<String, String> parameters, int total) {
    int index = nextIndex++;
    var step = new Step(bound, parameters, run.options.captureInterval());
    long start = System.nanoTime();
    Optional<Fault> fault = guarded(() -> new Preflight(run.settings, run.guards).check(bound));
    var durable = new AtomicReference<>(written);
    if (fault.isEmpty()) {
      // A failure here shows again, and better explained, when the step runs.
      guarded(
          () ->
              durable.set(
                  run.briefly(
                      () -> Parameters.mapTargets(written, new DurableTargets(stage)::of))));
    }
    String announced = describe(bound);
    run.tell(listener -> listener.stepStarted(run.record.operationId(), index, announced));
    fault = fault.or(() -> consultHooks(bound, announced));
    start = run.settings.hooks.isEmpty() ? start : System.nanoTime();
    fault = fault.or(() -> performer.perform(step, LoadState.LOAD));
    Duration duration = Duration.ofNanos(System.nanoTime() - start);

    boolean interrupted = Thread.interrupted();
    try {
      boolean failed = fault.isPresent();
      Optional<Fault> later =
          fault.filter(Performer::endsEverything).or(() -> capture(step, failed));
      return record(
          step,
          index,
          total,
          cleaner.text(announced),
          fault.or(() -> later),
          duration,
          requireNonNull(durable.get()));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private String describe(ActionSpec action) {
    Optional<String> element =
        action
            .find(Arg.TARGET)
            .map(Specs::of)
            .filter(target -> target.by() == TargetSpec.By.MARK)
            .flatMap(target -> stage.marks.marked(target.mark()))
            .map(Marks.Marked::describe);
    return cleaner.text(
        Texts.squeeze(action + element.map(words -> " (" + words + ")").orElse("")));
  }

  private Optional<Fault> consultHooks(ActionSpec action, String description) {
    for (ActionHook hook : run.settings.hooks) {
      Optional<String> refusal;
      try {
        String url = run.briefly(stage::link);
        refusal =
            hook.refusal(
                    new Request(
                        Specs.action(action), url.equals("about:blank") ? "" : url, description))
                .map(String::valueOf);
      } catch (Fault fault) {
        return Optional.of(fault);
      } catch (RuntimeException e) {
        refusal = Optional.of("its hook threw " + e.getClass().getName());
      }
      if (refusal.isPresent()) {
        return Optional.of(
            new Fault(
                ErrorCodes.REFUSED_BY_HOST,
                "the host to allow the action",
                "it refused: " + refusal.get(),
                "Nothing was done."));
      }
    }
    return Optional.empty();
  }

  /** Takes the step's capture. Only a fault that ends the run, or a full disk, fails the step. */
  private Optional<Fault> capture(Step step, boolean failed) {
    RunOptions.Captures wanted = run.options.captures();
    boolean stopped = stage.browsing.tabs().currentIfAny().map(Tab::isStopped).orElse(true);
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
                            ? stage.photographer.marked(true).flatMap(shot -> shot.save(name))
                            : stage.photographer.viewport(name))
                        .orElse(null);
              } else if (stage.aftermath.hasNews()) {
                run.briefly(() -> stage.eyes.learnWhatCanBe());
              }
            })
        .filter(fault -> Performer.endsEverything(fault) || fault.is(ErrorCodes.WRITE_FAILED));
  }

  private StepResult record(
      Step step,
      int index,
      int total,
      String description,
      Optional<Fault> fault,
      Duration duration,
      ActionSpec durable) {
    stage.aftermath.takeIn();
    List<Effect> effects =
        Stream.concat(step.effects.stream(), stage.aftermath.report().stream()).toList();
    String where =
        "at step " + (index + 1) + (total > 0 ? " of " + total : "") + ": " + description;
    Function<Optional<Fault>, Optional<Failure>> failureOf =
        reason ->
            reason.map(found -> CleanFailure.of(found, OptionalInt.of(index), where, cleaner));
    Optional<Failure> failure = failureOf.apply(fault);
    ObjectNode json =
        StepJson.of(
            index,
            step,
            description,
            effects,
            failure,
            duration,
            stage
                .browsing
                .tabs()
                .currentIfAny()
                .map(tab -> cleaner.url(tab.loading().rawUrl()))
                .orElse(""),
            cleaner);
    Optional<Fault> unrecorded = guarded(() -> run.record.step(json));
    if (fault.isEmpty()) {
      run.export.add(
          step.hit == null ? durable : Specs.of(Action.click(step.hit)), step.answeredOpenDialog);
    }
    Optional<String> value =
        Optional.ofNullable(step.value)
            .map(node -> node.isTextual() ? node.asText() : node.toString());
    var result =
        new StepOutcome(
            index,
            description,
            failure.or(() -> failureOf.apply(unrecorded)),
            effects,
            value,
            Optional.ofNullable(step.capture),
            duration,
            json.toString());
    run.steps.add(result);
    LOG.debug(
        "Run {}, step {}: {}",
        run.record.operationId(),
        index,
        result.failure().map(Failure::code).orElse("done"));
    run.tell(listener -> listener.stepFinished(run.record.operationId(), result));
    return result;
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
