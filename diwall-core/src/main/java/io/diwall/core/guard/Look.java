package io.diwall.core.guard;

import io.diwall.core.browser.Element;
import java.util.List;

/**
 * What to take in of a page.
 *
 * @param wholePage whether text and pixels reach beyond the viewport
 * @param pixels whether there is a capture
 * @param hitTest whether to find out which controls a click would reach
 * @param selectors CSS selectors whose matches are listed wherever they lie
 * @param pinned elements that are listed, with their content, wherever they lie
 */
public record Look(
    boolean wholePage,
    boolean pixels,
    boolean hitTest,
    List<String> selectors,
    List<Element> pinned) {
  public static final Look VIEWPORT = new Look(false, false, false, List.of(), List.of());
  public static final Look PAGE = new Look(true, false, false, List.of(), List.of());

  public Look withPixels() {
    return new Look(wholePage, true, hitTest, selectors, pinned);
  }

  public Look withHitTest() {
    return new Look(wholePage, pixels, true, selectors, pinned);
  }

  public Look matching(List<String> selectors) {
    return new Look(wholePage, pixels, hitTest, selectors, pinned);
  }

  public Look including(List<Element> elements) {
    return new Look(wholePage, pixels, hitTest, selectors, elements);
  }
}
