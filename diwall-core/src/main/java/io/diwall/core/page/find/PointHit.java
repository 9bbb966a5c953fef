package io.diwall.core.page.find;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.observe.PageNode;
import io.diwall.core.observe.PageView;
import io.diwall.core.support.Fault;
import java.util.List;
import java.util.Optional;

/**
 * What lies at a point of the viewport.
 *
 * @param node the same element, cleaned
 */
public record PointHit(Element element, PageNode node, boolean disabled, boolean onHiddenText) {
  static PointHit at(PageDocument document, double x, double y, PageGuard guard) {
    PageReply found = document.call(Command.AT, x, y);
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
          guard);
    }
    Element caret = found.has("caretIn") ? document.element(found.get("caretIn")) : element;
    PageView view =
        guard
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
}
