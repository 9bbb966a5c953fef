package io.diwall.core.pipeline;

import io.diwall.ActionHook;
import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.MaskedImage;
import io.diwall.RunOptions;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.handlers.Handlers;
import io.diwall.core.handlers.Outcome;
import io.diwall.core.observe.Marks;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.StepOnPage;
import io.diwall.core.page.StepSetting;
import io.diwall.core.page.capture.Photographer;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.find.PointHit;
import io.diwall.core.pipeline.StepFaults.Source;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.CaptureNames;
import io.diwall.core.wire.WireNames;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step on its way through the pipeline. A stage does nothing if an earlier one has ruled it
 * out.
 */
final class StepPassage {
  final Step step;

  /** Empty for the first page, which is no step. */
  final OptionalInt index;

  final StepFaults faults = new StepFaults();
  final StepActivity activity;

  private final RunContext run;
  private final PageServices services;
  private final AuthorRules rules;
  private final Map<Target, PointHit> points = new LinkedHashMap<>();
  private @Nullable String words;
  private ActionSpec admitted;
  private ActionSpec durable;
  private Outcome outcome = Outcome.DONE;
  private Optional<Path> capture = Optional.empty();
  private Optional<Fault> unwrittenCapture = Optional.empty();
  private boolean metPageCap;
  private long started = System.nanoTime();
  private Duration duration = Duration.ZERO;

  StepPassage(
      RunContext run, PageServices services, Step step, OptionalInt index, AuthorRules rules) {
    this.run = run;
    this.services = services;
    this.step = step;
    this.index = index;
    this.rules = rules;
    this.activity = new StepActivity(services.text()::outdate);
    this.admitted = step.action();
    this.durable = step.written();
  }

  /** Refuses what can be refused without going near the page. */
  void check() {
    unlessFailed(
        () -> {
          run.requireNotStopped();

          admitted = rules.admit(step.action());
          new Preflight(run.settings().steps(), run.guards()).check(admitted);
        });
  }

  /** Finds out what its marks and points stand for, and tells the listeners. */
  void announce() {
    if (!faults.any()) {
      // A failure here shows again, and better explained, when the step runs.
      Fault.caught(() -> durable = step.written().mapTargets(services.durable()::of));
    }
    // A hook judges a point by what is there, so the step is then held to that.
    unlessFailed(
        () ->
            Stream.concat(
                    admitted.find(Arg.TARGET).stream(), admitted.find(Arg.DROP_TARGET).stream())
                .filter(ActionSpec::isPoint)
                .forEach(point -> points.put(point, services.locator().at(point))));
    String announced = description().toString();
    run.console().ifPresent(console -> console.stepStarted(announced));
    run.tell(
        listener ->
            listener.stepStarted(run.record().operationId(), index.orElseThrow(), announced));
  }

  void askHooks() {
    List<ActionHook> hooks = run.settings().steps().hooks();
    if (!hooks.isEmpty() && !step.isTakeOver()) {
      unlessFailed(() -> Hooks.ask(hooks, step.action(), services.text().link(), description()));
      started = System.nanoTime();
    }
  }

  void act(LoadState until) {
    // As late as can be, since it waits for the capture of the step before.
    unlessFailed(run.record()::requireRoom);
    if (!faults.any()) {
      run.gate().beginStep(index, admitted.kind(), activity, description(), pictureBefore());
      actOnPage(until);
      if (!faults.endEverything() && activity.hasActed() && admitted.kind().writes()) {
        faults.add(
            Source.GATE,
            Fault.caught(() -> run.gate().linger(services.browser()))
                .filter(Fault::endsEverything));
      }
      faults.add(Source.GATE, run.gate().endStep());
    }
    duration = Duration.ofNanos(System.nanoTime() - started);
  }

  private void actOnPage(LoadState until) {
    var announced = new HashMap<Target, Element>();
    points.forEach((point, hit) -> announced.put(point, hit.element()));
    var setting =
        new StepSetting(rules, step.parameters(), run.options().captureInterval(), announced);
    var onPage = new StepOnPage(services, admitted, setting, activity);
    faults.add(Source.ACTION, onPage.act(this::handle, until, step.holdsPages()));
    metPageCap = onPage.metPageCap();
    if (!faults.endEverything()) {
      faults.add(Source.EFFECTS, onPage.gatherEffects());
    }
    faults.add(Source.DIALOG_ANSWER, onPage.closeDialogs());
  }

  private void handle(GuardedPage page) {
    outcome = Handlers.handle(admitted, page);
    if (outcome.fault().isPresent()) {
      throw outcome.fault().get();
    }
  }

  /** No capture can be taken while a form is held, so a question shows the page before its step. */
  private Optional<MaskedImage> pictureBefore() {
    if (index.isEmpty()
        || !run.gate().mayAsk()
        || admitted.kind().impact == Kind.Impact.LOOKS
        || !run.takesCaptures()
        || services.browser().usableTab().isEmpty()) {
      return Optional.empty();
    }
    try {
      return services
          .photographer()
          .look(ScanScope.VIEWPORT.withPixels())
          .map(seen -> seen.picture().plain());
    } catch (Fault showsAgainInTheStep) {
      return Optional.empty();
    }
  }

  /**
   * Takes the step's capture. Only a fault that ends the run fails the step: the page has taken it,
   * whatever becomes of its picture.
   *
   * @param marked whether it is the one that an agent will be shown
   */
  void capture(boolean marked) {
    RunOptions.Captures wanted = run.options().captures();
    capture = outcome.capture();
    if (faults.endEverything()) {
      services.text().leavePageAlone();
    } else if (capture.isEmpty()
        && (wanted == RunOptions.Captures.EVERY_STEP
            || (wanted == RunOptions.Captures.FINAL && faults.any()))
        && services.browser().usableTab().isPresent()) {
      String name = faults.any() ? CaptureNames.FAILURE : WireNames.type(Specs.action(admitted));
      Photographer photographer = services.photographer();
      // A model's reply has no image, while a console shows the file at once.
      boolean unseen = step.author() == Author.MODEL && run.console().isEmpty();
      Optional<Fault> fault =
          Fault.caught(
              () ->
                  capture =
                      marked
                          ? photographer.marked(true).flatMap(shot -> shot.save(name, unseen))
                          : photographer.viewport(name));
      faults.add(Source.CAPTURE, fault.filter(Fault::endsEverything));
      unwrittenCapture = fault.filter(met -> met.is(ErrorCodes.WRITE_FAILED));
    }
  }

  /** The action in words, with what its mark or points stood for when it was announced. */
  CleanText description() {
    if (words == null) {
      Optional<String> marked =
          admitted
              .find(Arg.TARGET)
              .map(Specs::of)
              .filter(target -> target.by() == TargetSpec.By.MARK)
              .flatMap(target -> services.marks().marked(target.mark()))
              .map(Marks.Marked::describe);
      String named =
          Stream.concat(marked.stream(), points.values().stream().map(PointHit::describe))
              .collect(Collectors.joining(" to "));
      words = Texts.squeeze(admitted + (named.isEmpty() ? "" : " (" + named + ")"));
    }
    // Cleaned each time, with all that is known by then.
    return services.text().own(words);
  }

  /** Why it failed, if it did. */
  Optional<Fault> fault() {
    return faults
        .reported()
        .map(run::explained)
        .map(
            fault ->
                fault.is(ErrorCodes.WRITE_FAILED) && activity.hasActed()
                    ? fault.preceding("The page took this step, and only the writing failed.")
                    : fault);
  }

  Outcome outcome() {
    return outcome;
  }

  Optional<Path> captured() {
    return capture;
  }

  /** Why the disk refused its capture, if it did. */
  Optional<Fault> unwrittenCapture() {
    return unwrittenCapture;
  }

  Duration duration() {
    return duration;
  }

  boolean metPageCap() {
    return metPageCap;
  }

  /** The action as an export holds it. A click on the picture replays as one on what it hit. */
  ActionSpec replayable() {
    Kind kind = durable.kind() == Kind.CLICK_DESCRIBED ? Kind.CLICK : durable.kind();
    return outcome
        .hit()
        .map(hit -> new ActionSpec(kind, durable.without(Arg.TEXT).args()).with(Arg.TARGET, hit))
        .orElse(durable);
  }

  private void unlessFailed(Runnable check) {
    if (!faults.any()) {
      faults.add(Source.CHECKS, Fault.caught(check));
    }
  }
}
