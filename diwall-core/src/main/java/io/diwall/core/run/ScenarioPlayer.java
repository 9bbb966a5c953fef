package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.core.config.Settings;
import io.diwall.core.pipeline.Author;
import io.diwall.core.pipeline.Preflight;
import io.diwall.core.pipeline.Step;
import io.diwall.core.pipeline.StepPipeline;
import io.diwall.core.result.CleanFailure;
import io.diwall.core.state.Checkpoint;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Typos;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Kind;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays a scenario: checks all of it, opens its first page, then takes its steps until one fails or
 * a cap is met.
 */
final class ScenarioPlayer {
  private static final String PAGE_CAP = "max_pages_par_run";

  private final Run run;
  private final ScenarioSpec scenario;
  private final List<ActionSpec> bound = new ArrayList<>();
  private Map<String, String> parameters = Map.of();
  private OptionalInt checking = OptionalInt.empty();
  private @Nullable StepPipeline pipeline;

  ScenarioPlayer(Run run) {
    this.run = run;
    this.scenario = run.scenario;
  }

  StepPipeline pipeline() {
    return requireNonNull(pipeline);
  }

  Ending play() {
    try {
      run.context.tell(
          listener ->
              listener.runStarted(
                  run.context.record().operationId(), run.context.record().directory()));
      Optional<String> start =
          Optional.ofNullable(scenario.url()).map(check()::url).map(run::absolute);
      var checkpoints = new Checkpoints(run, start, bound, parameters);
      int first = checkpoints.resume();
      pipeline =
          first > 0
              ? new FirstPage(run)
                  .open(
                      Optional.empty(),
                      run.context.options().checkpoint().map(Checkpoint::loginFile),
                      bound,
                      first)
              : new FirstPage(run).open(start, run.context.options().resumeLogin(), bound, 0);
      return playFrom(first, checkpoints);
    } catch (RuntimeException e) {
      Function<String, CleanText> clean = run.context.guards().text()::own;
      int index = checking.orElse(-1);
      return Ending.of(
          Optional.of(
              index < 0
                  ? CleanFailure.of(run.context.explained(Fault.of(e)), clean)
                  : CleanFailure.at(
                      index,
                      scenario.steps().size(),
                      clean.apply(scenario.steps().get(index).toString()),
                      Fault.of(e),
                      clean)));
    }
  }

  private Parameters check() {
    var given = new Parameters(scenario.parameters());
    parameters = given.values();
    var preflight = new Preflight(run.context.settings().steps(), run.context.guards());
    for (Action action : scenario.steps()) {
      checking = OptionalInt.of(bound.size());
      bound.add(run.absolute(given.bind(Specs.of(action))));
      preflight.checkInScenario(bound.get(bound.size() - 1));
    }
    checking = OptionalInt.empty();
    Stream.concat(
            Stream.ofNullable(scenario.url()),
            scenario.steps().stream().flatMap(step -> Specs.of(step).texts().stream()))
        .flatMap(given::undeclaredIn)
        .distinct()
        .limit(20)
        .forEach(
            name ->
                run.context
                    .warnings()
                    .add(
                        "{{"
                            + run.context.guards().text().own(name)
                            + "}} is no declared parameter, so it is used as it stands."
                            + Typos.nearest(name, parameters.keySet())
                                .map(meant -> " Did you mean {{" + meant + "}}?")
                                .orElse("")));
    ScenarioSpec.Header header = scenario.header();
    run.login.watchFor(
        Optional.ofNullable(header.loggedIn()).map(given::bind),
        Optional.ofNullable(header.loggedOut()).map(given::bind));
    return given;
  }

  private Ending playFrom(int first, Checkpoints checkpoints) {
    Settings.Caps caps = run.context.settings().caps();
    for (int i = first; i < bound.size(); i++) {
      Kind kind = bound.get(i).kind();
      int pagesLeft =
          caps.maxPages() > 0
              ? caps.maxPages() - run.services().loads().tally().pages()
              : Integer.MAX_VALUE;
      if (caps.maxActions() > 0 && i - first >= caps.maxActions()) {
        return capped("max_actions_par_run", i);
      }
      if (pagesLeft < 0
          || (pagesLeft == 0
              && (kind.impact == Kind.Impact.LOADS || kind.impact == Kind.Impact.ACTIVATES))) {
        return capped(PAGE_CAP, i);
      }
      if (i > first && !caps.actionDelay().isZero()) {
        run.services().browser().sleep(Deadline.in(caps.actionDelay()));
      }

      // A list, a field or a script can load a page too, which shows only when it does.
      boolean holdsPages = pagesLeft == 0 && kind.writes() && kind != Kind.DOWNLOAD;
      StepPipeline.Taken taken =
          pipeline()
              .take(
                  new Step(
                      Specs.of(scenario.steps().get(i)),
                      bound.get(i),
                      Author.OWNER,
                      parameters,
                      bound.size(),
                      holdsPages));
      run.login.keep(run.services().browser());
      if (!taken.result().succeeded()) {
        return Ending.of(taken.result().failure());
      } else if (taken.metPageCap()) {
        return capped(PAGE_CAP, i);
      }
      checkpoints.note(i + 1);
    }
    run.context.options().checkpoint().ifPresent(Checkpoint::delete);
    return Ending.COMPLETE;
  }

  private Ending capped(String cap, int firstSkipped) {
    List<Integer> skipped = IntStream.range(firstSkipped, bound.size()).boxed().toList();
    var fault =
        new Fault(
            ErrorCodes.CAP_REACHED,
            "",
            "The cap " + cap + " left out " + skipped.size() + " of " + bound.size() + " steps.",
            "Raise it, or go on from a checkpoint.");
    return new Ending(
        Optional.of(CleanFailure.of(fault, run.context.guards().text()::own)),
        Optional.of(cap),
        skipped,
        false);
  }
}
