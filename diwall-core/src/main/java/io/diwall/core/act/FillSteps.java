package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Input;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.observe.PageNode;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.core.text.CleanText;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Puts text that is no secret into a field or editor, and reads it back. */
record FillSteps(
    BrowsingContext browser,
    Locator locator,
    Fields fields,
    ChoiceSteps choices,
    Sliders sliders,
    TextGuard guard) {
  /** Ways into an editor. Each replaces all the content, so a second one repeats nothing. */
  private enum Way {
    PASTE,
    INSERT,
    PASTE_MARKUP
  }

  void fill(Step step) {
    String text = step.action.get(Arg.TEXT);
    Optional<Field> found =
        locator.retry(
            () -> {
              Element named = locator.one(step.target());
              Field field = Field.inspect(named);
              boolean list =
                  field.is(Field.Type.SELECT)
                      || (field.facts().is("dropDown")
                          && (field.is(Field.Type.NONE) || field.facts().has("problem")));
              return list ? Optional.empty() : Optional.of(fields.ready(step.target(), named));
            });
    if (found.isEmpty()) {
      choices.select(step, List.of(text));
      return;
    }
    Field field = found.get();
    if (field.facts().is("terminal")) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a field whose text can be replaced",
          "a terminal",
          "Nothing was typed. Click it, type, then press Enter.");
    }
    if (step.action.is(Arg.DUMMY)) {
      step.note("the owner declared this value a dummy");
    } else if (!text.isEmpty()) {
      fields.refuseSecrets(field);
    }
    if (field.is(Field.Type.SLIDER)) {
      sliders.set(step, field.element(), text);
    } else if (field.is(Field.Type.DIRECT)) {
      setDirectly(step, field, text);
    } else if (field.is(Field.Type.EDITOR)
        || (field.facts().is("multiline") && (field.isRelay() || field.facts().is("surface")))) {
      fillEditor(step, field, text.replaceAll("\r\n?", "\n"));
    } else {
      focus(step, field);
      if (text.isEmpty()) {
        browser.tab().input().press("Delete");
      } else {
        browser.tab().input().insert(text);
        if (text.chars().noneMatch(Character::isISOControl) && ignoredText(field)) {
          browser.tab().input().type(text);
        }
      }
      readBack(step, field, text);
    }
  }

  private static boolean ignoredText(Field field) {
    try {
      return field.element().call("ignoredText").isTrue();
    } catch (Rejected replaced) {
      return false;
    }
  }

  private void setDirectly(Step step, Field field, String text) {
    step.acted = true;
    if (!field.element().call("setValue", text).isTrue()) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          "a value in the format of a "
              + guard.text(field.facts().get("field").get("type").text())
              + " input",
          "one that it does not take",
          "Dates are written 2031-12-24, times 18:30, colours #00aa77. A slider takes a number on"
              + " one of its steps.");
    }
    readBack(step, field, text);
  }

  private void focus(Step step, Field field) {
    step.acted = true;
    if (!field.element().call("beginFill").isTrue()) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          step.target() + " to take the focus",
          "the page moved it elsewhere",
          "Nothing was typed.");
    }
  }

  /**
   * Only equality with the whole text is tested on what the page holds; the rest sees it cleaned.
   */
  private void readBack(Step step, Field field, String text) {
    boolean multiline = field.facts().is("multiline");
    PageNode shown;
    try {
      if (guard.holds(field.element().call("settledValue").text(), text)) {
        return;
      }
      shown = locator.nodeOf(field.element());
    } catch (Rejected replaced) {
      step.note("the page replaced the field, so it could not be read back");
      return;
    }
    if (shown.sensitive && !fields.isSensitive(field)) {
      step.note("the field is hidden, and does not hold the text as it was typed");
      return;
    }
    String held = shown.sensitive ? shown.text : shown.value();
    boolean keepsLines = multiline && text.strip().contains("\n");
    boolean same =
        keepsLines ? held.strip().equals(text.strip()) : Reformats.isSameValue(text, held);
    if (!same || shown.hidesSomething()) {
      throw mismatch(
          text,
          held,
          CleanText.of(
              "Check its length limit and what it accepts. If it acts on each key, use type."));
    }
    step.note("the field now holds %s", guard.own(held).quoted(200));
  }

  private void fillEditor(Step step, Field field, String text) {
    Element editor = field.element();
    Input keys = browser.tab().input();
    for (Way way : text.isEmpty() ? List.of(Way.INSERT) : List.of(Way.values())) {
      focus(step, field);
      // An editor keeps its own selection, which only its own shortcut changes.
      keys.press("ControlOrMeta+a");
      editor.call("nextFrame");
      if (text.isEmpty()) {
        keys.press("Delete");
      } else if (way == Way.INSERT) {
        keys.insert(text);
      } else if (!editor.call("pasteText", text, way == Way.PASTE_MARKUP).isTrue()) {
        continue;
      }
      if (editor.call("editorTakes", text).isTrue()) {
        return;
      }
    }
    PageNode shown = locator.wholeNodeOf(editor);
    throw mismatch(
        text,
        shown.sensitive ? shown.text : shown.surface ? shown.lines() : shown.value(),
        CleanText.of(
            "The editor changes or refuses this text, and may now hold another. Read it before you"
                + " save."));
  }

  /**
   * Quotes the first line that differs. The text is cleaned first: a part of a secret is not
   * recognised.
   */
  private Fault mismatch(String text, String held, CleanText advice) {
    List<String> wanted = List.of(guard.own(text).toString().split("\n", -1));
    List<String> got = List.of(held.split("\n", -1));
    int line =
        IntStream.range(0, wanted.size())
            .filter(i -> i >= got.size() || !wanted.get(i).equals(got.get(i)))
            .findFirst()
            .orElse(got.size() > wanted.size() ? wanted.size() : 0);
    Function<List<String>, String> quote =
        lines ->
            line < lines.size()
                ? Texts.quoteExactly(Texts.cut(lines.get(line), 200))
                : "no such line";
    String where =
        wanted.size() + got.size() > 2 ? "line " + (line + 1) + " to be " : "the field to hold ";
    return new Fault(
        ErrorCodes.NO_EFFECT,
        line < wanted.size() ? where + quote.apply(wanted) : "the text to end with line " + line,
        quote.apply(got),
        advice);
  }
}
