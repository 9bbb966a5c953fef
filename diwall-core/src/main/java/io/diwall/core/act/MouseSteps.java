package io.diwall.core.act;

import static java.util.Objects.requireNonNull;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.observe.PageNode;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Clicking, hovering, dragging, ticking and scrolling. */
record MouseSteps(
    BrowsingContext browser,
    Locator locator,
    MouseAim aim,
    InputWatch watch,
    DurableTargets durable,
    TextGuard text,
    Frictions frictions) {
  private static final long DOM_FALLBACK_AFTER_MILLIS = 2_000;

  /** Controls on which the place of a click makes no difference. */
  private static final Pattern PLAIN_CONTROL =
      Pattern.compile("button|link|checkbox|radio|switch|tab|option|menuitem.*");

  private enum DragOutcome {
    MOVED,
    REFUSED,
    UNKNOWN
  }

  void click(Step step, int count) {
    MouseAim.Checks checks = step.action.is(Arg.FORCE) ? MouseAim.Checks.NONE : MouseAim.Checks.ALL;
    if (ActionSpec.isPoint(step.target())) {
      clickPoint(step, checks, count);
      return;
    }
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

  private void clickPoint(Step step, MouseAim.Checks checks, int count) {
    MouseAim.Spot spot = aim.atPoint(step, step.target(), checks, text);
    PageNode hit = requireNonNull(spot.hit());
    if (hit.isControl() && PLAIN_CONTROL.matcher(hit.role).matches() && !hit.type.equals("image")) {
      step.hit = durable.of(spot.element());
    }
    press(step, spot, true, count);
  }

  /**
   * Returns what was clicked. A click that the page dodged is swallowed, so aiming again repeats
   * nothing.
   */
  Element click(Step step, MouseAim.Checks checks, int count) {
    return locator.retry(
        () ->
            press(
                step,
                aim.at(step.target(), locator.one(step.target()), checks),
                checks != MouseAim.Checks.NONE,
                count));
  }

  /** Clicks an element that the step has found by itself, such as an option. */
  void clickOnce(Step step, Element element) {
    press(step, aim.at(step.target(), element, MouseAim.Checks.ALL), true, 1);
  }

  private Element press(Step step, MouseAim.Spot spot, boolean guarded, int count) {
    Input mouse = browser.tab().input();
    boolean acted = step.acted;
    Runnable click =
        step.action.kind() == Kind.RIGHT_CLICK
            ? () -> mouse.rightClick(spot.x(), spot.y())
            : () -> mouse.click(spot.x(), spot.y(), count);
    if (watch
        .around(step, spot.element(), guarded, () -> mouse.holding(heldKeys(step), click))
        .is("missed")) {
      step.acted = acted;
      throw MouseAim.moving(step.target());
    }
    return spot.element();
  }

  private static List<String> heldKeys(Step step) {
    return step.action.find(Arg.HELD_KEYS).orElse(List.of());
  }

  void hover(Step step) {
    MouseAim.Spot spot = reach(step, step.target());
    step.acted = true;
    browser.tab().input().move(spot.x(), spot.y(), 1);
  }

  void drag(Step step) {
    Target destination = step.action.get(Arg.DROP_TARGET);
    boolean toPoint = ActionSpec.isPoint(destination);
    // Bringing an element into view moves what is under a point, so points are judged last.
    MouseAim.Spot end = toPoint ? null : reach(step, destination);
    MouseAim.Spot from = reach(step, step.target());
    MouseAim.Spot to = end == null ? reach(step, destination) : end;
    Input mouse = browser.tab().input();
    from.element().call("beforeDrag");
    step.acted = true;
    mouse.holding(
        heldKeys(step),
        () -> {
          mouse.move(from.x(), from.y(), 1);
          mouse.down();
          try {
            // A drag starts only once the mouse has moved, and what is dragged may then cover the
            // destination.
            double start =
                Math.min(1, 8 / Math.max(1, Math.hypot(to.x() - from.x(), to.y() - from.y())));
            mouse.move(
                from.x() + (to.x() - from.x()) * start, from.y() + (to.y() - from.y()) * start, 2);
            from.element().document().call("nextFrame");
            MouseAim.Spot last =
                toPoint ? to : aim.at(destination, locator.one(destination), MouseAim.Checks.NONE);
            mouse.move(last.x(), last.y(), 8);
            // Lists make room a moment after the mouse has arrived.
            browser.sleep(browser.deadline().atMost(80));
            mouse.move(last.x(), last.y(), 1);
          } finally {
            mouse.up();
          }
        });
    checkDropped(step, from.element());
  }

  private void checkDropped(Step step, Element dragged) {
    DragOutcome outcome;
    try {
      outcome = dragged.call("afterDrag").as(DragOutcome.UNKNOWN);
    } catch (Rejected replaced) {
      return;
    }
    if (outcome == DragOutcome.REFUSED) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          step.action.get(Arg.DROP_TARGET) + " to take the drop",
          "it took none, and nothing has moved",
          "Drop it on a list or a drop zone.");
    }
    if (outcome == DragOutcome.UNKNOWN && !ActionSpec.isPoint(step.target())) {
      step.note("what was dragged is still in its place");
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
    if (found.call("mixed").isTrue()) {
      // A box that is neither goes one way or the other at the first click.
      click(step, MouseAim.Checks.ALL, 1).call("nextFrame");
      if (found.call("checked").isTrue() == wanted && !found.call("mixed").isTrue()) {
        return;
      }
    } else if (state.isTrue() == wanted) {
      step.note(wanted ? "it was already checked" : "it was already unchecked");
      return;
    }
    Element clicked = click(step, MouseAim.Checks.ALL, 1);
    Deadline patience = browser.deadline().atMost(1_500);
    try {
      clicked.call("nextFrame");
      while (clicked.call("checked").isTrue() != wanted || clicked.call("mixed").isTrue()) {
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
    boolean sideways = step.action.find(Arg.PIXELS_X).isPresent();
    int pixels = step.action.get(sideways ? Arg.PIXELS_X : Arg.PIXELS);
    Optional<Target> target = step.action.find(Arg.TARGET);
    Optional<MouseAim.Spot> point = target.filter(ActionSpec::isPoint).map(at -> reach(step, at));
    Element start =
        point
            .map(MouseAim.Spot::element)
            .orElseGet(
                () ->
                    locator.retry(
                        () ->
                            target
                                .map(locator::one)
                                .orElseGet(() -> browser.tab().frames().main().element(0))));
    PageReply outcome = start.call("scrollContainer", pixels, sideways);
    step.acted = true;
    if (outcome.has("wheel")) {
      Element pane = start.document().element(outcome.get("wheel"));
      MouseAim.Spot spot =
          point.orElseGet(
              () ->
                  aim.at(
                      target.orElse(Target.css("body")),
                      pane,
                      MouseAim.Checks.VISIBLE_AND_UNCOVERED));
      Input mouse = browser.tab().input();
      mouse.move(spot.x(), spot.y(), 1);
      pane.call("beforeWheel");
      mouse.wheel(sideways ? pixels : 0, sideways ? 0 : pixels);
      if (!pane.call("movedByWheel").isTrue()) {
        step.note("the wheel was turned, and no element has moved");
      }
    } else if (outcome.get("moved").asInt() != pixels) {
      step.note(
          "scrolled %s px, which is as far as it goes", CleanText.of(outcome.get("moved").asInt()));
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

  private MouseAim.Spot reach(Step step, Target target) {
    MouseAim.Checks checks = MouseAim.Checks.VISIBLE_AND_UNCOVERED;
    return ActionSpec.isPoint(target)
        ? aim.atPoint(step, target, checks, text)
        : locator.retry(() -> aim.at(target, locator.one(target), checks));
  }
}
