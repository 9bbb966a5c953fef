package io.diwall.core.page.input;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowserEvent;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Dialogs;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.Tabs;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.events.PageSettler;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.support.Fault;
import io.diwall.core.text.RawText;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Loading pages, and moving between tabs and dialogs. */
public final class Navigation {
  private final BrowsingContext browser;
  private final PageSettler settler;
  private final Predicate<RawText> asksForASecret;
  private final PageText text;
  private final DataRules rules;
  private final StepActivity activity;

  /**
   * Works on the current tab.
   *
   * @param asksForASecret judges the message of a prompt
   */
  public Navigation(
      BrowsingContext browser,
      PageSettler settler,
      Predicate<RawText> asksForASecret,
      PageText text,
      DataRules rules,
      StepActivity activity) {
    this.text = text;
    this.rules = rules;
    this.browser = browser;
    this.settler = settler;
    this.asksForASecret = asksForASecret;
    this.activity = activity;
  }

  public void open(String url, boolean inNewTab) {
    browser.allowList().require(url);
    rules.beforeOpening(url);
    Tabs tabs = browser.tabs();
    Tab tab = inNewTab || tabs.currentIfAny().isEmpty() ? tabs.openBlank() : tabs.current();
    settler.watch(tab);
    tab.requireUsable();
    activity.markActed();
    if (tab.navigate(url)) {
      browser.await(browser.deadline(), () -> browser.hasEvent(BrowserEvent.DownloadStarted.class));
    }
  }

  /** Moves through the history. Returns whether there is a page in that direction. */
  public boolean travel(int offset) {
    Optional<Runnable> move = browser.tab().travel(offset);
    move.ifPresent(this::start);
    return move.isPresent();
  }

  public void reload() {
    requireUsable();
    start(browser.tab()::reload);
  }

  /** The browser confirms these commands before it acts on them. */
  private void start(Runnable command) {
    Tab tab = browser.tab();
    Loading loading = tab.loading();
    int documents = loading.documents();
    RawText url = tab.url();
    activity.markActed();
    command.run();
    browser.await(
        browser.deadline().atMost(1_000),
        () ->
            !loading.isCommitted()
                || loading.documents() != documents
                || !loading.url().equals(url)
                || tab.isStopped());
  }

  /** The numbers of the open tabs. */
  public List<Integer> tabs() {
    return browser.tabs().all().stream().map(Tab::number).toList();
  }

  /** Returns whether that tab is open. */
  public boolean switchTo(int number) {
    Optional<Tab> tab =
        browser.tabs().all().stream().filter(open -> open.number() == number).findFirst();
    tab.ifPresent(browser.tabs()::switchTo);
    tab.ifPresent(Tab::bringToFront);
    return tab.isPresent();
  }

  public void closeTab() {
    Tab tab = browser.tab();
    if (tab.isStopped()) {
      tab.close();
    } else {
      tab.requestClose();
    }
  }

  /** Returns false if none is open: the answer is then kept for one that the next step opens. */
  public boolean answerDialog(boolean accept, Optional<String> reply) {
    var answer = new Dialogs.Answer(accept, reply.orElse(null), asksForASecret);
    Optional<BrowserEvent.DialogOpened> open = browser.tab().waitingDialog();
    if (open.isEmpty()) {
      if (!rules.mayAnswerAhead()) {
        throw new Fault(
            ErrorCodes.ACTION_INVALID, "a dialog that waits", "none", "Nothing was answered.");
      }
      browser.dialogs().announce(answer);
      return false;
    }
    if (answer.isPlaintextFor(open.get().message())) {
      throw literalAnswer();
    }
    // A prompt does not say which frame has opened it.
    reply.ifPresent(
        words ->
            browser
                .tab()
                .frameUrls()
                .forEach(
                    url ->
                        text.origin(url).ifPresent(origin -> rules.beforeEntering(origin, words))));
    activity.markActed();
    browser.dialogs().answer(browser.tab(), answer);
    return true;
  }

  public static Fault notLeft() {
    return new Fault(
        ErrorCodes.DIALOG_OPEN,
        "to leave the page",
        "it asked whether to leave, as a page with unsaved changes does",
        "The page was not left. To leave it all the same, put acceptDialog (accepter_dialogue)"
            + " before this step.");
  }

  public static Fault literalAnswer() {
    return PlaintextCheck.refusal("a literal answer to a prompt that asks for a secret");
  }

  /** Fails if a dialog holds the tab, or if it has closed. */
  public void requireUsable() {
    browser.tab().requireUsable();
  }

  /** The HTTP status of the current page, or 0 if it is not known. */
  public int status() {
    return browser.tab().loading().status();
  }

  public boolean hasArrived() {
    return browser.tab().loading().isParsed();
  }

  public boolean isNetworkIdle() {
    return hasArrived() && browser.tab().loading().isIdle();
  }
}
