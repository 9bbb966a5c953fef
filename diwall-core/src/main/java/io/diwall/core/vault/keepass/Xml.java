package io.diwall.core.vault.keepass;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Steps down from an element by its children's names. */
final class Xml {
  private Xml() {}

  static List<Element> all(Element from, String... path) {
    Stream<Element> found = Stream.of(from);
    for (String name : path) {
      found =
          found
              .flatMap(
                  parent ->
                      Stream.iterate(
                          parent.getFirstChild(), Objects::nonNull, Node::getNextSibling))
              .filter(child -> child.getNodeName().equals(name))
              .map(Element.class::cast);
    }
    return found.toList();
  }

  static String text(Element from, String... path) {
    return all(from, path).stream().findFirst().map(Node::getTextContent).orElse("");
  }
}
