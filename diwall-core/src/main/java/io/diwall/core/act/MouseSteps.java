package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Rejected;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.Arg;
import java.util.List;

/** Clicking, hovering, dragging, ticking and scrolling. */
record MouseSteps(
    BrowsingContext browser,
    Locator locator,
    MouseAim aim,
    InputWatch watch,
    TextGuard text,
    Frictions frictions) {
  private static final long DOM_FALLBACK_AFTER_MILLIS = 2_000;

  void click(Step step, int count) {
    MouseAim.Checks checks = step.action.is(Arg.FORCE) ? MouseAim.Checks.NONE : MouseAim.Checks.ALL;
    if (!step.action.is(Arg.DOM_FALLBACK)) {
      click(step, checks, count);
      return;
    }
    Element element = locator.retry(() -> locator.one(step.target()));
    try {
      browser.within(
          browser.deadline().atMost(DOM_FALLBACK_AFTER_MILLIS),
          () -> locator.retry(() -> aim.at(step.target(), element, checks)));
    } catch (Fault fault) {
      if (!fault.is(ErrorCodes.TARGET_COVERED, ErrorCodes.TARGET_NOT_FOUND)) {
        throw fault;
      }
      step.note("clicked with a DOM event, because %s", text.own(fault.found()));
      frictions.usedDomClick = true;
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
  Element click(Step step, MouseAim.Checks checks, int count) {
    return locator.retry(
        () -> {
          MouseAim.Spot spot = aim.at(step.target(), locator.one(step.target()), checks);
          PageReply outcome =
              watch.around(
                  step,
                  spot.element(),
                  checks != MouseAim.Checks.NONE,
                  () -> browser.tab().input().click(spot.x(), spot.y(), count));
          if (outcome.is("missed")) {
            step.acted = false;
            throw MouseAim.moving(step.target());
          }
          return spot.element();
        });
  }

  void hover(Step step) {
    MouseAim.Spot spot = reach(step.target());
    step.acted = true;
    browser.tab().input().move(spot.x(), spot.y(), 1);
  }

  void drag(Step step) {
    Target destination = step.action.get(Arg.DROP_TARGET);
    reach(destination);
    MouseAim.Spot from = reach(step.target());
    Input mouse = browser.tab().input();
    step.acted = true;
    mouse.move(from.x(), from.y(), 1);
    mouse.down();
    try {
      // A drag starts only once the mouse has moved, and what is dragged may then cover the
      // destination.
      mouse.move(from.x() + 6, from.y() + 6, 2);
      MouseAim.Spot to = aim.at(destination, locator.one(destination), MouseAim.Checks.NONE);
      mouse.move(to.x(), to.y(), 8);
    } finally {
      mouse.up();
    }
  }

  void setChecked(Step step, boolean wanted) {
    Element found = locator.retry(() -> locator.one(step.target()));
    PageReply state = found.call("checked");
    if (state.isNull()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a checkbox, radio button or switch",
          locator.describe(List.of(found)),
          "Click it instead.");
    }
    if (state.isTrue() == wanted) {
      step.note(wanted ? "it was already checked" : "it was already unchecked");
      return;
    }
    Element clicked = click(step, MouseAim.Checks.ALL, 1);
    Deadline patience = browser.deadline().atMost(1_500);
    try {
      while (clicked.call("checked").isTrue() != wanted) {
        if (patience.passed()) {
          throw new Fault(
              ErrorCodes.NO_EFFECT,
              step.target() + " to be " + (wanted ? "checked" : "unchecked"),
              "it was clicked once and kept its state",
              "A radio button is unchecked by choosing another.");
        }
        browser.sleep(patience.atMost(50));
      }
    } catch (Rejected replaced) {
      step.note("the page replaced it after the click");
    }
  }

  void scroll(Step step) {
    int pixels = step.action.get(Arg.PIXELS);
    int moved =
        locator
            .retry(
                () ->
                    step.action
                        .find(Arg.TARGET)
                        .map(locator::one)
                        .orElseGet(() -> browser.tab().frames().main().element(0))
                        .call("scrollContainer", pixels))
            .asInt();
    step.acted = true;
    if (moved != pixels) {
      step.note("scrolled %s px, which is as far as it goes", CleanText.of(moved));
    }
  }

  void scrollTo(Step step) {
    locator.retry(
        () -> {
          Element element = locator.one(step.target());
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
    List<Element> matches = locator.retry(() -> locator.allVisible(step.target()));
    matches.forEach(element -> element.call("makeInvisible"));
    step.note("elements hidden: %s", CleanText.of(matches.size()));
  }

  private MouseAim.Spot reach(Target target) {
    return locator.retry(
        () -> aim.at(target, locator.one(target), MouseAim.Checks.VISIBLE_AND_UNCOVERED));
  }
}
