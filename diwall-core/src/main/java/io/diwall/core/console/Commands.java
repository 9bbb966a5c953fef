package io.diwall.core.console;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Approver;
import io.diwall.core.support.Json;

/** What the console's buttons do. */
final class Commands {
  private Commands() {}

  /**
   * Returns whether it was done: false if another console, or time, came first.
   *
   * @throws IllegalArgumentException if it is no command
   */
  static boolean run(String name, JsonNode body, WatchedSession session, int viewer) {
    Control control = session.control();
    String id = body.path("id").asText();
    String note = body.path("note").asText();
    return switch (name) {
      case "approve" -> session.questions.give(id, Approver.Answer.yes().saying(note));
      case "always" -> session.questions.give(id, Approver.Answer.always().saying(note));
      case "refuse" -> session.questions.give(id, Approver.Answer.no().saying(note));
      case "take-over" -> !session.hasEnded() && !session.isStopped() && control.takeOver(viewer);
      case "decline" -> control.decline(note);
      case "hand-back" -> control.handBack(viewer, note);
      case "input" ->
          control.send(viewer, Json.items(body.path("inputs")).map(OwnerInput::read).toList());
      case "store" -> session.answerOffer(id, true);
      case "forget" -> session.answerOffer(id, false);
      case "stop" -> {
        session.stop();
        yield true;
      }
      default -> throw new IllegalArgumentException();
    };
  }
}
