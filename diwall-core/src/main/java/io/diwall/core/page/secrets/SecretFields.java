package io.diwall.core.page.secrets;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.text.FormReader;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.find.Locator;
import io.diwall.core.page.input.Field;
import io.diwall.core.page.input.Fields;
import io.diwall.core.page.input.MouseAim;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives a field the focus as a person would, and only then says what kind of field it is. */
public record SecretFields(BrowsingContext browser, Locator locator, MouseAim aim, Fields fields) {
  SecretField focus(Target target) {
    var clicked = new HashSet<Element>();
    Field field = locator.retry(() -> focus(target, clicked));
    PageReply fit = field.element().call(Command.FIT_OF);
    return new SecretField(
        target,
        field.element(),
        field.origin(),
        fields.namesOf(field),
        fit.is("password") || (fit.is("expectsPassword") && !fit.is("search")),
        fit.is("singleLine"),
        fit.is("search"),
        field.sensitive(),
        () -> locator.describe(List.of(field.element())),
        () -> FormReader.purposeOf(field.element().call(Command.FORM_AROUND)),
        () -> neighboursOf(field.element()));
  }

  private Map<String, List<String>> neighboursOf(Element field) {
    List<Element> others =
        field.call(Command.FORM_AROUND).get("ids").items().stream()
            .limit(20)
            .map(field.document()::element)
            .toList();
    var held = new LinkedHashMap<String, List<String>>();
    for (PageNode node : locator.nodesOf(others)) {
      held.computeIfAbsent(Texts.cut(node.name(), 100), name -> new ArrayList<>())
          .add(Texts.cut(node.sensitive ? node.text : node.value(), 200));
    }
    return held;
  }

  /** Some fields are read-only until a click, and some give way to another one. */
  private Field focus(Target target, Set<Element> clicked) {
    Element named = locator.one(target);
    Field field = fields.inspect(named);
    if (!field.takesText()) {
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
            field.is(Field.Trait.RELAY)
                ? MouseAim.Checks.NONE
                : MouseAim.Checks.VISIBLE_AND_UNCOVERED);
    field = withFocus(field);
    if (field.is(Field.Trait.LOCKED) && clicked.add(field.element())) {
      browser.tab().input().click(spot.x(), spot.y(), 1);
      field = withFocus(field);
    }
    if (field.is(Field.Trait.LOCKED)) {
      throw MouseAim.disabled(target);
    }
    return field;
  }

  private Field withFocus(Field field) {
    Element element = field.element();
    return fields.inspect(element.document().element(element.call(Command.FOCUS_FOR_SECRET)));
  }
}
