package io.diwall.core.handlers;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.input.Field;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.Iterator;
import java.util.regex.Pattern;

/** Typing and pressing keys, for text that is no secret. */
record KeyboardSteps(ActionSpec action, GuardedPage page) {
  private static final Pattern CHARACTER =
      Pattern.compile("(Shift\\+)?(.|Key[A-Z]|Digit\\d|Numpad\\d)");
  private static final Pattern COPY =
      Pattern.compile("(?i).*(control|meta).*\\+((key)?[cx]|insert)|.*shift.*\\+delete");

  private static final Pattern STRETCH_END = Pattern.compile("(?<=[\\t\\n])");

  Outcome type() {
    String text = action.get(Arg.TEXT).replaceAll("\r\n?", "\n");
    // A tab or a line break can move the focus, so each stretch is checked where it will land.
    Iterator<String> stretches = STRETCH_END.splitAsStream(text).iterator();
    boolean staysInOneField = !STRETCH_END.matcher(text).find();
    while (stretches.hasNext()) {
      String stretch = stretches.next();
      Field field = page.fields().focused();
      field.refuseSecrets();
      if (stretch.endsWith("\n")) {
        // It may send a form, as the key does.
        page.keyboard().type(field, stretch.substring(0, stretch.length() - 1));
        try {
          page.keyboard().pressIn(field, "Enter");
        } catch (Rejected movedOn) {
          if (stretches.hasNext()) {
            throw movedOn;
          }
          return Outcome.noting("the page moved on by itself, so Enter was not pressed");
        }
      } else {
        page.keyboard().type(field, stretch);
      }
      if (staysInOneField
          && field.is(Field.Type.TEXT)
          && !field.is(Field.Trait.RELAY)
          && !field.is(Field.Trait.SURFACE)) {
        checkTyped(field, stretch);
      }
    }
    return Outcome.DONE;
  }

  /** A field that passes the focus on, or turns what it is given into a tag, has taken it. */
  private void checkTyped(Field field, String text) {
    PageNode shown;
    try {
      page.elements().awaitFrame(field.element());
      if (!page.fields().focused().element().equals(field.element())
          || field.is(Field.Trait.DROP_DOWN)) {
        return;
      }
      shown = page.find().nodeOf(field.element());
    } catch (Rejected replaced) {
      return;
    }
    String last = text.substring(text.lastIndexOf(',') + 1);
    if (!shown.hidesSomething()
        && !shown.sensitive
        && !Reformats.letters(shown.value()).contains(Reformats.letters(last))) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          "the field to take what was typed",
          "it holds " + Texts.quote(shown.value(), 200),
          "Check its length limit and what it accepts.");
    }
  }

  Outcome press() {
    String key = action.get(Arg.KEY);
    action.find(Arg.TARGET).ifPresent(target -> page.retry(() -> focus(target)));
    Field field = page.fields().focused();
    if (CHARACTER.matcher(key).matches()) {
      field.refuseSecrets();
    }
    if (COPY.matcher(key).matches() && (field.sensitive() || page.secrets().anyInUse())) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "no copying where a secret may be selected",
          key,
          "The clipboard could carry it to another site. Fill the other field with the text"
              + " instead.");
    }
    return Outcome.after(() -> page.keyboard().pressIn(field, key));
  }

  private Element focus(Target target) {
    Element element = page.find().one(target);
    if (!page.elements().focus(element)) {
      throw new Fault(
          ErrorCodes.TARGET_DISABLED,
          target + " to take the focus",
          "it does not",
          "Nothing was pressed. Name a field, link or button.");
    }
    return element;
  }
}
