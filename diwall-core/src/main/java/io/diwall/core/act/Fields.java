package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.guard.PageScanner;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.support.Fault;
import java.util.List;
import java.util.Optional;

/** Finds fields, and tells which take a secret. */
record Fields(BrowsingContext browser, Locator locator, MouseAim aim, PageScanner scanner) {
  /** Finds a field that a person could type into right now. */
  Field ready(Target target) {
    return ready(target, locator.one(target));
  }

  Field ready(Target target, Element named) {
    Field field = Field.inspect(named);
    if (field.is(Field.Type.NONE) || field.is(Field.Type.FRAME)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          target + " to be a field",
          locator.describe(List.of(named)),
          "Name the input itself. For a drop-down, choose an option.");
    }
    if (field.facts().has("problem")) {
      throw MouseAim.disabled(target);
    }
    aim.at(
        target,
        named,
        field.isRelay() && !field.facts().is("surface")
            ? MouseAim.Checks.NONE
            : MouseAim.Checks.VISIBLE_AND_UNCOVERED);
    return field;
  }

  /** Whatever has the focus, in whichever frame. */
  Field focused() {
    Field field = Field.inspect(browser.tab().frames().main().element(0));
    while (field.is(Field.Type.FRAME)) {
      Optional<PageDocument> inner = field.element().document().child(field.element().id());
      if (inner.isEmpty()) {
        break;
      }
      field = Field.inspect(inner.get().element(0));
    }
    return field;
  }

  void refuseSecrets(Field field) {
    if (isSensitive(field)) {
      throw PlaintextCheck.refusal("a literal value aimed at a field that takes a secret");
    }
  }

  boolean isSensitive(Field field) {
    return (field.is(Field.Type.TEXT) || field.is(Field.Type.EDITOR))
        && (field.facts().is("codeBoxes") || scanner.isSensitive(field.facts().get("field")));
  }
}
