package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.ListOptions;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.observe.PageNode;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.List;
import java.util.stream.Collectors;

/** Chooses options, in a native list or in one that the page draws. */
record ChoiceSteps(
    BrowsingContext browser, Locator locator, Fields fields, MouseSteps mouse, TextGuard guard) {
  void select(Step step, List<String> wanted) {
    Element named = locator.retry(() -> locator.one(step.target()));
    Field field = Field.inspect(named);
    if (field.is(Field.Type.SELECT) && !named.call("drawsOwnList").isTrue()) {
      selectNatively(step, wanted);
    } else if (field.is(Field.Type.TEXT) && field.element().call("suggestsNatively").isTrue()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a list",
          "a field with suggestions",
          "Fill it with the text.");
    } else {
      fields.refuseSecrets(field);
      // The field outlasts the box that is drawn in its place.
      Element control = field.facts().is("surface") ? field.element() : named;
      new DropDown(this, step, control).choose(wanted.stream().map(Texts::squeeze).toList());
    }
  }

  private void selectNatively(Step step, List<String> wanted) {
    // A file's remplir_som names the value, as in the original. A model sees only labels.
    boolean valueFirst =
        step.action.kind() == Kind.FILL
            && Specs.of(step.target()).by() == TargetSpec.By.MARK
            && !step.fromModel;
    locator.retry(
        () -> {
          Field field = fields.ready(step.target());
          var options = new ListOptions(field.element().call("options"), guard);
          List<Integer> indexes =
              wanted.stream()
                  .map(
                      text ->
                          options
                              .indexOf(Texts.squeeze(text), valueFirst)
                              .orElseThrow(() -> noSuchOption(locator.nodeOf(field.element()))))
                  .toList();
          step.acted = true;
          if (!field.element().call("chooseOptions", indexes).isTrue()) {
            throw new Fault(
                ErrorCodes.ACTION_INVALID,
                "options that can be chosen",
                "a disabled option, or several for a list that takes one",
                "Nothing was chosen.");
          }
          readBack(field.element(), indexes);
          return field;
        });
  }

  private void readBack(Element list, List<Integer> indexes) {
    try {
      if (!list.call("keepsOptions", indexes).isTrue()) {
        throw new Fault(
            ErrorCodes.NO_EFFECT,
            "the list to keep the choice",
            "the page set it to " + Texts.quote(locator.nodeOf(list).text, 200),
            "The page may have acted on the choice before it did so. Look before you choose"
                + " again.");
      }
    } catch (Rejected replaced) {
      // A list that leads to another page, or is drawn anew, has taken the choice.
    }
  }

  private static Fault noSuchOption(PageNode list) {
    return noSuchOption(list.sensitive ? "none in this hidden list" : only(list.options));
  }

  static Fault noSuchOption(String found) {
    return new Fault(
        ErrorCodes.OPTION_NOT_FOUND,
        "an option with that label or value",
        found,
        "Nothing was chosen. Use one of these.");
  }

  static String only(List<String> options) {
    return "only "
        + options.stream()
            .limit(30)
            .map(option -> Texts.quote(option, 60))
            .collect(Collectors.joining(", "))
        + (options.size() > 30 ? " and " + (options.size() - 30) + " more" : "");
  }
}
