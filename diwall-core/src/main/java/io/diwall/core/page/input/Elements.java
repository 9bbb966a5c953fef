package io.diwall.core.page.input;

import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.find.Locator;
import io.diwall.core.text.CleanText;
import java.util.Optional;

/** What can be asked of, or done to, any element. */
public final class Elements {
  /** The state of a checkbox, radio button or switch. */
  public enum Tick {
    NOT_CHECKABLE,
    UNCHECKED,
    CHECKED;

    public static Tick of(boolean checked) {
      return checked ? CHECKED : UNCHECKED;
    }
  }

  private final Locator locator;
  private final PageText text;

  public Elements(Locator locator, PageText text) {
    this.locator = locator;
    this.text = text;
  }

  public boolean isVisible(Element element) {
    return element.isVisible();
  }

  /** Whether it is still in its page. */
  public boolean exists(Element element) {
    return element.exists();
  }

  public boolean isEnabled(Element element) {
    return !element.call(Command.DISABLED).isTrue();
  }

  public Tick tick(Element element) {
    PageReply state = element.call(Command.CHECKED);
    return state.isNull() ? Tick.NOT_CHECKABLE : Tick.of(state.isTrue());
  }

  /** Whether a box is neither checked nor unchecked. */
  public boolean isMixed(Element element) {
    return element.call(Command.MIXED).isTrue();
  }

  public Optional<CleanText> attribute(Element element, String name) {
    return Optional.of(element.call(Command.ATTRIBUTE, name))
        .filter(value -> !value.isNull())
        .map(value -> text.attribute(name, value, () -> isHidden(locator.nodeOf(element))));
  }

  /** Returns whether it took the focus. */
  public boolean focus(Element element) {
    return element.call(Command.FOCUS).isTrue();
  }

  public void makeInvisible(Element element) {
    element.call(Command.MAKE_INVISIBLE);
  }

  /** Waits until the element's document has been drawn once more. */
  public void awaitFrame(Element element) {
    element.document().call(Command.NEXT_FRAME);
  }

  private static boolean isHidden(PageNode node) {
    return node.sensitive || node.hidesSomething();
  }
}
