package io.diwall.core.guard.page;

import io.diwall.core.browser.Element;
import io.diwall.core.observe.PageNode;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A secret that a page shows, as a whole, however many elements it is spread over.
 *
 * @param mark stands for it in marks and targets
 * @param holders the cleaned nodes in its place
 */
record HiddenValue(Element mark, Form form, String content, List<PageNode> holders) {
  enum Form {
    VALUE("value"),
    CODES("list of codes"),
    QR_CODE("QR code");

    final String words;

    Form(String words) {
      this.words = words;
    }
  }

  boolean liesIn(Element element) {
    return holders.stream()
        .flatMap(holder -> Stream.iterate(holder, Objects::nonNull, node -> node.parent))
        .anyMatch(node -> node.element.equals(element));
  }

  @Override
  public String toString() {
    return "a hidden " + form.words;
  }
}
