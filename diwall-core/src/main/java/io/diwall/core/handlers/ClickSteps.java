package io.diwall.core.handlers;

import static java.util.Objects.requireNonNull;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.capture.Camera;
import io.diwall.core.page.input.Elements;
import io.diwall.core.page.input.Mouse;
import io.diwall.core.page.input.MouseAim;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Clicking: on an element, on a point, where a model points, and to tick a box. */
record ClickSteps(ActionSpec action, GuardedPage page) {
  private static final long DOM_FALLBACK_AFTER_MILLIS = 2_000;

  /** Controls on which the place of a click makes no difference. */
  private static final Pattern PLAIN_CONTROL =
      Pattern.compile("button|link|checkbox|radio|switch|tab|option|menuitem.*");

  Outcome click(Mouse.Button button) {
    if (ActionSpec.isPoint(target())) {
      return clickPoint(button);
    }
    if (action.is(Arg.DOM_FALLBACK)) {
      Element element = page.await(target());
      Optional<Fault> obstacle = obstacleTo(element);
      if (obstacle.isPresent()) {
        return Outcome.noting(
                "clicked with a DOM event, because %s", page.clean(obstacle.get().found()))
            .then(() -> Outcome.after(() -> page.mouse().domClick(element)));
      }
    }
    clickTarget(button);
    return Outcome.DONE;
  }

  /** Returns what was clicked. */
  Element clickTarget(Mouse.Button button) {
    return page.retry(
        () -> press(page.aim().at(target(), page.find().one(target()), checks()), button));
  }

  /** Clicks an element that the step has found by itself, such as an option. */
  Element clickOnce(Element element) {
    return press(page.aim().at(target(), element, MouseAim.Checks.ALL), Mouse.Button.LEFT);
  }

  private Optional<Fault> obstacleTo(Element element) {
    try {
      page.within(
          page.deadline().atMost(DOM_FALLBACK_AFTER_MILLIS),
          () -> page.retry(() -> page.aim().at(target(), element, checks())));
      return Optional.empty();
    } catch (Fault fault) {
      if (!fault.is(ErrorCodes.TARGET_COVERED, ErrorCodes.TARGET_NOT_FOUND)) {
        throw fault;
      }
      return Optional.of(fault);
    }
  }

  private Outcome clickPoint(Mouse.Button button) {
    MouseAim.Spot spot = page.aim().atPoint(target(), checks(), true);
    PageNode hit = requireNonNull(spot.hit());
    boolean replaysByName =
        hit.isControl() && PLAIN_CONTROL.matcher(hit.role).matches() && !hit.type.equals("image");
    return (replaysByName ? Outcome.DONE.withHit(page.durableTarget(spot.element())) : Outcome.DONE)
        .then(() -> Outcome.after(() -> press(spot, button)));
  }

  private Element press(MouseAim.Spot spot, Mouse.Button button) {
    Mouse.Care care = action.is(Arg.FORCE) ? Mouse.Care.FORCED : Mouse.Care.ON_TARGET;
    if (!page.mouse().click(spot, button, action.find(Arg.HELD_KEYS).orElse(List.of()), care)) {
      throw MouseAim.moving(target());
    }
    return spot.element();
  }

  private MouseAim.Checks checks() {
    return action.is(Arg.FORCE) ? MouseAim.Checks.NONE : MouseAim.Checks.ALL;
  }

  Outcome clickDescribed() {
    CleanText description = page.clean(action.get(Arg.TEXT));
    Camera.Sighting seen =
        page.camera()
            .locate(description)
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.TARGET_NOT_FOUND,
                        "the model to see " + description.quoted(200),
                        "it says that it is not there",
                        "Nothing was clicked. Scroll it into view, or describe it otherwise."));
    return Outcome.DONE.withCapture(seen.capture()).then(() -> clickSighting(seen));
  }

  private Outcome clickSighting(Camera.Sighting seen) {
    if (seen.pageChanged()) {
      throw new Fault(
          ErrorCodes.VISION_FAILED,
          "the page that the model was shown",
          "another one has loaded since",
          "Nothing was clicked.");
    }
    MouseAim.Spot spot = page.aim().atPixel(seen.x(), seen.y(), seen.pixel());
    return Outcome.DONE
        .withHit(page.durableTarget(spot.element()))
        .then(
            () -> {
              page.mouse().click(spot, Mouse.Button.LEFT, List.of(), Mouse.Care.ON_SPOT);
              return Outcome.DONE;
            });
  }

  Outcome setChecked(boolean wanted) {
    Elements elements = page.elements();
    Element box = page.await(target());
    Elements.Tick before = elements.tick(box);
    if (before == Elements.Tick.NOT_CHECKABLE) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a checkbox, radio button or switch",
          page.find().describe(List.of(box)),
          "Click it instead.");
    }
    if (elements.isMixed(box)) {
      // A box that is neither goes one way or the other at the first click.
      elements.awaitFrame(clickTarget(Mouse.Button.LEFT));
      if (shows(box, wanted)) {
        return Outcome.DONE;
      }
    } else if (before == Elements.Tick.of(wanted)) {
      return Outcome.noting(wanted ? "it was already checked" : "it was already unchecked");
    }
    return awaitTick(clickTarget(Mouse.Button.LEFT), wanted);
  }

  private Outcome awaitTick(Element box, boolean wanted) {
    Deadline patience = page.deadline().atMost(1_500);
    try {
      page.elements().awaitFrame(box);
      while (!shows(box, wanted)) {
        if (patience.passed()) {
          throw new Fault(
              ErrorCodes.NO_EFFECT,
              target() + " to be " + (wanted ? "checked" : "unchecked"),
              "it was clicked once and kept its state",
              "A radio button is unchecked by choosing another.");
        }
        page.sleep(patience.atMost(50));
      }
      return Outcome.DONE;
    } catch (Rejected replaced) {
      return Outcome.noting("the page replaced it after the click");
    }
  }

  private boolean shows(Element box, boolean checked) {
    return (page.elements().tick(box) == Elements.Tick.CHECKED) == checked
        && !page.elements().isMixed(box);
  }

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
