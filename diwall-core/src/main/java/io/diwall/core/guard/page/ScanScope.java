package io.diwall.core.guard.page;

import io.diwall.core.browser.Element;
import io.diwall.core.text.Texts;
import java.util.List;

/**
 * What to take in of a page.
 *
 * @param wholePage whether text and pixels reach beyond the viewport
 * @param pixels whether there is a capture
 * @param hitTest whether to find out which controls a click would reach
 * @param selectors CSS selectors whose matches are listed wherever they lie
 * @param pinned elements that are listed, with their content, wherever they lie
 * @param words text whose mentions are listed, with what is around them, wherever they lie
 */
public record ScanScope(
    boolean wholePage,
    boolean pixels,
    boolean hitTest,
    List<String> selectors,
    List<Element> pinned,
    String words) {
  public static final ScanScope VIEWPORT =
      new ScanScope(false, false, false, List.of(), List.of(), "");
  public static final ScanScope PAGE = new ScanScope(true, false, false, List.of(), List.of(), "");

  public ScanScope withPixels() {
    return new ScanScope(wholePage, true, hitTest, selectors, pinned, words);
  }

  public ScanScope withHitTest() {
    return new ScanScope(wholePage, pixels, true, selectors, pinned, words);
  }

  public ScanScope matching(List<String> selectors) {
    return new ScanScope(wholePage, pixels, hitTest, selectors, pinned, words);
  }

  public ScanScope including(List<Element> elements) {
    return new ScanScope(wholePage, pixels, hitTest, selectors, elements, words);
  }

  public ScanScope mentioning(String text) {
    return new ScanScope(wholePage, pixels, hitTest, selectors, pinned, Texts.squeeze(text));
  }
}
