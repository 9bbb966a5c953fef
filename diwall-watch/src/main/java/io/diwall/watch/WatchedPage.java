package io.diwall.watch;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Signals;
import io.diwall.StepResult;
import io.diwall.Still;
import io.diwall.Target;
import io.diwall.Watch;
import io.diwall.WatchResult.State;
import io.diwall.internal.Specs;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gets a watched page into a browser, and refuses to take an outage or a login form for it. */
final class WatchedPage implements AutoCloseable {
  private static final Duration SETTLING = Duration.ofMillis(500);
  private static final Set<String> NO_ANSWER =
      Set.of(ErrorCodes.NAVIGATION_FAILED, ErrorCodes.TIMEOUT);
  private static final Set<String> WRONG_PAGE =
      Set.of(ErrorCodes.EXPECTATION_FAILED, ErrorCodes.TARGET_NOT_FOUND, ErrorCodes.TIMEOUT);

  /** The page that was reached is not the one to compare. */
  static final class Obstacle extends Exception {
    private static final long serialVersionUID = 1L;
    final State state;

    private Obstacle(State state, String message) {
      super(message);
      this.state = state;
    }
  }

  /** One look at the page. */
  record Capture(Snapshot snapshot, Still still) {}

  private final Watch watch;
  private final boolean ignoreWaf;
  private final Session session;
  private final Consumer<Signals> signalsSink;
  private int excusedWafBlocks;

  WatchedPage(Watch watch, WatchSettings settings, Consumer<Signals> signalsSink) throws Obstacle {
    this.watch = watch;
    this.ignoreWaf = settings.ignoreWaf();
    Runner runner = settings.runner();
    RunOptions options =
        settings.relaxation().map(watch.options()::recordRelaxation).orElse(watch.options());
    this.signalsSink = signalsSink;
    try {
      session = runner.open(watch.scenario(), options);
    } catch (DiwallException e) {
      if (WRONG_PAGE.contains(e.code()) && !watch.scenario().steps().isEmpty()) {
        lookAtFirstPage(runner, options);
        if (logsIn()) {
          throw loginLost(e.getMessage());
        }
        throw e;
      }
      throw unanswered(e);
    }
  }

  /** A failed step does not say whether the site is down, so this loads its first page alone. */
  private void lookAtFirstPage(Runner runner, RunOptions options) throws Obstacle {
    Scenario first = Scenario.at(watch.scenario().url().orElseThrow());
    for (var parameter : Specs.of(watch.scenario()).parameters().entrySet()) {
      first = first.parameter(parameter.getKey(), parameter.getValue().orElseThrow());
    }
    try (Session probe = runner.open(first, options)) {
      Signals signals = probe.signals();
      signalsSink.accept(signals);
      Still still = probe.still(List.of(Snapshot.PASSWORD_FIELD));
      if (still.regionsOf(Snapshot.PASSWORD_FIELD).isEmpty()) {
        refuseFirewall(signals);
        refuseHttpError(signals);
      }
    } catch (DiwallException e) {
      throw unanswered(e);
    }
  }

  /** {@code loginFormIsNew} is whether the reference is known to have no password field. */
  Capture capture(boolean loginFormIsNew) throws Obstacle {
    List<Target> targets =
        Stream.of(watch.watchedTargets(), watch.ignoredTargets(), List.of(Snapshot.PASSWORD_FIELD))
            .flatMap(List::stream)
            .distinct()
            .toList();
    Still still;
    try {
      still = session.still(targets);
    } catch (DiwallException e) {
      throw unanswered(e);
    }
    Snapshot snapshot = Snapshot.of(still, targets);
    Signals signals = session.signals();
    signalsSink.accept(signals);
    int status = signals.lastHttpStatus().orElse(200);
    boolean loginForm = snapshot.showsPasswordField();
    if (signals.login() == Signals.Login.ACTIVE && status < 400) {
      excusedWafBlocks = signals.wafBlocks(); // Many login pages answer 403.
      return new Capture(snapshot, still);
    }
    if (!(loginForm && logsIn())) {
      refuseFirewall(signals);
    }
    if (status < 500
        && (signals.login() == Signals.Login.INACTIVE
            || signals.drifted()
            || (loginForm && logsIn() && (loginFormIsNew || status == 403)))) {
      throw loginLost("");
    }
    refuseHttpError(signals);
    return new Capture(snapshot, still);
  }

  /**
   * Prepares a second look. It reloads only a page that was reached by its address, since reloading
   * after a click could send a form again or undo the click.
   */
  void refresh() throws Obstacle {
    List<Action> steps = watch.scenario().steps();
    int waits = steps.size();
    while (waits > 0 && steps.get(waits - 1).type().matches("wait_.*|expect_.*|pause")) {
      waits--;
    }
    try {
      session.perform(Action.pause(SETTLING)).orThrow();
      if (waits == 0 || steps.get(waits - 1).type().equals("navigate")) {
        session.perform(Action.reload()).orThrow();
        // If one fails, the look that follows shows why.
        steps.subList(waits, steps.size()).stream()
            .map(session::perform)
            .forEach(StepResult::failure);
      }
    } catch (DiwallException e) {
      throw unanswered(e);
    }
  }

  private boolean logsIn() {
    return watch.options().resumeLogin().isPresent()
        || watch.scenario().steps().stream().anyMatch(step -> step.type().equals("fill_secret"));
  }

  private void refuseFirewall(Signals signals) throws Obstacle {
    if (!ignoreWaf && signals.wafBlocks() > excusedWafBlocks) {
      throw new Obstacle(
          State.BLOCKED,
          "A firewall's block or challenge page answered. Check less often, or ask the site's owner"
              + " to let this machine in.");
    }
  }

  private void refuseHttpError(Signals signals) throws Obstacle {
    int status = signals.lastHttpStatus().orElse(200);
    if (status == 401) {
      throw loginLost("The site answered HTTP 401.");
    }
    if (status >= 400 && !(ignoreWaf && Signals.isWafStatus(status))) {
      throw new Obstacle(
          State.UNAVAILABLE, "The site answered HTTP " + status + ". Check it, and the address.");
    }
  }

  private static Obstacle loginLost(String detail) {
    return new Obstacle(
        State.LOGIN_LOST,
        ("The page behind the login was not reached. Check the credentials, or log in again.\n"
                + detail)
            .strip());
  }

  private static Obstacle unanswered(DiwallException e) {
    if (!NO_ANSWER.contains(e.code())) {
      throw e;
    }
    return new Obstacle(State.UNAVAILABLE, e.getMessage());
  }

  @Override
  public void close() {
    session.close();
  }
}
