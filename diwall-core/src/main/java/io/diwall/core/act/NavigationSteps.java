package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowserEvent;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Dialogs;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.Tabs;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.support.Fault;
import io.diwall.core.text.RawText;
import io.diwall.internal.Arg;
import java.util.Optional;

/** Loading pages, and moving between tabs and dialogs. */
record NavigationSteps(
    BrowsingContext browser,
    Locator locator,
    PageSettler settler,
    TextGuard guard,
    KnownSecrets secrets) {

  void navigate(Step step, boolean inNewTab) {
    String url = step.action.get(Arg.URL);
    browser.allowList().require(url);
    Tabs tabs = browser.tabs();
    Tab tab = inNewTab || tabs.currentIfAny().isEmpty() ? tabs.openBlank() : tabs.current();
    settler.watch(tab);
    tab.requireUsable();
    step.acted = true;
    if (tab.navigate(url)) {
      browser.await(browser.deadline(), () -> browser.hasEvent(BrowserEvent.DownloadStarted.class));
    }
  }

  void travel(Step step, int offset) {
    int documents = browser.tab().loading().documents();
    RawText url = browser.tab().url();
    Runnable travel = browser.tab().travel(offset).orElseThrow(() -> nowhereToGo(offset));
    step.acted = true;
    travel.run();
    awaitStart(documents, url);
  }

  private static Fault nowhereToGo(int offset) {
    return new Fault(
        ErrorCodes.ACTION_INVALID,
        "a page to go " + (offset < 0 ? "back" : "forward") + " to",
        "none in this tab's history",
        "Navigate instead.");
  }

  void reload(Step step) {
    int documents = browser.tab().loading().documents();
    RawText url = browser.tab().url();
    browser.tab().requireUsable();
    step.acted = true;
    browser.tab().reload();
    awaitStart(documents, url);
  }

  /** The browser confirms these commands before it acts on them. */
  private void awaitStart(int documents, RawText url) {
    Tab tab = browser.tab();
    Loading loading = tab.loading();
    browser.await(
        browser.deadline().atMost(1_000),
        () ->
            !loading.isCommitted()
                || loading.documents() != documents
                || !loading.url().equals(url)
                || tab.isStopped());
  }

  void switchTab(Step step) {
    int number = step.action.get(Arg.TAB);
    Tabs tabs = browser.tabs();
    Tab tab =
        locator.retry(
            () ->
                tabs.all().stream()
                    .filter(open -> open.number() == number)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new Fault(
                                ErrorCodes.TARGET_NOT_FOUND,
                                "tab " + number,
                                "tabs " + tabs.all().stream().map(Tab::number).toList(),
                                "Use one of these.")));
    tabs.switchTo(tab);
    tab.bringToFront();
  }

  void closeTab() {
    if (browser.tabs().all().size() == 1) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "another tab to return to",
          "this is the only one",
          "Navigate, or close the session.");
    }
    browser.tab().close();
  }

  /** Fails the step that opened a prompt for a secret, if a literal answer had been announced. */
  Optional<Fault> refusedAnswer() {
    Optional<String> text = browser.dialogs().takeRefusedText();
    // The step that announced it is already in the export.
    text.ifPresent(secrets::addSecret);
    return text.map(unused -> literalAnswer());
  }

  private static Fault literalAnswer() {
    return PlaintextCheck.refusal("a literal answer to a prompt that asks for a secret");
  }

  void answerDialog(Step step, boolean accept) {
    var answer =
        new Dialogs.Answer(accept, step.action.find(Arg.TEXT).orElse(null), guard.asksForASecret());
    Optional<BrowserEvent.DialogOpened> open = browser.tab().waitingDialog();
    if (open.isEmpty()) {
      browser.dialogs().announce(answer);
      step.note("no dialog is open, so this answers the one that the next step opens");
      return;
    }
    if (answer.isPlaintextFor(open.get().message())) {
      throw literalAnswer();
    }
    step.acted = true;
    step.answeredOpenDialog = true;
    browser.dialogs().answer(browser.tab(), answer);
  }
}
