package io.diwall.core.page.input;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.find.Locator;
import io.diwall.core.support.Fault;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Sends input with the page listening, to learn whether it arrived and whether a form refused it.
 */
public record InputWatch(Locator locator, PageText text, StepActivity activity) {
  /**
   * Whether a layer over the control kept the click, and whether the row may act for the control.
   */
  private enum Absorbed {
    NO,
    ROW,
    LOST
  }

  /**
   * Returns whether the input reached the element.
   *
   * @param element what is aimed at; id 0 stands for whatever has the focus
   * @param guardClick whether a click that lands elsewhere is swallowed
   * @param forced whether a form that the browser stops is no failure
   */
  boolean around(Element element, boolean guardClick, boolean forced, Runnable input) {
    element.call(Command.BEFORE_INPUT, guardClick);
    activity.markActed();
    PageReply outcome;
    try {
      input.run();
      outcome = element.document().call(Command.AFTER_INPUT);
    } catch (Rejected navigatedAway) {
      return true;
    }
    if (!outcome.get("invalid").items().isEmpty()) {
      String fields =
          outcome.get("invalid").items().stream()
              .map(
                  field ->
                      locator.describe(List.of(element.document().element(field.get("id"))))
                          + ": "
                          + text.text(field.get("message").text()).quoted(160))
              .collect(Collectors.joining("; "));
      if (!forced) {
        throw new Fault(
            ErrorCodes.FORM_INVALID,
            "the form to be sent",
            "the browser stopped it at " + fields,
            "Correct those fields, then send it again.");
      }
      activity.addNote("the browser stopped the form at %s", text.own(fields));
    }
    Absorbed absorbed =
        outcome.is("missed") ? Absorbed.NO : outcome.get("absorbed").as(Absorbed.NO);
    if (absorbed == Absorbed.ROW) {
      activity.addNote(
          "a layer of the control's row took the click, so it is the row that was clicked");
    } else if (absorbed == Absorbed.LOST && !forced) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          "the click to reach the control",
          "a layer of its row took the click, and did not pass it on",
          "The row may have acted on it. Look at the page, or focus the control and press Enter.");
    }
    return !outcome.is("missed");
  }
}
