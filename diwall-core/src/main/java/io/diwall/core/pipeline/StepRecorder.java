package io.diwall.core.pipeline;

import io.diwall.Action;
import io.diwall.Effect;
import io.diwall.EffectTypes;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.StepResult;
import io.diwall.core.browser.Tab;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.events.StepEffect;
import io.diwall.core.result.CleanFailure;
import io.diwall.core.result.StepFacts;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.StepJson;
import io.diwall.core.wire.WireNames;
import io.diwall.internal.Specs;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a finished step on record: its file, the run's state and the listeners. */
record StepRecorder(RunContext run, PageServices services, RunState state) {
  private static final Logger LOG = LoggerFactory.getLogger(StepRecorder.class);

  StepResult record(StepPassage passage) {
    services.effects().takeIn();
    boolean anyNews =
        services.effects().hasNews()
            || run.gate().log().hasNews()
            || services.browser().tabs().currentIfAny().flatMap(Tab::waitingDialog).isPresent();
    StepFacts facts = services.text().reporting(anyNews, () -> factsOf(passage));
    Optional<Fault> unrecorded = Fault.caught(() -> run.record().step(facts));
    if (facts.succeeded()) {
      state.addToExport(passage.replayable(), passage.outcome().answeredOpenDialog());
    }
    var result =
        new FinishedStep(
            unrecorded
                .filter(fault -> facts.succeeded())
                .map(fault -> facts.withEffect(notRecorded(fault)))
                .orElse(facts),
            Optional.of(passage.step.action()),
            run.record());
    state.add(result, passage.activity, passage.step.total() == 0 && unrecorded.isEmpty());
    String id = run.record().operationId();
    LOG.debug(
        "Run {}, step {}: {}",
        id,
        facts.index(),
        result.failure().map(Failure::code).orElse("done"));
    run.console().ifPresent(console -> console.stepFinished(result.facts()));
    run.tell(listener -> listener.stepFinished(id, result));
    return result;
  }

  private Effect notCaptured(Fault fault) {
    return new StepEffect(
        EffectTypes.NOTE,
        CleanText.of(
            "the step's capture could not be written (%s), and no further step is taken until one"
                + " can be",
            run.guards().text().own(fault.found())));
  }

  private Effect notRecorded(Fault fault) {
    return new StepEffect(
        EffectTypes.NOTE,
        CleanText.of(
            "the step is not on record yet, and no further step is taken until it is. %s",
            run.guards().text().own(fault.found())));
  }

  private StepFacts factsOf(StepPassage passage) {
    PageText text = services.text();
    Action action = Specs.action(passage.step.action());
    Optional<Fault> fault = passage.fault();
    boolean holdsASecret = fault.filter(met -> met.is(ErrorCodes.PLAINTEXT_SECRET)).isPresent();
    List<Effect> effects =
        Stream.of(
                passage.outcome().notes().stream()
                    .<Effect>map(note -> new StepEffect(EffectTypes.NOTE, note)),
                passage.unwrittenCapture().map(this::notCaptured).stream(),
                passage.activity.effects().stream(),
                services.effects().report().stream())
            .flatMap(Function.identity())
            .toList();
    return new StepFacts(
        passage.index.orElseThrow(),
        WireNames.type(action),
        passage.description().toString(),
        text.own(WireNames.summary(action)).toString(),
        action.writes() && (fault.isEmpty() || passage.activity.hasActed()),
        passage.duration(),
        text.url().toString(),
        effects,
        run.gate().log().takeForStep(),
        run.gate().takeQuestionsForStep(),
        action
            .script()
            .map(
                script ->
                    holdsASecret
                        ? StepJson.WITHHELD_SCRIPT
                        : Texts.cut(text.own(script).toString(), 500)),
        passage.outcome().value(),
        passage.captured(),
        passage.activity.film(),
        text.dialog().map(dialog -> Texts.cut(dialog.message().toString(), 2_000)),
        fault.map(met -> clean(met, passage)));
  }

  private Failure clean(Fault fault, StepPassage passage) {
    return CleanFailure.at(
        passage.index.orElseThrow(),
        passage.step.total(),
        passage.description(),
        fault,
        run.guards().text()::own);
  }
}
