package io.diwall.core.page.input;

import static java.util.Objects.requireNonNull;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.page.PageScanner;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.find.Locator;
import io.diwall.core.support.Fault;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Finds fields, sets them and reads them back. */
public final class Fields {
  /** The words by which a page names a field, cleaned. */
  public record Names(String type, String name, String id, String label) {}

  /** A slider that a page draws. Each figure is empty unless the page states it. */
  public record Slider(
      OptionalDouble now, OptionalDouble min, OptionalDouble max, boolean upright, double reach) {}

  private static final Map<Field.Trait, String> FLAGS =
      Map.of(
          Field.Trait.RELAY, "relay",
          Field.Trait.SURFACE, "surface",
          Field.Trait.MULTILINE, "multiline",
          Field.Trait.DROP_DOWN, "dropDown",
          Field.Trait.TERMINAL, "terminal");

  private final BrowsingContext browser;
  private final Locator locator;
  private final MouseAim aim;
  private final PageScanner scanner;
  private final PageText text;
  private final DataRules rules;
  private final StepActivity activity;

  public Fields(
      BrowsingContext browser,
      Locator locator,
      MouseAim aim,
      PageScanner scanner,
      PageText text,
      DataRules rules,
      StepActivity activity) {
    this.rules = rules;
    this.browser = browser;
    this.locator = locator;
    this.aim = aim;
    this.scanner = scanner;
    this.text = text;
    this.activity = activity;
  }

  /** The field that an element is, holds or labels. */
  public Field inspect(Element element) {
    PageReply facts = element.call(Command.INSPECT_FIELD);
    Set<Field.Trait> traits = EnumSet.noneOf(Field.Trait.class);
    FLAGS.keySet().stream()
        .filter(trait -> facts.is(requireNonNull(FLAGS.get(trait))))
        .forEach(traits::add);
    if (facts.has("problem")) {
      traits.add(Field.Trait.LOCKED);
    }
    Field.Type type = facts.get("kind").as(Field.Type.NONE);
    return new Field(
        element.document().element(facts.get("id")),
        type,
        Collections.unmodifiableSet(traits),
        text.origin(facts.get("origin").text()).orElse(""),
        (type == Field.Type.TEXT || type == Field.Type.EDITOR)
            && (facts.is("codeBoxes") || scanner.isSensitive(facts.get("field"))));
  }

  /** Requires a field that a person could type into right now. */
  public Field ready(Target target, Element named) {
    Field field = inspect(named);
    if (field.is(Field.Type.NONE) || field.is(Field.Type.FRAME)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          target + " to be a field",
          locator.describe(List.of(named)),
          "Name the input itself. For a drop-down, choose an option.");
    }
    if (field.is(Field.Trait.LOCKED)) {
      throw MouseAim.disabled(target);
    }
    aim.at(
        target,
        named,
        field.is(Field.Trait.RELAY) && !field.is(Field.Trait.SURFACE)
            ? MouseAim.Checks.NONE
            : MouseAim.Checks.VISIBLE_AND_UNCOVERED);
    return field;
  }

  /** Whatever has the focus, in whichever frame. */
  public Field focused() {
    Field field = inspect(browser.tab().frames().main().element(0));
    while (field.is(Field.Type.FRAME)) {
      Optional<PageDocument> inner = field.element().document().child(field.element().id());
      if (inner.isEmpty()) {
        break;
      }
      field = inspect(inner.get().element(0));
    }
    return field;
  }

  public Names namesOf(Field field) {
    PageReply facts = field.element().call(Command.INSPECT_FIELD).get("field");
    UnaryOperator<String> fact = name -> text.text(facts.get(name).text()).toString();
    return new Names(fact.apply("type"), fact.apply("name"), fact.apply("id"), fact.apply("label"));
  }

  /** Focuses it with its content selected. Returns whether it kept the focus. */
  public boolean beginFill(Field field) {
    activity.markActed();
    return field.element().call(Command.BEGIN_FILL).isTrue();
  }

  /** Whether it let the inserted text pass by, as one that listens for keys alone does. */
  public boolean ignoredText(Field field) {
    try {
      return field.element().call(Command.IGNORED_TEXT).isTrue();
    } catch (Rejected replaced) {
      return false;
    }
  }

  /** Sets a field that takes no keys. Returns whether the value is in its format. */
  public boolean setValue(Field field, String value) {
    rules.beforeEntering(field.origin(), value);
    activity.markActed();
    return field.element().call(Command.SET_VALUE, value).isTrue();
  }

  /** Only equality with the whole text is tested on what the page holds. */
  public boolean holds(Field field, String value) {
    return text.holds(field.element().call(Command.SETTLED_VALUE).text(), value);
  }

  /** Offers an editor text as if it were pasted. Returns whether it listens for that. */
  public boolean paste(Field editor, String value, boolean asMarkup) {
    rules.beforeEntering(editor.origin(), value);
    activity.markActed();
    return editor.element().call(Command.PASTE_TEXT, value, asMarkup).isTrue();
  }

  public boolean editorHolds(Field editor, String value) {
    return editor.element().call(Command.EDITOR_TAKES, value).isTrue();
  }

  public Slider slider(Element slider) {
    PageReply state = slider.call(Command.SLIDER_STATE);
    Function<String, OptionalDouble> figure =
        key ->
            state.has(key) ? OptionalDouble.of(state.get(key).asDouble()) : OptionalDouble.empty();
    return new Slider(
        figure.apply("now"),
        figure.apply("min"),
        figure.apply("max"),
        state.is("upright"),
        state.get("reach").asDouble());
  }
}
