package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.observe.PageNode;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Arg;
import java.util.regex.Pattern;

/** Typing and pressing keys, for text that is no secret. */
record KeyboardSteps(
    BrowsingContext browser,
    Locator locator,
    Fields fields,
    InputWatch watch,
    Credentials credentials) {
  private static final Pattern CHARACTER =
      Pattern.compile("(Shift\\+)?(.|Key[A-Z]|Digit\\d|Numpad\\d)");
  private static final Pattern COPY =
      Pattern.compile("(?i).*(control|meta).*\\+((key)?[cx]|insert)|.*shift.*\\+delete");

  void type(Step step) {
    // A tab or a line break can move the focus, so each stretch is checked where it will land.
    String[] stretches = step.action.get(Arg.TEXT).split("(?<=[\\t\\n\\r])", -1);
    for (String stretch : stretches) {
      Field field = fields.focused();
      fields.refuseSecrets(field);
      step.acted = true;
      browser.tab().input().type(stretch);
      if (stretches.length == 1
          && field.is(Field.Type.TEXT)
          && !field.isRelay()
          && !field.facts().is("surface")) {
        checkTyped(field, stretch);
      }
    }
  }

  /** A field that passes the focus on, or turns what it is given into a tag, has taken it. */
  private void checkTyped(Field field, String text) {
    PageNode shown;
    try {
      field.element().call("nextFrame");
      if (!fields.focused().element().equals(field.element()) || field.facts().is("dropDown")) {
        return;
      }
      shown = locator.nodeOf(field.element());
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

  void press(Step step) {
    String key = step.action.get(Arg.KEY);
    step.action
        .find(Arg.TARGET)
        .ifPresent(
            target ->
                locator.retry(
                    () -> {
                      if (!locator.one(target).call("focus").isTrue()) {
                        throw new Fault(
                            ErrorCodes.TARGET_DISABLED,
                            target + " to take the focus",
                            "it does not",
                            "Nothing was pressed. Name a field, link or button.");
                      }
                      return target;
                    }));
    Field field = fields.focused();
    if (CHARACTER.matcher(key).matches()) {
      fields.refuseSecrets(field);
    }
    if (COPY.matcher(key).matches()
        && (fields.isSensitive(field) || !credentials.used().isEmpty())) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "no copying where a secret may be selected",
          key,
          "The clipboard could carry it to another site. Use read and fill.");
    }
    watch.around(
        step, field.element().document().element(0), false, () -> browser.tab().input().press(key));
  }
}
