package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.PageReply;
import io.diwall.core.observe.PageNode;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.core.text.CleanText;
import java.util.List;

/** Moves a slider that a page draws itself: by its keys, and with the mouse where they are slow. */
record Sliders(BrowsingContext browser, Locator locator, MouseAim aim) {
  private static final int FEW_KEYS = 12;
  private static final int MAX_KEYS = 200;

  void set(Step step, Element slider, String text) {
    String number = text.strip();
    PageReply before = slider.call("sliderState");
    if (!number.matches("-?\\d{1,15}(\\.\\d{1,15})?") || !before.has("now")) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a number, for a slider that states its value",
          before.has("now") ? "other text" : "one that states none",
          "Nothing was moved. Give a number such as 40 or 2.5, or drag the slider.");
    }
    double wanted = Double.parseDouble(number);
    boolean inRange =
        !(before.has("min") && wanted < before.get("min").asDouble())
            && !(before.has("max") && wanted > before.get("max").asDouble());
    step.acted = true;
    if (!inRange || !move(step, slider, wanted)) {
      PageNode shown = locator.nodeOf(slider);
      boolean back = move(step, slider, before.get("now").asDouble());
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          "the slider to show " + number,
          inRange ? "it stops at " + Texts.quote(shown.value(), 60) : "that is outside its range",
          back
              ? CleanText.of("It is where it was. Give a value on one of its steps.")
              : CleanText.of("It could not be put back. Give a value on one of its steps."));
    }
  }

  private boolean move(Step step, Element slider, double wanted) {
    if (stepTo(slider, wanted, FEW_KEYS)) {
      return true;
    }
    dragTo(step, slider, wanted);
    return stepTo(slider, wanted, MAX_KEYS);
  }

  /** Stops once a key does nothing or passes the value, or if too many would be needed. */
  private boolean stepTo(Element slider, double wanted, int mostKeys) {
    double now = valueOf(slider);
    if (!isAt(now, wanted) && slider.call("focus").isTrue()) {
      boolean upright = slider.call("sliderState").is("upright");
      List<String> keys =
          upright ? List.of("ArrowDown", "ArrowUp") : List.of("ArrowLeft", "ArrowRight");
      int key = wanted > now ? 1 : 0;
      for (int pressed = 0;
          pressed < mostKeys && !isAt(now, wanted) && !browser.deadline().passed();
          pressed++) {
        browser.tab().input().press(keys.get(key));
        double stride = valueOf(slider) - now;
        double left = (wanted - now) / stride;
        now += stride;
        if (pressed == 0 && left < 0) {
          // It runs the other way.
          key = 1 - key;
        } else if (stride == 0 || left < 1 || left > mostKeys) {
          break;
        }
      }
    }
    return isAt(now, wanted);
  }

  /** Halves the track with the thumb in hand, so that any scale will do. */
  private void dragTo(Step step, Element slider, double wanted) {
    MouseAim.Spot thumb = aim.at(step.target(), slider, MouseAim.Checks.ALL);
    PageReply track = slider.call("sliderState");
    double high = track.get("reach").asDouble();
    double low = -high;
    Input mouse = browser.tab().input();
    mouse.move(thumb.x(), thumb.y(), 1);
    mouse.down();
    try {
      for (double now = Double.NaN; Math.abs(high - low) > 0.5 && !isAt(now, wanted); ) {
        double middle = (low + high) / 2;
        mouse.move(
            thumb.x() + (track.is("upright") ? 0 : middle),
            thumb.y() + (track.is("upright") ? middle : 0),
            1);
        now = valueOf(slider);
        low = now < wanted ? middle : low;
        high = now < wanted ? high : middle;
      }
    } finally {
      mouse.up();
    }
  }

  private static double valueOf(Element slider) {
    return slider.call("sliderState").get("now").asDouble();
  }

  private static boolean isAt(double now, double wanted) {
    return Math.abs(now - wanted) <= 1e-9 * Math.max(1, Math.abs(wanted));
  }
}
