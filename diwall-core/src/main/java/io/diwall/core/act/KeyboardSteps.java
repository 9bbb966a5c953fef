package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.Rejected;
import io.diwall.core.guard.ListOptions;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.observe.PageNode;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Filling, typing, pressing and choosing, for values that are no secret. */
record KeyboardSteps(
    BrowsingContext browser,
    Locator locator,
    Fields fields,
    InputWatch watch,
    TextGuard guard,
    Credentials credentials) {
  private static final Pattern CHARACTER =
      Pattern.compile("(Shift\\+)?(.|Key[A-Z]|Digit\\d|Numpad\\d)");
  private static final Pattern COPY =
      Pattern.compile("(?i).*(control|meta).*\\+((key)?[cx]|insert)|.*shift.*\\+delete");

  void fill(Step step) {
    String text = step.action.get(Arg.TEXT);
    Field field = locator.retry(() -> fields.ready(step.target()));
    if (field.is(Field.Type.SELECT)) {
      select(step, List.of(text));
      return;
    }
    if (!text.isEmpty()) {
      refuseSecrets(field);
    }
    step.acted = true;
    if (field.is(Field.Type.DIRECT)) {
      if (!field.element().call("setValue", text).isTrue()) {
        throw new Fault(
            ErrorCodes.NO_EFFECT,
            "a value in the format of a "
                + guard.text(field.facts().get("field").get("type").text())
                + " input",
            "one that it does not take",
            "Dates are written 2031-12-24, times 18:30, colours #00aa77.");
      }
      return;
    }
    if (!field.element().call("selectContent").isTrue()) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          step.target() + " to take the focus",
          "the page moved it elsewhere",
          "Nothing was typed.");
    }
    Input keys = browser.tab().input();
    boolean editor = field.is(Field.Type.EDITOR) || field.isRelay();
    if (editor) {
      // An editor keeps its own selection, which only its own shortcut changes.
      keys.press("ControlOrMeta+a");
    }
    if (text.isEmpty()) {
      keys.press("Delete");
    } else {
      keys.insert(text);
    }
    if (!editor) {
      checkTaken(step, field, text);
    }
  }

  private void checkTaken(Step step, Field field, String text) {
    PageNode shown;
    try {
      if (guard.holds(field.element().call("value").text(), text)) {
        return;
      }
      shown = locator.nodeOf(field.element());
    } catch (Rejected replaced) {
      return;
    }
    String wanted = Texts.squeeze(text);
    String got = Texts.squeeze(shown.value());
    if (shown.sensitive && !fields.isSensitive(field)) {
      step.note("the field is hidden, and does not hold the text as it was typed");
      return;
    }
    if (!got.equals(wanted) && wanted.startsWith(got) && !fields.isSensitive(field)) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          "the field to hold all " + wanted.length() + " characters",
          "it kept " + got.length(),
          "Check its length limit and what it accepts. If it acts on each key, use type.");
    }
    step.note("the page changed the text after it was typed");
  }

  void select(Step step, List<String> wanted) {
    locator.retry(
        () -> {
          Field field = fields.ready(step.target());
          if (!field.is(Field.Type.SELECT)) {
            throw new Fault(
                ErrorCodes.ACTION_INVALID,
                "a select element",
                locator.describe(List.of(field.element())),
                "For a custom drop-down: click it, then click the option.");
          }
          var options = new ListOptions(field.element().call("options"), guard);
          List<Integer> indexes =
              wanted.stream()
                  .map(
                      text ->
                          options
                              .indexOf(Texts.squeeze(text))
                              .orElseThrow(() -> noSuchOption(field)))
                  .toList();
          step.acted = true;
          if (!field.element().call("chooseOptions", indexes).isTrue()) {
            throw new Fault(
                ErrorCodes.ACTION_INVALID,
                "options that can be chosen",
                "a disabled option, or several for a list that takes one",
                "Nothing was chosen.");
          }
          return field;
        });
  }

  private Fault noSuchOption(Field list) {
    PageNode shown = locator.nodeOf(list.element());
    List<String> options = shown.options;
    return new Fault(
        ErrorCodes.OPTION_NOT_FOUND,
        "an option with that label or value",
        shown.sensitive
            ? "none in this hidden list"
            : "only "
                + options.stream()
                    .limit(30)
                    .map(option -> Texts.quote(option, 60))
                    .collect(Collectors.joining(", "))
                + (options.size() > 30 ? " and " + (options.size() - 30) + " more" : ""),
        "Nothing was chosen. Use one of these.");
  }

  void type(Step step) {
    // A tab or a line break can move the focus, so each stretch is checked where it will land.
    for (String stretch : step.action.get(Arg.TEXT).split("(?<=[\\t\\n\\r])", -1)) {
      refuseSecrets(fields.focused());
      step.acted = true;
      browser.tab().input().type(stretch);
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
      refuseSecrets(field);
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

  private void refuseSecrets(Field field) {
    if (fields.isSensitive(field)) {
      throw PlaintextCheck.refusal("a literal value aimed at a field that takes a secret");
    }
  }
}
