package io.diwall.core.act;

import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.TextGuard;

/** A field as {@code inspectField} found it. */
record Field(Element element, PageReply facts) {
  /** How a field takes a value. A direct one, such as a date, takes no keys. */
  enum Type {
    NONE,
    TEXT,
    EDITOR,
    SELECT,
    DIRECT,
    SLIDER,
    FRAME
  }

  static Field inspect(Element element) {
    PageReply facts = element.call("inspectField");
    return new Field(element.document().element(facts.get("id").asInt()), facts);
  }

  boolean is(Type type) {
    return facts.get("kind").as(Type.NONE) == type;
  }

  /** Whether it only passes input on to a code editor or a custom drop-down. */
  boolean isRelay() {
    return facts.is("relay");
  }

  /** The origin of the field's own frame; empty unless it is a web origin. */
  String origin(TextGuard text) {
    return text.origin(facts.get("origin").text()).orElse("");
  }
}
