package io.diwall.core.observe;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.Element;
import io.diwall.core.image.Box;
import io.diwall.core.support.Fault;
import java.util.Optional;
import java.util.Set;

/**
 * A tab's page at one moment, cleaned. Frames hang under their elements.
 *
 * @param url the address, with its harmless parameters
 * @param viewport the viewport, measured from the page's corner
 * @param origins the origins of the page and of the frames that were read
 * @param withheld whether a sanitiser failed on some of its text
 */
public record PageView(
    PageNode root,
    String url,
    String title,
    Box viewport,
    int pageHeight,
    int controlsAbove,
    int controlsBelow,
    Set<String> origins,
    boolean withheld) {

  public Optional<PageNode> nodeOf(Element element) {
    return root.find(node -> !node.isText() && node.element.equals(element)).stream().findFirst();
  }

  public static Fault withheldFault() {
    return new Fault(
        ErrorCodes.TREE_WITHHELD,
        "the page's text to be cleaned",
        "a masker or sanitiser failed, so the text is withheld",
        "Fix the masker or sanitiser that was added to the runner.");
  }

  /** Returns this view if its text may be used. */
  public PageView readable() {
    if (withheld) {
      throw withheldFault();
    }
    return this;
  }
}
