package io.diwall.core.act;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.support.Fault;
import java.util.List;
import java.util.Optional;

/** A field as {@code inspectField} found it. */
record Field(Element element, JsonNode facts) {
  /** Finds a field that a person could type into right now. */
  static Field ready(Stage stage, Target target) {
    Element named = stage.locator.one(target);
    Field field = inspect(named);
    if (field.is("none") || field.is("frame")) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          target + " to be a field",
          stage.locator.describe(List.of(named)),
          "Name the input itself. For a custom drop-down: click it, type, then press Enter.");
    }
    if (field.facts.has("problem")) {
      throw Aim.disabled(target);
    }
    Aim.at(
        stage, target, named, field.isRelay() ? Aim.Checks.NONE : Aim.Checks.VISIBLE_AND_UNCOVERED);
    return field;
  }

  /** Whatever has the focus, in whichever frame. */
  static Field focused(Stage stage) {
    Field field = inspect(stage.tab().frames().main().element(0));
    while (field.is("frame")) {
      Optional<PageDocument> inner = field.element.document().child(field.element.id());
      if (inner.isEmpty()) {
        break;
      }
      field = inspect(inner.get().element(0));
    }
    return field;
  }

  static Field inspect(Element element) {
    JsonNode facts = element.call("inspectField");
    return new Field(element.document().element(facts.path("id").asInt()), facts);
  }

  boolean is(String kind) {
    return facts.path("kind").asText().equals(kind);
  }

  /** Whether it only passes input on to a code editor or a custom drop-down. */
  boolean isRelay() {
    return facts.path("relay").asBoolean();
  }

  /** The origin of the field's own frame. */
  String origin() {
    return facts.path("origin").asText();
  }

  boolean isSensitive(Stage stage) {
    return (is("text") || is("editor"))
        && (facts.path("codeBoxes").asBoolean() || stage.eyes.isSensitive(facts.path("field")));
  }
}
