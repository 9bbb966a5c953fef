package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.AllowList;
import io.diwall.core.browser.Dialogs;
import io.diwall.core.browser.Happening;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.Tabs;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.secrets.SensitiveWords;
import io.diwall.core.support.Fault;
import io.diwall.internal.Arg;
import java.util.Optional;

/** Loading pages, and moving between tabs and dialogs. */
final class NavigationSteps {
  private final Stage stage;

  NavigationSteps(Stage stage) {
    this.stage = stage;
  }

  void navigate(Step step, boolean inNewTab) {
    String url = step.action.get(Arg.URL);
    new AllowList(stage.settings.allowedOrigins).require(url);
    Tabs tabs = stage.browsing.tabs();
    Tab tab = inNewTab || tabs.currentIfAny().isEmpty() ? tabs.openBlank() : tabs.current();
    stage.aftermath.watch(tab);
    tab.requireUsable();
    step.acted = true;
    if (tab.navigate(url)) {
      stage.browsing.await(
          stage.browsing.deadline(),
          () -> stage.browsing.hasHappened(Happening.DownloadStarted.class));
    }
  }

  void travel(Step step, int offset) {
    int documents = stage.tab().loading().documents();
    String url = stage.tab().rawUrl();
    if (!stage.tab().travel(offset)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a page to go " + (offset < 0 ? "back" : "forward") + " to",
          "none in this tab's history",
          "Navigate instead.");
    }
    step.acted = true;
    awaitStart(documents, url);
  }

  void reload(Step step) {
    int documents = stage.tab().loading().documents();
    String url = stage.tab().rawUrl();
    stage.tab().reload();
    step.acted = true;
    awaitStart(documents, url);
  }

  /** The browser confirms these commands before it acts on them. */
  private void awaitStart(int documents, String url) {
    Tab tab = stage.tab();
    Loading loading = tab.loading();
    stage.browsing.await(
        stage.browsing.deadline().atMost(1_000),
        () ->
            !loading.isCommitted()
                || loading.documents() != documents
                || !loading.rawUrl().equals(url)
                || tab.isStopped());
  }

  void switchTab(Step step) {
    int number = step.action.get(Arg.TAB);
    Tabs tabs = stage.browsing.tabs();
    Tab tab =
        stage.locator.retry(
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
    if (stage.browsing.tabs().all().size() == 1) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "another tab to return to",
          "this is the only one",
          "Navigate, or close the session.");
    }
    stage.tab().close();
  }

  /** Fails the step that opened a prompt for a secret, if a literal answer had been announced. */
  Optional<Fault> refusedAnswer() {
    Optional<String> text = stage.browsing.dialogs().takeRefusedText();
    // The step that announced it is already in the export.
    text.ifPresent(stage.guards.secrets()::addSecret);
    return text.map(unused -> literalAnswer());
  }

  private static Fault literalAnswer() {
    return PlaintextCheck.refusal("a literal answer to a prompt that asks for a secret");
  }

  void answerDialog(Step step, boolean accept) {
    var answer =
        new Dialogs.Answer(
            accept,
            step.action.find(Arg.TEXT).orElse(null),
            new SensitiveWords(stage.settings.sensitiveWords)::isSensitive);
    Optional<Happening.DialogOpened> open = stage.tab().rawDialog();
    if (open.isEmpty()) {
      stage.browsing.dialogs().announce(answer);
      step.note("no dialog is open, so this answers the one that the next step opens");
      return;
    }
    if (answer.isPlaintextFor(open.get().message())) {
      throw literalAnswer();
    }
    step.acted = true;
    step.answeredOpenDialog = true;
    stage.browsing.dialogs().answer(stage.tab(), answer);
  }
}
