package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.Rejected;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Filling, typing, pressing and choosing, for values that are no secret. */
final class KeyboardSteps {
  private static final Pattern CHARACTER =
      Pattern.compile("(Shift\\+)?(.|Key[A-Z]|Digit\\d|Numpad\\d)");
  private static final Pattern COPY =
      Pattern.compile("(?i).*(control|meta).*\\+((key)?[cx]|insert)|.*shift.*\\+delete");

  private final Stage stage;

  KeyboardSteps(Stage stage) {
    this.stage = stage;
  }

  void fill(Step step) {
    String text = step.action.get(Arg.TEXT);
    Field field = stage.locator.retry(() -> Field.ready(stage, step.target()));
    if (field.is("select")) {
      select(step, List.of(text));
      return;
    }
    if (!text.isEmpty()) {
      refuseSecrets(field);
    }
    step.acted = true;
    if (field.is("direct")) {
      if (!field.element().call("setValue", text).asBoolean()) {
        throw new Fault(
            ErrorCodes.NO_EFFECT,
            "a value in the format of a " + field.facts().at("/field/type").asText() + " input",
            "one that it does not take",
            "Dates are written 2031-12-24, times 18:30, colours #00aa77.");
      }
      return;
    }
    if (!field.element().call("selectContent").asBoolean()) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          step.target() + " to take the focus",
          "the page moved it elsewhere",
          "Nothing was typed.");
    }
    Input keys = stage.tab().input();
    boolean editor = field.is("editor") || field.isRelay();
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
    String held;
    try {
      held = field.element().call("value").asText();
    } catch (Rejected replaced) {
      return;
    }
    String wanted = Texts.squeeze(text);
    String got = Texts.squeeze(held);
    if (!got.equals(wanted) && wanted.startsWith(got) && !field.isSensitive(stage)) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          "the field to hold all " + wanted.length() + " characters",
          "it kept " + got.length(),
          "Check its length limit and what it accepts. If it acts on each key, use type.");
    }
    if (!got.equals(wanted)) {
      step.note("the page changed the text after it was typed");
    }
  }

  void select(Step step, List<String> wanted) {
    stage.locator.retry(
        () -> {
          Field field = Field.ready(stage, step.target());
          if (!field.is("select")) {
            throw new Fault(
                ErrorCodes.ACTION_INVALID,
                "a select element",
                stage.locator.describe(List.of(field.element())),
                "For a custom drop-down: click it, then click the option.");
          }
          List<List<String>> options =
              field
                  .element()
                  .call("options")
                  .valueStream()
                  .map(
                      option ->
                          option
                              .valueStream()
                              .map(
                                  part -> Texts.squeeze(stage.guards.cleaner().text(part.asText())))
                              .toList())
                  .toList();
          List<Integer> indexes =
              wanted.stream().map(text -> indexOf(options, Texts.squeeze(text))).toList();
          step.acted = true;
          if (!field.element().call("chooseOptions", indexes).asBoolean()) {
            throw new Fault(
                ErrorCodes.ACTION_INVALID,
                "options that can be chosen",
                "a disabled option, or several for a list that takes one",
                "Nothing was chosen.");
          }
          return field;
        });
  }

  /** By label, then by value, then by label in any case. */
  private static int indexOf(List<List<String>> options, String wanted) {
    List<Predicate<List<String>>> ways =
        List.of(
            option -> option.get(0).equals(wanted),
            option -> option.get(1).equals(wanted),
            option -> option.get(0).equalsIgnoreCase(wanted));
    return ways.stream()
        .flatMap(
            way -> IntStream.range(0, options.size()).filter(i -> way.test(options.get(i))).boxed())
        .findFirst()
        .orElseThrow(
            () ->
                new Fault(
                    ErrorCodes.OPTION_NOT_FOUND,
                    "an option with that label or value",
                    "only "
                        + options.stream()
                            .limit(30)
                            .map(option -> Texts.quote(option.get(0), 60))
                            .collect(Collectors.joining(", "))
                        + (options.size() > 30 ? " and " + (options.size() - 30) + " more" : ""),
                    "Nothing was chosen. Use one of these."));
  }

  void type(Step step) {
    // A tab or a line break can move the focus, so each stretch is checked where it will land.
    for (String stretch : step.action.get(Arg.TEXT).split("(?<=[\\t\\n\\r])", -1)) {
      refuseSecrets(Field.focused(stage));
      step.acted = true;
      stage.tab().input().type(stretch);
    }
  }

  void press(Step step) {
    String key = step.action.get(Arg.KEY);
    step.action
        .find(Arg.TARGET)
        .ifPresent(
            target ->
                stage.locator.retry(
                    () -> {
                      if (!stage.locator.one(target).call("focus").asBoolean()) {
                        throw new Fault(
                            ErrorCodes.TARGET_DISABLED,
                            target + " to take the focus",
                            "it does not",
                            "Nothing was pressed. Name a field, link or button.");
                      }
                      return target;
                    }));
    Field field = Field.focused(stage);
    if (CHARACTER.matcher(key).matches()) {
      refuseSecrets(field);
    }
    if (COPY.matcher(key).matches()
        && (field.isSensitive(stage) || !stage.guards.credentials().used().isEmpty())) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "no copying where a secret may be selected",
          key,
          "The clipboard could carry it to another site. Use read and fill.");
    }
    InputWatch.around(
        stage,
        step,
        field.element().document().element(0),
        false,
        () -> stage.tab().input().press(key));
  }

  private void refuseSecrets(Field field) {
    if (field.isSensitive(stage)) {
      throw PlaintextCheck.refusal("a literal value aimed at a field that takes a secret");
    }
  }
}
