package io.diwall.core.handlers;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.input.Field;
import io.diwall.core.page.input.Keyboard;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Puts text that is no secret into a field or editor, and reads it back. */
record FillSteps(ActionSpec action, GuardedPage page) {
  /** Ways into an editor. Each replaces all the content, so a second one repeats nothing. */
  private enum Way {
    PASTE,
    INSERT,
    PASTE_MARKUP
  }

  Outcome fill() {
    String text = action.get(Arg.TEXT);
    Optional<Field> found = page.retry(this::fieldUnlessAList);
    if (found.isEmpty()) {
      return new ChoiceSteps(action, page).select(List.of(text));
    }
    Field field = found.get();
    if (field.is(Field.Trait.TERMINAL)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a field whose text can be replaced",
          "a terminal",
          "Nothing was typed. Click it, type, then press Enter.");
    }
    if (action.is(Arg.DUMMY)) {
      return Outcome.noting("the owner declared this value a dummy").then(() -> fill(field, text));
    }
    if (!text.isEmpty()) {
      field.refuseSecrets();
    }
    return fill(field, text);
  }

  private Optional<Field> fieldUnlessAList() {
    Element named = page.find().one(target());
    Field field = page.fields().inspect(named);
    boolean list =
        field.is(Field.Type.SELECT)
            || (field.is(Field.Trait.DROP_DOWN)
                && (field.is(Field.Type.NONE) || field.is(Field.Trait.LOCKED)));
    return list ? Optional.empty() : Optional.of(page.fields().ready(target(), named));
  }

  private Outcome fill(Field field, String text) {
    if (field.is(Field.Type.SLIDER)) {
      return new Sliders(action, page, field.element()).set(text);
    } else if (field.is(Field.Type.DIRECT)) {
      setDirectly(field, text);
    } else if (field.is(Field.Type.EDITOR)
        || (field.is(Field.Trait.MULTILINE)
            && (field.is(Field.Trait.RELAY) || field.is(Field.Trait.SURFACE)))) {
      return fillEditor(field, text.replaceAll("\r\n?", "\n"));
    } else {
      insert(field, text);
    }
    return readBack(field, text);
  }

  private void insert(Field field, String text) {
    focus(field);
    if (text.isEmpty()) {
      page.keyboard().press("Delete");
      return;
    }
    page.keyboard().insert(field, text);
    if (text.chars().noneMatch(Character::isISOControl) && page.fields().ignoredText(field)) {
      page.keyboard().type(field, text);
    }
  }

  private void setDirectly(Field field, String text) {
    if (!page.fields().setValue(field, text)) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          "a value in the format of a " + page.fields().namesOf(field).type() + " input",
          "one that it does not take",
          "Dates are written 2031-12-24, times 18:30, colours #00aa77. A slider takes a number on"
              + " one of its steps.");
    }
  }

  private void focus(Field field) {
    if (!page.fields().beginFill(field)) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          target() + " to take the focus",
          "the page moved it elsewhere",
          "Nothing was typed.");
    }
  }

  private Outcome readBack(Field field, String text) {
    PageNode shown;
    try {
      if (page.fields().holds(field, text)) {
        return Outcome.DONE;
      }
      shown = page.find().nodeOf(field.element());
    } catch (Rejected replaced) {
      return Outcome.noting("the page replaced the field, so it could not be read back");
    }
    if (shown.sensitive && !field.sensitive()) {
      return Outcome.noting("the field is hidden, and does not hold the text as it was typed");
    }
    String held = shown.sensitive ? shown.text : shown.value();
    boolean keepsLines = field.is(Field.Trait.MULTILINE) && text.strip().contains("\n");
    boolean same =
        keepsLines ? held.strip().equals(text.strip()) : Reformats.isSameValue(text, held);
    if (!same || shown.hidesSomething()) {
      throw mismatch(
          page.clean(text),
          held,
          CleanText.of(
              "Check its length limit and what it accepts. If it acts on each key, use type."));
    }
    return Outcome.noting("the field now holds %s", page.clean(held).quoted(200));
  }

  private Outcome fillEditor(Field editor, String text) {
    Keyboard keys = page.keyboard();
    for (Way way : text.isEmpty() ? List.of(Way.INSERT) : List.of(Way.values())) {
      focus(editor);
      // An editor keeps its own selection, which only its own shortcut changes.
      keys.press("ControlOrMeta+a");
      page.elements().awaitFrame(editor.element());
      if (text.isEmpty()) {
        keys.press("Delete");
      } else if (way == Way.INSERT) {
        keys.insert(editor, text);
      } else if (!page.fields().paste(editor, text, way == Way.PASTE_MARKUP)) {
        continue;
      }
      if (page.fields().editorHolds(editor, text)) {
        return Outcome.DONE;
      }
    }
    PageNode shown = page.find().wholeNodeOf(editor.element()).node();
    throw mismatch(
        page.clean(text),
        shown.sensitive ? shown.text : shown.surface ? shown.lines() : shown.value(),
        CleanText.of(
            "The editor changes or refuses this text, and may now hold another. Read it before you"
                + " save."));
  }

  /** Quotes the first line that differs. Only cleaned text is cut: half a secret is not known. */
  static Fault mismatch(CleanText text, String held, CleanText advice) {
    List<String> wanted = List.of(text.toString().split("\n", -1));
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

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
