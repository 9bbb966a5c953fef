package io.diwall.core.observe;

import java.util.List;

/**
 * One line of a description, and what is known of it beside its text.
 *
 * @param marked the marked controls on it
 * @param shape its text without the numbers of those marks
 * @param words the page's own words on it, as they read without quotes, marks and roles
 * @param wrapped whether it goes on from the line before
 */
record Line(
    String text, List<PageNode> marked, String shape, String words, boolean wrapped, Place place) {
  enum Place {
    CONTENT,
    /** All of it lies in a menu, header or footer, or is links outside the content. */
    MENU,
    /** It is a status message, which may answer the last action even if it stood there before. */
    MESSAGE
  }

  /** A line of Diwall's own. */
  Line(String text) {
    this(text, List.of(), text, "", false, Place.CONTENT);
  }

  Line withText(String other) {
    return new Line(other, marked, shape, words, wrapped, place);
  }

  Line asMessage() {
    return new Line("Message: " + text, marked, shape, words, wrapped, Place.MESSAGE);
  }
}
