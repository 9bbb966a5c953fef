package io.diwall.core.act;

import io.diwall.EffectTypes;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.ScanScope;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.observe.PageNode;
import io.diwall.core.observe.PageView;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.Specs;
import java.util.List;
import java.util.Optional;

/**
 * What lies at a point of the viewport.
 *
 * @param node the same element, cleaned
 */
public record PointHit(Element element, PageNode node, boolean disabled, boolean onHiddenText) {
  public static PointHit of(Target point, Locator locator) {
    List<Integer> at = Specs.of(point).point();
    return at(at.get(0), at.get(1), locator);
  }

  static PointHit at(double x, double y, Locator locator) {
    return at(locator.browser().tab().frames().main(), x, y, locator);
  }

  private static PointHit at(PageDocument document, double x, double y, Locator locator) {
    PageReply found = document.call("at", x, y);
    if (found.isNull()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a point of the viewport",
          "one outside it",
          "Nothing was done. Scroll, and count from the viewport's top left corner in CSS pixels.");
    }
    Element element = document.element(found.get("id"));
    PageReply frame = found.get("placement");
    Optional<PageDocument> inner =
        found.has("placement") ? document.child(element.id()) : Optional.empty();
    if (inner.isPresent()) {
      return at(
          inner.get(),
          (x - frame.get("x").asDouble()) / frame.get("scaleX").asDouble(),
          (y - frame.get("y").asDouble()) / frame.get("scaleY").asDouble(),
          locator);
    }
    Element caret = found.has("caretIn") ? document.element(found.get("caretIn")) : element;
    PageView view =
        locator
            .guard()
            .look(ScanScope.VIEWPORT.including(Locator.withFrames(List.of(element, caret))))
            .view()
            .readable();
    PageNode node = view.nodeOf(element).orElse(view.root());
    boolean hidden =
        node.isRedacted()
            || view.nodeOf(caret)
                .filter(holder -> holder.children.stream().anyMatch(PageNode::isRedacted))
                .isPresent();
    return new PointHit(element, node, found.is("disabled"), hidden);
  }

  /** The page as a whole is not named by all its text. */
  public String describe() {
    return node.role.equals("document") || node.tag.matches("html|body")
        ? "the page's background"
        : node.describe();
  }

  void report(Step step, int x, int y, TextGuard text) {
    step.effects.add(
        new StepEffect(
            EffectTypes.HIT,
            CleanText.of(
                "the point %s, %s is on %s",
                CleanText.of(x), CleanText.of(y), text.own(describe()))));
  }
}
