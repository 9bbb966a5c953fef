package io.diwall.core.page.input;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.page.events.StepActivity;
import java.util.List;
import java.util.Optional;

/** The mouse of the current tab. Its places come from {@link MouseAim}. */
public final class Mouse {
  /** Which button, and how often. */
  public enum Button {
    LEFT,
    DOUBLE,
    RIGHT
  }

  /** How sure a click must be. */
  public enum Care {
    /** A click that would land on another element is swallowed. */
    ON_TARGET,
    /** It lands on whatever is there. */
    ON_SPOT,
    /** The same, and a form that the browser stops is no failure. */
    FORCED
  }

  /** What became of something that was dragged. */
  public enum Drop {
    MOVED,
    REFUSED,
    UNKNOWN
  }

  /**
   * What scrolling did.
   *
   * @param wheelPane a pane that scrolls by script, and so has not moved yet
   */
  public record Scrolled(int pixels, Optional<Element> wheelPane) {}

  private final BrowsingContext browser;
  private final InputWatch watch;
  private final StepActivity activity;

  public Mouse(BrowsingContext browser, InputWatch watch, StepActivity activity) {
    this.browser = browser;
    this.watch = watch;
    this.activity = activity;
  }

  /** Returns false if the element dodged the click. Nothing got it then, so it can be repeated. */
  public boolean click(MouseAim.Spot spot, Button button, List<String> heldKeys, Care care) {
    Input mouse = browser.tab().input();
    boolean actedBefore = activity.hasActed();
    Runnable click =
        button == Button.RIGHT
            ? () -> mouse.rightClick(spot.x(), spot.y())
            : () -> mouse.click(spot.x(), spot.y(), button == Button.DOUBLE ? 2 : 1);
    boolean arrived =
        watch.around(
            spot.element(),
            care == Care.ON_TARGET,
            care == Care.FORCED,
            () -> mouse.holding(heldKeys, click));
    if (!arrived && !actedBefore) {
      activity.markNotActed();
    }
    return arrived;
  }

  /** Sends a click event with no mouse behind it. */
  public void domClick(Element element) {
    activity.markDomClick();
    element.call(Command.DOM_CLICK);
  }

  public void move(double x, double y, int steps) {
    input().move(x, y, steps);
  }

  /** Makes some moves with the button down. */
  public void holdingDown(MouseAim.Spot from, Runnable moves) {
    Input mouse = input();
    mouse.move(from.x(), from.y(), 1);
    mouse.down();
    try {
      moves.run();
    } finally {
      mouse.up();
    }
  }

  /** Drags what is at a spot by some moves. An element that the page replaces has moved. */
  public Drop drag(MouseAim.Spot from, List<String> heldKeys, Runnable moves) {
    from.element().call(Command.BEFORE_DRAG);
    input().holding(heldKeys, () -> holdingDown(from, moves));
    try {
      return from.element().call(Command.AFTER_DRAG).as(Drop.UNKNOWN);
    } catch (Rejected replaced) {
      return Drop.MOVED;
    }
  }

  /** Scrolls the pane around an element, or else the page. */
  public Scrolled scroll(Optional<Element> within, int pixels, boolean sideways) {
    Element start = within.orElseGet(() -> browser.tab().frames().main().element(0));
    PageReply outcome = start.call(Command.SCROLL_CONTAINER, pixels, sideways);
    activity.markActed();
    return new Scrolled(
        outcome.get("moved").asInt(),
        outcome.has("wheel")
            ? Optional.of(start.document().element(outcome.get("wheel")))
            : Optional.empty());
  }

  /** Returns whether anything in the pane has moved. */
  public boolean turnWheel(Element pane, MouseAim.Spot over, int pixels, boolean sideways) {
    move(over.x(), over.y(), 1);
    pane.call(Command.BEFORE_WHEEL);
    input().wheel(sideways ? pixels : 0, sideways ? 0 : pixels);
    return pane.call(Command.MOVED_BY_WHEEL).isTrue();
  }

  public void scrollTo(Element element) {
    element.call(Command.CENTRE);
    activity.markActed();
  }

  private Input input() {
    Input input = browser.tab().input();
    activity.markActed();
    return input;
  }
}
