package io.diwall.core.run;

import static java.util.Objects.requireNonNull;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.StepResult;
import io.diwall.core.act.Step;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.state.Checkpoint;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.wire.Typos;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Kind;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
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
  private @Nullable StepRunner stepRunner;

  ScenarioPlayer(Run run) {
    this.run = run;
    this.scenario = run.scenario;
  }

  StepRunner stepRunner() {
    return requireNonNull(stepRunner);
  }

  /** Returns what stopped the scenario, if anything did. */
  Optional<Failure> play() {
    try {
      run.tell(listener -> listener.runStarted(run.record.operationId(), run.record.directory()));
      Optional<String> start =
          Optional.ofNullable(scenario.url()).map(check()::url).map(run::absolute);
      var progress = new Progress(run, start, bound, parameters);
      int first = progress.resume();
      stepRunner =
          first > 0
              ? new FirstPage(run)
                  .open(
                      Optional.empty(),
                      run.options.checkpoint().map(Checkpoint::loginFile),
                      bound,
                      first)
              : new FirstPage(run).open(start, run.options.resumeLogin(), bound, 0);
      return playFrom(first, progress);
    } catch (RuntimeException e) {
      TextGuard guard = run.guards.text();
      int index = checking.orElse(-1);
      return Optional.of(
          index < 0
              ? CleanFailure.of(Fault.of(e), guard)
              : CleanFailure.at(
                  index,
                  scenario.steps().size(),
                  guard.own(scenario.steps().get(index).toString()),
                  Fault.of(e),
                  guard));
    }
  }

  private Parameters check() {
    var given = new Parameters(scenario.parameters());
    parameters = given.values();
    var preflight = new Preflight(run.settings.steps().scripts(), run.guards);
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
                run.frictions.warn(
                    "{{"
                        + run.guards.text().own(name)
                        + "}} is no declared parameter, so it is used as it stands."
                        + Typos.nearest(name, parameters.keySet())
                            .map(meant -> " Did you mean {{" + meant + "}}?")
                            .orElse("")));
    ScenarioSpec.Header header = scenario.header();
    if (header.loggedOut() != null && header.loggedIn() == null) {
      throw new Fault(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "an indicator of being logged in",
          "only the negative one",
          "Add loggedInWhen (auth_indicator).");
    }
    run.loggedIn = header.loggedIn() == null ? null : given.bind(header.loggedIn());
    run.loggedOut = header.loggedOut() == null ? null : given.bind(header.loggedOut());
    return given;
  }

  private Optional<Failure> playFrom(int first, Progress progress) {
    Settings.Caps caps = run.settings.caps();
    for (int i = first; i < bound.size(); i++) {
      Kind kind = bound.get(i).kind();
      int pagesLeft =
          caps.maxPages() > 0 ? caps.maxPages() - run.frictions.pages : Integer.MAX_VALUE;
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
      var step = new Step(bound.get(i), parameters, run.options.captureInterval());
      // A list, a field or a script can load a page too, which shows only when it does.
      step.holdsPages = pagesLeft == 0 && kind.writes() && kind != Kind.DOWNLOAD;
      StepResult result = stepRunner().take(Specs.of(scenario.steps().get(i)), step, bound.size());
      if (!result.succeeded()) {
        return result.failure();
      } else if (step.metPageCap) {
        return capped(PAGE_CAP, i);
      }
      progress.note(i + 1);
    }
    run.options.checkpoint().ifPresent(Checkpoint::delete);
    return Optional.empty();
  }

  private Optional<Failure> capped(String cap, int firstSkipped) {
    run.cap = Optional.of(cap);
    run.skipped = IntStream.range(firstSkipped, bound.size()).boxed().toList();
    return Optional.empty();
  }
}
