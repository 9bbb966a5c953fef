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
 * @param gaps what was left out of the part that was asked for, because the page is large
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
    boolean withheld,
    Gaps gaps) {
  /** From least to most. */
  public enum Gaps {
    NONE,
    /** Only parts that do not mention the words that were looked for. */
    OTHER_WORDS,
    ANYTHING
  }

  public static final String TOO_LARGE =
      "The page is too large to read whole, so its end is left out. Search it, or scroll there.";

  public static final String TOO_DENSE =
      "More is in view than can be judged, so that page or frame is left out and painted over.";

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

  /** Returns this view if nothing that was asked for is missing from it. */
  public PageView complete() {
    if (gaps == Gaps.ANYTHING) {
      throw new Fault(
          ErrorCodes.LIMIT_EXCEEDED,
          "at most 40,000 texts and elements, 8,000,000 characters and 200 frames to go through",
          "more",
          "Name a smaller part of the page, by words that few places have.");
    }
    return this;
  }
}
