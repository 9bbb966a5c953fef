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
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.List;
import java.util.stream.Collectors;

/** Chooses options, in a native list or in one that the page draws. */
record ChoiceSteps(ActionSpec action, GuardedPage page) {
  Outcome select(List<String> wanted) {
    Element named = page.await(target());
    Field field = page.fields().inspect(named);
    if (field.is(Field.Type.SELECT) && !page.lists().isDrawnOver(named)) {
      return page.retry(() -> selectNatively(wanted));
    }
    if (field.is(Field.Type.TEXT) && page.lists().hasSuggestions(field)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a list",
          "a field with suggestions",
          "Fill it with the text.");
    }
    field.refuseSecrets();
    // The field outlasts the box that is drawn in its place.
    Element control = field.is(Field.Trait.SURFACE) ? field.element() : named;
    return new DropDown(action, page, control).choose(wanted.stream().map(Texts::squeeze).toList());
  }

  private Outcome selectNatively(List<String> wanted) {
    // Filling a list by its mark names the value, as in the Python tool.
    boolean valueFirst =
        action.kind() == Kind.FILL
            && Specs.of(target()).by() == TargetSpec.By.MARK
            && !action.is(Arg.LABEL_FIRST);
    Field list = page.fields().ready(target(), page.find().one(target()));
    List<Integer> options =
        page.lists()
            .find(list, wanted, valueFirst)
            .orElseThrow(() -> noSuchOption(page.find().nodeOf(list.element())));
    if (!page.lists().select(list, options)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "options that can be chosen",
          "a disabled option, or several for a list that takes one",
          "Nothing was chosen.");
    }
    readBack(list, options);
    return Outcome.DONE;
  }

  private void readBack(Field list, List<Integer> options) {
    try {
      if (!page.lists().keeps(list, options)) {
        throw new Fault(
            ErrorCodes.NO_EFFECT,
            "the list to keep the choice",
            "the page set it to " + Texts.quote(page.find().nodeOf(list.element()).text, 200),
            "The page may have acted on the choice before it did so. Look before you choose"
                + " again.");
      }
    } catch (Rejected replaced) {
      // A list that leads to another page, or is drawn anew, has taken the choice.
    }
  }

  private static Fault noSuchOption(PageNode list) {
    return noSuchOption(
        list.sensitive ? "none in this hidden list" : "only " + listed(list.options));
  }

  static Fault noSuchOption(String found) {
    return new Fault(
        ErrorCodes.OPTION_NOT_FOUND,
        "an option with that label or value",
        found,
        "Nothing was chosen. Use one of these.");
  }

  static String listed(List<String> options) {
    return options.stream()
            .limit(30)
            .map(option -> Texts.quote(option, 60))
            .collect(Collectors.joining(", "))
        + (options.size() > 30 ? " and " + (options.size() - 30) + " more" : "");
  }

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
