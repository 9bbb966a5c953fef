package io.diwall.core.browser;

import io.diwall.core.browser.calls.Rejected;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** An element of one document, for as long as both live. */
public record Element(PageDocument document, int id) {
  public static final int MAX_PARTS = 31;

  /** As in registry.js. */
  private static final int PARTS = 1 << 26;

  /** Runs a command of the page's agent with this element as its first argument. */
  public PageReply call(Command command, Object... rest) {
    return document.call(command, Stream.concat(Stream.of(id), Arrays.stream(rest)).toArray());
  }

  /** Stands for one of the hidden values in this node. Commands take it for the node itself. */
  public Element part(int number) {
    return new Element(document, id + PARTS * number);
  }

  public Element whole() {
    return new Element(document, id % PARTS);
  }

  /** This element, and the frames that must be entered to reach it. */
  public List<Element> withFrames() {
    return Stream.iterate(this, Objects::nonNull, inner -> inner.document().owner().orElse(null))
        .toList();
  }

  public boolean isVisible() {
    return call(Command.VISIBLE).isTrue();
  }

  /** Returns whether the element is still in its page. */
  public boolean exists() {
    try {
      isVisible();
      return true;
    } catch (Rejected gone) {
      return false;
    }
  }
}
