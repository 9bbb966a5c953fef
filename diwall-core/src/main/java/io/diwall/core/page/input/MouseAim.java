package io.diwall.core.page.input;

import io.diwall.EffectTypes;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.VisionModel;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.find.Locator;
import io.diwall.core.page.find.PointHit;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.Specs;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out where the mouse must go to reach an element. */
public final class MouseAim {
  /** A point of an element, in the tab's viewport. */
  public record Spot(Element element, double x, double y, @Nullable PageNode hit) {}

  private enum Problem {
    NONE,
    HIDDEN,
    DISABLED,
    MOVING,
    COVERED
  }

  /** How particular to be about the element's state. */
  public enum Checks {
    ALL,
    VISIBLE_AND_UNCOVERED,
    NONE
  }

  private final BrowsingContext browser;
  private final Locator locator;
  private final PageText text;
  private final Map<Target, Element> announced;
  private final StepActivity activity;

  /**
   * Aims for one step.
   *
   * @param announced what lay at each of the step's points when the hooks were asked
   */
  public MouseAim(
      BrowsingContext browser,
      Locator locator,
      PageText text,
      Map<Target, Element> announced,
      StepActivity activity) {
    this.browser = browser;
    this.locator = locator;
    this.text = text;
    this.announced = announced;
    this.activity = activity;
  }

  /** Scrolls the element into reach, through all the frames around it. */
  public Spot at(Target target, Element element, Checks checks) {
    try {
      return attempt(target, element, checks);
    } catch (Fault fault) {
      if (element.document().owner().isEmpty() || !fault.is(ErrorCodes.TARGET_COVERED)) {
        throw fault;
      }
      // In view within its frame, but the frame may be scrolled away. One in another process takes
      // a moment to follow.
      element.call(Command.CENTRE);
      browser.sleep(Deadline.inMillis(100));
      return attempt(target, element, checks);
    }
  }

  /**
   * A point is used only while it shows what the hooks were told.
   *
   * @param presses whether a button goes down there, which must not happen on a secret
   */
  public Spot atPoint(Target point, Checks checks, boolean presses) {
    PointHit hit = locator.at(point);
    List<Integer> at = Specs.of(point).point();
    if (!hit.element().equals(announced.get(point))) {
      throw new Fault(
          ErrorCodes.MARK_STALE,
          point + " to show what it did when the step began",
          hit.describe(),
          "Nothing was done. Observe the page again.");
    }
    if (hit.onHiddenText() && presses) {
      // The mouse could select a part of it, which would no longer be recognised.
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a point clear of hidden text",
          "one in or beside it",
          "Nothing was done. Use a mark, or another point.");
    }
    if (hit.disabled() && checks == Checks.ALL) {
      throw disabled(point);
    }
    return reported(hit, at.get(0), at.get(1), new VisionModel.Point(at.get(0), at.get(1)));
  }

  /** The place in the viewport that a pixel of a capture shows. */
  public Spot atPixel(double x, double y, VisionModel.Point pixel) {
    return reported(locator.at(x, y), x, y, pixel);
  }

  private Spot reported(PointHit hit, double x, double y, VisionModel.Point named) {
    activity.addEffect(
        EffectTypes.HIT,
        CleanText.of(
            "the point %s, %s is on %s",
            CleanText.of(named.x()), CleanText.of(named.y()), text.own(hit.describe())));
    return new Spot(hit.element(), x, y, hit.node());
  }

  private Spot attempt(Target target, Element element, Checks checks) {
    PageReply reply =
        element.call(
            Command.AIM,
            Map.of("force", checks == Checks.NONE, "needsEnabled", checks == Checks.ALL));
    requireClear(target, element.document(), reply);
    for (Element frame = element.document().owner().orElse(null);
        frame != null;
        frame = frame.document().owner().orElse(null)) {
      reply = frame.call(Command.THROUGH_FRAME, List.of(point(reply))).items().get(0);
      if (checks != Checks.NONE || !reply.has("cover")) {
        requireClear(target, frame.document(), reply);
      }
    }
    return new Spot(element, point(reply).get(0), point(reply).get(1), null);
  }

  private static List<Double> point(PageReply reply) {
    return reply.get("point").items().stream().map(PageReply::asDouble).toList();
  }

  private void requireClear(Target target, PageDocument document, PageReply reply) {
    switch (reply.get("problem").as(Problem.NONE)) {
      case HIDDEN ->
          throw new Fault(
              ErrorCodes.TARGET_NOT_FOUND,
              "a visible " + target,
              "it is hidden",
              "Do what reveals it first, such as opening its menu.");
      case DISABLED -> throw disabled(target);
      case MOVING -> throw moving(target);
      case COVERED ->
          throw new Fault(
              ErrorCodes.TARGET_COVERED,
              target + " to be in the clear",
              reply.has("cover")
                  ? "it lies under "
                      + locator.describe(List.of(document.element(reply.get("cover").asInt())))
                  : "it lies outside the viewport",
              "Nothing was done. Close or hide what covers it.");
      case NONE -> {}
    }
  }

  public static Fault disabled(Target target) {
    return new Fault(
        ErrorCodes.TARGET_DISABLED,
        target + " to take input",
        "it is disabled or read-only",
        "Nothing was done. Do what enables it first.");
  }

  public static Fault moving(Target target) {
    return new Fault(
        ErrorCodes.TARGET_COVERED,
        target + " to hold still",
        "it keeps moving away",
        "Nothing was clicked. Wait until it has settled.");
  }
}
