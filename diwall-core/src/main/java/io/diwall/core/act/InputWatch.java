package io.diwall.core.act;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Rejected;
import io.diwall.core.support.Fault;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Sends input with the page listening, to learn whether it arrived and whether a form refused it.
 */
final class InputWatch {
  private InputWatch() {}

  /**
   * @param element what is aimed at; id 0 stands for whatever has the focus
   */
  static JsonNode around(
      Stage stage, Step step, Element element, boolean guardClick, Runnable input) {
    element.call("beforeInput", guardClick);
    step.acted = true;
    JsonNode outcome;
    try {
      input.run();
      outcome = element.document().call("afterInput");
    } catch (Rejected navigatedAway) {
      return NullNode.getInstance();
    }
    if (!outcome.path("invalid").isEmpty()) {
      String fields =
          outcome
              .path("invalid")
              .valueStream()
              .map(
                  field ->
                      stage.locator.describe(
                              List.of(element.document().element(field.path("id").asInt())))
                          + ": "
                          + stage.quote(field.path("message").asText(), 160))
              .collect(Collectors.joining("; "));
      if (!step.action.is(Arg.FORCE)) {
        throw new Fault(
            ErrorCodes.FORM_INVALID,
            "the form to be sent",
            "the browser stopped it at " + fields,
            "Correct those fields, then send it again.");
      }
      step.note("the browser stopped the form at " + fields);
    }
    return outcome;
  }
}
