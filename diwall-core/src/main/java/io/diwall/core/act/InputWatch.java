package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.support.Fault;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Sends input with the page listening, to learn whether it arrived and whether a form refused it.
 */
record InputWatch(Locator locator, TextGuard text) {

  /**
   * @param element what is aimed at; id 0 stands for whatever has the focus
   */
  PageReply around(Step step, Element element, boolean guardClick, Runnable input) {
    element.call("beforeInput", guardClick);
    step.acted = true;
    PageReply outcome;
    try {
      input.run();
      outcome = element.document().call("afterInput");
    } catch (Rejected navigatedAway) {
      return PageReply.NONE;
    }
    if (!outcome.get("invalid").items().isEmpty()) {
      String fields =
          outcome.get("invalid").items().stream()
              .map(
                  field ->
                      locator.describe(List.of(element.document().element(field.get("id").asInt())))
                          + ": "
                          + text.text(field.get("message").text()).quoted(160))
              .collect(Collectors.joining("; "));
      if (!step.action.is(Arg.FORCE)) {
        throw new Fault(
            ErrorCodes.FORM_INVALID,
            "the form to be sent",
            "the browser stopped it at " + fields,
            "Correct those fields, then send it again.");
      }
      step.note("the browser stopped the form at %s", text.own(fields));
    }
    return outcome;
  }
}
