package io.diwall.core.handlers;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.input.Mouse;
import io.diwall.core.page.input.MouseAim;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.Optional;

/** Hovering, dragging and scrolling, and taking an overlay out of the way. */
record GestureSteps(ActionSpec action, GuardedPage page) {
  Outcome hover() {
    MouseAim.Spot spot = reach(target());
    return Outcome.after(() -> page.mouse().move(spot.x(), spot.y(), 1));
  }

  Outcome drag() {
    Target destination = action.get(Arg.DROP_TARGET);
    // Bringing an element into view moves what is under a point, so points are judged last.
    MouseAim.Spot end = ActionSpec.isPoint(destination) ? null : reach(destination);
    MouseAim.Spot from = reach(target());
    MouseAim.Spot to = end == null ? reach(destination) : end;
    Mouse.Drop drop =
        page.mouse()
            .drag(from, action.find(Arg.HELD_KEYS).orElse(List.of()), () -> carry(from, to));
    if (drop == Mouse.Drop.REFUSED) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          destination + " to take the drop",
          "it took none, and nothing has moved",
          "Drop it on a list or a drop zone.");
    }
    return drop == Mouse.Drop.UNKNOWN && !ActionSpec.isPoint(target())
        ? Outcome.noting("what was dragged is still in its place")
        : Outcome.DONE;
  }

  /** A drag starts only once the mouse has moved, and may then cover or move the destination. */
  private void carry(MouseAim.Spot from, MouseAim.Spot to) {
    Target destination = action.get(Arg.DROP_TARGET);
    Mouse mouse = page.mouse();
    double start = Math.min(1, 8 / Math.max(1, Math.hypot(to.x() - from.x(), to.y() - from.y())));
    mouse.move(from.x() + (to.x() - from.x()) * start, from.y() + (to.y() - from.y()) * start, 2);
    page.elements().awaitFrame(from.element());
    MouseAim.Spot last =
        ActionSpec.isPoint(destination)
            ? to
            : page.aim().at(destination, page.find().one(destination), MouseAim.Checks.NONE);
    mouse.move(last.x(), last.y(), 8);
    // Lists make room a moment after the mouse has arrived.
    page.sleep(page.deadline().atMost(80));
    mouse.move(last.x(), last.y(), 1);
  }

  Outcome scroll() {
    boolean sideways = action.find(Arg.PIXELS_X).isPresent();
    int pixels = action.get(sideways ? Arg.PIXELS_X : Arg.PIXELS);
    Optional<Target> target = action.find(Arg.TARGET);
    Optional<MouseAim.Spot> point = target.filter(ActionSpec::isPoint).map(this::reach);
    Mouse.Scrolled scrolled =
        page.mouse()
            .scroll(
                point.map(MouseAim.Spot::element).or(() -> target.map(page::await)),
                pixels,
                sideways);
    if (scrolled.wheelPane().isEmpty()) {
      return scrolled.pixels() == pixels
          ? Outcome.DONE
          : Outcome.noting(
              "scrolled %s px, which is as far as it goes", CleanText.of(scrolled.pixels()));
    }
    Element pane = scrolled.wheelPane().get();
    MouseAim.Spot spot =
        point.orElseGet(
            () ->
                page.aim()
                    .at(
                        target.orElse(Target.css("body")),
                        pane,
                        MouseAim.Checks.VISIBLE_AND_UNCOVERED));
    return page.mouse().turnWheel(pane, spot, pixels, sideways)
        ? Outcome.DONE
        : Outcome.noting("the wheel was turned, and no element has moved");
  }

  Outcome scrollTo() {
    return page.retry(
        () -> {
          Element element = page.find().one(target());
          if (!page.elements().isVisible(element)) {
            throw new Fault(
                ErrorCodes.TARGET_NOT_FOUND,
                "a visible " + target(),
                "it is hidden",
                "Do what reveals it first.");
          }
          return Outcome.after(() -> page.mouse().scrollTo(element));
        });
  }

  Outcome hideOverlay() {
    List<Element> matches = page.retry(() -> page.find().allVisible(target()));
    matches.forEach(page.elements()::makeInvisible);
    return Outcome.noting("elements hidden: %s", CleanText.of(matches.size()));
  }

  private MouseAim.Spot reach(Target target) {
    MouseAim.Checks checks = MouseAim.Checks.VISIBLE_AND_UNCOVERED;
    return ActionSpec.isPoint(target)
        ? page.aim().atPoint(target, checks, action.kind().writes())
        : page.retry(() -> page.aim().at(target, page.find().one(target), checks));
  }

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
