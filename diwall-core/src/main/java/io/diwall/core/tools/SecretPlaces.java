package io.diwall.core.tools;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Scenario;
import io.diwall.StepResult;
import io.diwall.Target;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The "store" and "hide" arguments of an acting tool.
 *
 * <p>Their places are hidden before the action. Storing is a step of its own, so that the model is
 * told that its click worked even when the place it guessed is wrong, and does not click again.
 */
record SecretPlaces(Optional<Target> hidden, Optional<Target> stored, String name) {
  static SecretPlaces of(JsonNode arguments) {
    return new SecretPlaces(
        place(arguments.path("hide")),
        place(arguments.path("store")),
        arguments.path("store").path("name").asText());
  }

  private static Optional<Target> place(JsonNode argument) {
    return argument.isMissingNode()
        ? Optional.empty()
        : Optional.of(ToolActions.target(argument, "label", "role", "css"));
  }

  Action hiddenIn(Action action) {
    Action hiding = hidden.map(action::hiding).orElse(action);
    return stored.map(hiding::hiding).orElse(hiding);
  }

  /** A scenario hides what any of its steps hides from its first page on. */
  Scenario hiddenIn(Scenario start) {
    return isEmpty() ? start : start.then(hiddenIn(Action.pause(Duration.ZERO)));
  }

  /** Stores the token, and checks that what was to be hidden is where the model said. */
  void followUp(Function<Action, StepResult> session, ToolReply reply) {
    List<Action> steps =
        Stream.concat(
                stored.map(place -> Action.storeSecret(place, name)).stream(),
                hidden.map(Action::waitFor).stream())
            .toList();
    for (Action action : steps) {
      StepResult step = session.apply(action);
      if (step.failure()
          .filter(failure -> failure.code().equals(ErrorCodes.DIALOG_OPEN))
          .isPresent()) {
        reply.say("Nothing is revealed yet. Give answer_dialog the same store or hide.");
        return;
      }
      if (action.type().equals("store_secret") || !step.succeeded()) {
        reply.add(step);
      }
      if (noteIfMissed(step, reply)) {
        return;
      }
    }
  }

  /** A token that is not in the given place is not hidden either, and may be in plain view. */
  static boolean noteIfMissed(StepResult step, ToolReply reply) {
    Optional<Failure> missed =
        step.failure()
            .filter(
                failure ->
                    List.of(ErrorCodes.TARGET_NOT_FOUND, ErrorCodes.TIMEOUT)
                        .contains(failure.code()));
    missed.ifPresent(
        failure ->
            reply.withholdPage(
                failure,
                "The page is left out, since the token may be in view elsewhere. Do not repeat what"
                    + " is done: call store_secret with another place, or observe to look"
                    + " anyway."));
    return missed.isPresent();
  }

  private boolean isEmpty() {
    return hidden.isEmpty() && stored.isEmpty();
  }
}
