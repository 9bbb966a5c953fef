package io.diwall.core.act;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import java.util.List;
import java.util.Map;

/** Where the mouse must go to reach an element, in the tab's viewport. */
record Aim(Element element, double x, double y) {
  /** How particular to be about the element's state. */
  enum Checks {
    ALL,
    VISIBLE_AND_UNCOVERED,
    NONE
  }

  /** Scrolls the element into reach, through all the frames around it. */
  static Aim at(Stage stage, Target target, Element element, Checks checks) {
    try {
      return attempt(stage, target, element, checks);
    } catch (Fault fault) {
      if (element.document().owner().isEmpty() || !fault.is(ErrorCodes.TARGET_COVERED)) {
        throw fault;
      }
      // In view within its frame, but the frame may be scrolled away. One in another process takes
      // a moment to follow.
      element.call("centre");
      stage.browsing.sleep(Deadline.inMillis(100));
      return attempt(stage, target, element, checks);
    }
  }

  private static Aim attempt(Stage stage, Target target, Element element, Checks checks) {
    JsonNode reply =
        element.call(
            "aim", Map.of("force", checks == Checks.NONE, "needsEnabled", checks == Checks.ALL));
    requireClear(stage, target, element.document(), reply);
    for (Element frame = element.document().owner().orElse(null);
        frame != null;
        frame = frame.document().owner().orElse(null)) {
      reply = frame.call("throughFrame", List.of(reply.get("point"))).get(0);
      if (checks != Checks.NONE || !reply.has("cover")) {
        requireClear(stage, target, frame.document(), reply);
      }
    }
    return new Aim(element, reply.at("/point/0").asDouble(), reply.at("/point/1").asDouble());
  }

  private static void requireClear(
      Stage stage, Target target, PageDocument document, JsonNode reply) {
    switch (reply.path("problem").asText()) {
      case "hidden" ->
          throw new Fault(
              ErrorCodes.TARGET_NOT_FOUND,
              "a visible " + target,
              "it is hidden",
              "Do what reveals it first, such as opening its menu.");
      case "disabled" -> throw disabled(target);
      case "moving" -> throw moving(target);
      case "covered" ->
          throw new Fault(
              ErrorCodes.TARGET_COVERED,
              target + " to be in the clear",
              reply.has("cover")
                  ? "it lies under "
                      + stage.locator.describe(
                          List.of(document.element(reply.get("cover").asInt())))
                  : "it lies outside the viewport",
              "Nothing was done. Close or hide what covers it.");
      default -> {}
    }
  }

  static Fault disabled(Target target) {
    return new Fault(
        ErrorCodes.TARGET_DISABLED,
        target + " to take input",
        "it is disabled or read-only",
        "Nothing was done. Do what enables it first.");
  }

  static Fault moving(Target target) {
    return new Fault(
        ErrorCodes.TARGET_COVERED,
        target + " to hold still",
        "it keeps moving away",
        "Nothing was clicked. Wait until it has settled.");
  }
}
