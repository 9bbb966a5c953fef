package io.diwall.core.handlers;

import io.diwall.ErrorCodes;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;

/** Loading pages, and moving between tabs and dialogs. */
record NavigationSteps(ActionSpec action, GuardedPage page) {
  Outcome open(boolean inNewTab) {
    if (action.is(Arg.HTTP_CREDENTIALS)) {
      page.httpLogins().offerTo(action.get(Arg.URL));
    }
    return Outcome.after(() -> page.navigation().open(action.get(Arg.URL), inNewTab));
  }

  Outcome travel(int offset) {
    if (!page.navigation().travel(offset)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a page to go " + (offset < 0 ? "back" : "forward") + " to",
          "none in this tab's history",
          "Open its address instead.");
    }
    return Outcome.DONE;
  }

  Outcome switchTab() {
    int number = action.get(Arg.TAB);
    return page.retry(
        () -> {
          if (!page.navigation().switchTo(number)) {
            throw new Fault(
                ErrorCodes.TARGET_NOT_FOUND,
                "tab " + number,
                "tabs " + page.navigation().tabs(),
                "Use one of these.");
          }
          return Outcome.DONE;
        });
  }

  Outcome closeTab() {
    if (page.navigation().tabs().size() == 1) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "another tab to return to",
          "this is the only one",
          "Open another address in this one instead.");
    }
    return Outcome.after(page.navigation()::closeTab);
  }

  Outcome answerDialog(boolean accept) {
    return page.navigation().answerDialog(accept, action.find(Arg.TEXT))
        ? Outcome.DONE.withDialogAnswered()
        : Outcome.noting("no dialog is open, so this answers the one that the next step opens");
  }
}
