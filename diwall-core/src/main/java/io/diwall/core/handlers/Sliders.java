package io.diwall.core.handlers;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.input.Fields;
import io.diwall.core.page.input.MouseAim;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.List;

/** Moves a slider that a page draws itself: by its keys, and with the mouse where they are slow. */
record Sliders(ActionSpec action, GuardedPage page, Element slider) {
  private static final int FEW_KEYS = 12;
  private static final int MAX_KEYS = 200;

  Outcome set(String text) {
    String number = text.strip();
    Fields.Slider before = page.fields().slider(slider);
    if (!number.matches("-?\\d{1,15}(\\.\\d{1,15})?") || before.now().isEmpty()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a number, for a slider that states its value",
          before.now().isPresent() ? "other text" : "one that states none",
          "Nothing was moved. Give a number such as 40 or 2.5, or drag the slider.");
    }
    double wanted = Double.parseDouble(number);
    boolean inRange =
        wanted >= before.min().orElse(wanted) && wanted <= before.max().orElse(wanted);
    if (!inRange || !move(wanted)) {
      PageNode shown = page.find().nodeOf(slider);
      boolean back = move(before.now().getAsDouble());
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          "the slider to show " + number,
          inRange ? "it stops at " + Texts.quote(shown.value(), 60) : "that is outside its range",
          back
              ? CleanText.of("It is where it was. Give a value on one of its steps.")
              : CleanText.of("It could not be put back. Give a value on one of its steps."));
    }
    return Outcome.DONE;
  }

  private boolean move(double wanted) {
    if (stepTo(wanted, FEW_KEYS)) {
      return true;
    }
    MouseAim.Spot thumb = page.aim().at(target(), slider, MouseAim.Checks.ALL);
    Fields.Slider track = page.fields().slider(slider);
    page.mouse().holdingDown(thumb, () -> bisect(thumb, track, wanted));
    return stepTo(wanted, MAX_KEYS);
  }

  /** Stops once a key does nothing or passes the value, or if too many would be needed. */
  private boolean stepTo(double wanted, int mostKeys) {
    double now = value();
    if (!isAt(now, wanted) && page.elements().focus(slider)) {
      List<String> keys =
          page.fields().slider(slider).upright()
              ? List.of("ArrowDown", "ArrowUp")
              : List.of("ArrowLeft", "ArrowRight");
      int key = wanted > now ? 1 : 0;
      for (int pressed = 0;
          pressed < mostKeys && !isAt(now, wanted) && !page.deadline().passed();
          pressed++) {
        page.keyboard().press(keys.get(key));
        double stride = value() - now;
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
  private void bisect(MouseAim.Spot thumb, Fields.Slider track, double wanted) {
    double high = track.reach();
    double low = -high;
    for (double now = Double.NaN; Math.abs(high - low) > 0.5 && !isAt(now, wanted); ) {
      double middle = (low + high) / 2;
      page.mouse()
          .move(
              thumb.x() + (track.upright() ? 0 : middle),
              thumb.y() + (track.upright() ? middle : 0),
              1);
      now = value();
      low = now < wanted ? middle : low;
      high = now < wanted ? high : middle;
    }
  }

  private double value() {
    return page.fields().slider(slider).now().orElse(0);
  }

  private static boolean isAt(double now, double wanted) {
    return Math.abs(now - wanted) <= 1e-9 * Math.max(1, Math.abs(wanted));
  }

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
