package io.diwall.core.act;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.Rejected;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.Arg;
import java.util.List;

/** Clicking, hovering, dragging, ticking and scrolling. */
final class MouseSteps {
  private static final long DOM_FALLBACK_AFTER_MILLIS = 2_000;

  private final Stage stage;

  MouseSteps(Stage stage) {
    this.stage = stage;
  }

  void click(Step step, int count) {
    Aim.Checks checks = step.action.is(Arg.FORCE) ? Aim.Checks.NONE : Aim.Checks.ALL;
    if (!step.action.is(Arg.DOM_FALLBACK)) {
      click(step, checks, count);
      return;
    }
    Element element = stage.locator.retry(() -> stage.locator.one(step.target()));
    try {
      stage.browsing.within(
          stage.browsing.deadline().atMost(DOM_FALLBACK_AFTER_MILLIS),
          () -> stage.locator.retry(() -> Aim.at(stage, step.target(), element, checks)));
    } catch (Fault fault) {
      if (!fault.is(ErrorCodes.TARGET_COVERED, ErrorCodes.TARGET_NOT_FOUND)) {
        throw fault;
      }
      step.note("clicked with a DOM event, because " + fault.found());
      stage.frictions.usedDomClick = true;
      step.acted = true;
      element.call("domClick");
      return;
    }
    click(step, checks, count);
  }

  /**
   * Returns what was clicked. A click that the page dodged is swallowed, so aiming again repeats
   * nothing.
   */
  Element click(Step step, Aim.Checks checks, int count) {
    return stage.locator.retry(
        () -> {
          Aim aim = Aim.at(stage, step.target(), stage.locator.one(step.target()), checks);
          JsonNode outcome =
              InputWatch.around(
                  stage,
                  step,
                  aim.element(),
                  checks != Aim.Checks.NONE,
                  () -> stage.tab().input().click(aim.x(), aim.y(), count));
          if (outcome.path("missed").asBoolean()) {
            step.acted = false;
            throw Aim.moving(step.target());
          }
          return aim.element();
        });
  }

  void hover(Step step) {
    Aim aim = aim(step.target());
    step.acted = true;
    stage.tab().input().move(aim.x(), aim.y(), 1);
  }

  void drag(Step step) {
    Target destination = step.action.get(Arg.DROP_TARGET);
    aim(destination);
    Aim from = aim(step.target());
    Input mouse = stage.tab().input();
    step.acted = true;
    mouse.move(from.x(), from.y(), 1);
    mouse.down();
    try {
      // A drag starts only once the mouse has moved, and what is dragged may then cover the
      // destination.
      mouse.move(from.x() + 6, from.y() + 6, 2);
      Aim to = Aim.at(stage, destination, stage.locator.one(destination), Aim.Checks.NONE);
      mouse.move(to.x(), to.y(), 8);
    } finally {
      mouse.up();
    }
  }

  void setChecked(Step step, boolean wanted) {
    Element found = stage.locator.retry(() -> stage.locator.one(step.target()));
    JsonNode state = found.call("checked");
    if (state.isNull()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a checkbox, radio button or switch",
          stage.locator.describe(List.of(found)),
          "Click it instead.");
    }
    if (state.asBoolean() == wanted) {
      step.note("it was already " + (wanted ? "checked" : "unchecked"));
      return;
    }
    Element clicked = click(step, Aim.Checks.ALL, 1);
    Deadline patience = stage.browsing.deadline().atMost(1_500);
    try {
      while (clicked.call("checked").asBoolean() != wanted) {
        if (patience.passed()) {
          throw new Fault(
              ErrorCodes.NO_EFFECT,
              step.target() + " to be " + (wanted ? "checked" : "unchecked"),
              "it was clicked once and kept its state",
              "A radio button is unchecked by choosing another.");
        }
        stage.browsing.sleep(patience.atMost(50));
      }
    } catch (Rejected replaced) {
      step.note("the page replaced it after the click");
    }
  }

  void scroll(Step step) {
    int pixels = step.action.get(Arg.PIXELS);
    int moved =
        stage
            .locator
            .retry(
                () ->
                    step.action
                        .find(Arg.TARGET)
                        .map(stage.locator::one)
                        .orElseGet(() -> stage.tab().frames().main().element(0))
                        .call("scrollContainer", pixels))
            .asInt();
    step.acted = true;
    if (moved != pixels) {
      step.note("scrolled " + moved + " px, which is as far as it goes");
    }
  }

  void scrollTo(Step step) {
    stage.locator.retry(
        () -> {
          Element element = stage.locator.one(step.target());
          if (!element.isVisible()) {
            throw new Fault(
                ErrorCodes.TARGET_NOT_FOUND,
                "a visible " + step.target(),
                "it is hidden",
                "Do what reveals it first.");
          }
          return element.call("centre");
        });
    step.acted = true;
  }

  void hideOverlay(Step step) {
    List<Element> matches = stage.locator.retry(() -> stage.locator.allVisible(step.target()));
    matches.forEach(element -> element.call("makeInvisible"));
    step.note("elements hidden: " + matches.size());
  }

  private Aim aim(Target target) {
    return stage.locator.retry(
        () -> Aim.at(stage, target, stage.locator.one(target), Aim.Checks.VISIBLE_AND_UNCOVERED));
  }
}
