package io.diwall.core.act;

import io.diwall.CredentialBroker;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.CurrentPage;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.secrets.Destination;
import io.diwall.core.support.Fault;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives a field the focus as a person would, and only then says what kind of field it is. */
record SecretFields(
    BrowsingContext browser,
    Locator locator,
    MouseAim aim,
    Fields fields,
    CurrentPage page,
    TextGuard text,
    Frictions frictions) {

  /** A field with the focus. Its words are cleaned. */
  record Focused(
      Element element,
      String origin,
      String type,
      String name,
      String id,
      String label,
      boolean isPassword,
      boolean singleLine,
      boolean search,
      boolean sensitive)
      implements CredentialBroker.Field {}

  Focused focus(Target target) {
    var clicked = new HashSet<Element>();
    Field field = locator.retry(() -> focus(target, clicked));
    PageReply fit = field.element().call("fitOf");
    UnaryOperator<String> fact =
        name -> text.text(field.facts().get("field").get(name).text()).toString();
    boolean sensitive = fields.isSensitive(field);
    return new Focused(
        field.element(),
        field.origin(text),
        fact.apply("type"),
        fact.apply("name"),
        fact.apply("id"),
        fact.apply("label"),
        fit.is("password") || (fit.is("expectsPassword") && !fit.is("search")),
        fit.is("singleLine"),
        fit.is("search"),
        sensitive);
  }

  /** Some fields are read-only until a click, and some give way to another one. */
  private Field focus(Target target, Set<Element> clicked) {
    Element named = locator.one(target);
    Field field = Field.inspect(named);
    if (!field.is(Field.Type.TEXT) && !field.is(Field.Type.EDITOR)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a text field",
          locator.describe(List.of(named)),
          "Nothing was typed. Name the input itself.");
    }
    MouseAim.Spot spot =
        aim.at(
            target,
            named,
            field.isRelay() ? MouseAim.Checks.NONE : MouseAim.Checks.VISIBLE_AND_UNCOVERED);
    field = withFocus(field);
    if (field.facts().has("problem") && clicked.add(field.element())) {
      browser.tab().input().click(spot.x(), spot.y(), 1);
      field = withFocus(field);
    }
    if (field.facts().has("problem")) {
      throw MouseAim.disabled(target);
    }
    return field;
  }

  private static Field withFocus(Field field) {
    return Field.inspect(
        field.element().document().element(field.element().call("focusForSecret")));
  }

  /** Refuses a model's choice of a field that does not fit, and warns the owner of theirs. */
  Destination destination(Step step, Focused field, SecretFit fit) {
    if (!fit.isMetBy(field)) {
      if (step.fromModel && !step.anyField) {
        throw new Fault(
            ErrorCodes.ACTION_INVALID,
            fit.wanted,
            locator.describe(List.of(field.element())),
            "Nothing was typed. This secret goes only into such a field, whatever the page says.");
      }
      frictions.warn(
          "A secret was aimed at something other than "
              + fit.wanted
              + ": "
              + text.own(step.target().toString())
              + ".");
    }
    return new Destination(field.origin(), Optional.of(page.link().toString()), Optional.of(field));
  }
}
