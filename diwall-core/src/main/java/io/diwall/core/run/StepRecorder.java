package io.diwall.core.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Effect;
import io.diwall.Failure;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.Write;
import io.diwall.core.act.Step;
import io.diwall.core.act.StepEffects;
import io.diwall.core.guard.CurrentPage;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.wire.RecordedWrite;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a finished step on record: its file, the export, its result and the listeners. */
record StepRecorder(Run run, StepEffects pending, CurrentPage page) {
  private static final Logger LOG = LoggerFactory.getLogger(StepRecorder.class);

  /**
   * @param durable the action as written, with its marks turned into targets that last
   */
  StepResult record(
      Step step,
      int index,
      int total,
      CleanText description,
      Optional<Fault> fault,
      Duration duration,
      ActionSpec durable) {
    TextGuard guard = run.guards.text();
    pending.takeIn();
    List<Effect> effects = Stream.concat(step.effects.stream(), pending.report().stream()).toList();
    Function<Fault, Failure> clean =
        found -> CleanFailure.at(index, total, description, found, guard);
    Optional<Failure> failure = fault.map(clean);
    ObjectNode json =
        StepJson.of(index, step, description, effects, failure, duration, page.url(), guard);
    List<Write> writes = run.gate.log().takeForStep();
    if (!writes.isEmpty()) {
      json.set("ecritures", RecordedWrite.toJson(writes));
    }
    Optional<Fault> unrecorded = StepRunner.guarded(() -> run.record.step(json));
    if (fault.isEmpty()) {
      run.export.add(
          run.steps.shared(step.hit == null ? durable : clickOn(step.hit, durable)),
          step.answeredOpenDialog);
    }
    var result =
        new StepOutcome(
            index,
            Optional.of(step.action),
            description.toString(),
            failure.or(() -> unrecorded.map(clean)),
            effects,
            writes,
            Optional.ofNullable(step.value).map(StepJson::textOf),
            step.rows,
            Optional.ofNullable(step.capture),
            run.record.report(),
            duration,
            json.toString());
    run.steps.add(result, total == 0 && unrecorded.isEmpty());
    LOG.debug(
        "Run {}, step {}: {}",
        run.record.operationId(),
        index,
        result.failure().map(Failure::code).orElse("done"));
    run.tell(listener -> listener.stepFinished(run.record.operationId(), result));
    return result;
  }

  /** A click on the picture replays as a click on what it hit, with the same modifiers. */
  private static ActionSpec clickOn(Target hit, ActionSpec described) {
    var args = new HashMap<>(described.args());
    args.remove(Arg.TEXT);
    return new ActionSpec(
            described.kind() == Kind.CLICK_DESCRIBED ? Kind.CLICK : described.kind(), args)
        .with(Arg.TARGET, hit);
  }
}
