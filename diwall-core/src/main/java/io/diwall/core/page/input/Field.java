package io.diwall.core.page.input;

import io.diwall.core.browser.Element;
import io.diwall.core.secrets.PlaintextCheck;
import java.util.Set;

/**
 * An element as a place for input.
 *
 * @param origin that of its own frame; empty unless it is a web origin
 * @param sensitive whether it takes a secret
 */
public record Field(
    Element element, Type type, Set<Trait> traits, String origin, boolean sensitive) {
  /** How a field takes a value. A direct one, such as a date, takes no keys. */
  public enum Type {
    NONE,
    TEXT,
    EDITOR,
    SELECT,
    DIRECT,
    SLIDER,
    FRAME
  }

  /** What else bears on the way to fill it. */
  public enum Trait {
    /** It only passes input on to a code editor or a drawn list. */
    RELAY,
    /** The page draws something in its place. */
    SURFACE,
    MULTILINE,
    DROP_DOWN,
    TERMINAL,
    /** It is disabled or read-only. */
    LOCKED
  }

  public boolean is(Type wanted) {
    return type == wanted;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean takesText() {
    return type == Type.TEXT || type == Type.EDITOR;
  }

  /** Refuses to go on with a literal if it takes a secret. */
  public void refuseSecrets() {
    if (sensitive) {
      throw PlaintextCheck.refusal("a literal value aimed at a field that takes a secret");
    }
  }
}
