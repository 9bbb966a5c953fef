package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.PageSecrets;
import io.diwall.core.guard.PageSnapshot;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.time.Duration;
import java.util.Optional;

/** Carries out one step within its deadline, and sees it through to its consequences. */
public final class StepPerformer {
  private final BrowsingContext browser;
  private final Duration defaultTimeout;
  private final Photographer photographer;
  private final StepEffects effects;
  private final PageLoads loads;
  private final PageSettler settler;
  private final StepHandlers handlers;
  private final Reveals reveals;
  private final PageSecrets pageSecrets;

  public StepPerformer(
      PageServices services, Settings.Steps settings, Guards guards, Frictions frictions) {
    browser = services.browser();
    defaultTimeout = settings.timeout();
    photographer = services.photographer();
    effects = services.effects();
    pageSecrets = services.pageSecrets();
    loads = new PageLoads(browser, guards.text(), effects, frictions, services.marks());
    settler = new PageSettler(browser, effects, loads);
    handlers = new StepHandlers(services, settings, guards, frictions, settler);
    reveals =
        new Reveals(
            browser,
            services.locator(),
            services.scanner(),
            services.pageSecrets(),
            guards.text(),
            handlers.storing,
            defaultTimeout);
  }

  /** Returns why the step failed, if it did. */
  public Optional<Fault> perform(Step step, LoadState loadState) {
    Duration timeout = step.action.find(Arg.TIMEOUT).orElse(defaultTimeout);
    Optional<PageSnapshot> lastLook = photographer.forget();
    Optional<Fault> fault =
        browser.within(
            Deadline.in(timeout), () -> attempt(step, () -> run(step, loadState, lastLook)));
    // Even a failed step may have navigated or started a download.
    Optional<Fault> later =
        fault
            .filter(StepPerformer::endsEverything)
            .or(
                () ->
                    browser.within(
                        Deadline.in(timeout),
                        () ->
                            attempt(
                                step,
                                () -> {
                                  effects.takeIn();
                                  browser.tabs().currentIfAny().ifPresent(loads::noteNavigation);
                                  effects.saveDownloads();
                                })));
    boolean announces =
        step.action.kind() == Kind.ACCEPT_DIALOG || step.action.kind() == Kind.DISMISS_DIALOG;
    if (!announces && browser.dialogs().withdrawAnswer()) {
      step.note("no dialog took the answer that was given before this step");
    }
    Optional<Fault> refused = handlers.navigation.refusedAnswer();
    return fault
        .filter(first -> !later.map(StepPerformer::endsEverything).orElse(false))
        .or(() -> later)
        .or(() -> refused);
  }

  public static boolean endsEverything(Fault fault) {
    return fault.is(ErrorCodes.BROWSER_LOST, ErrorCodes.INTERRUPTED);
  }

  private Optional<Fault> attempt(Step step, Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (Unanswered fault) {
      return attempt(step, () -> browser.recover().ifPresent(done -> step.note("%s", done)))
          .filter(StepPerformer::endsEverything)
          .or(() -> Optional.of(fault));
    } catch (RuntimeException e) {
      Fault fault = Fault.of(e);
      return fault.is(ErrorCodes.TAB_LOST)
          ? attempt(step, browser::requireBrowser).or(() -> Optional.of(fault))
          : Optional.of(fault);
    }
  }

  private void run(Step step, LoadState loadState, Optional<PageSnapshot> lastLook) {
    effects.takeIn();
    browser.usableTab().ifPresent(Tab::attach);
    browser.tabs().currentIfAny().ifPresent(settler::watch);
    handlers.secretWatch.before(step, lastLook);
    Runnable huntNewTokens = reveals.before(step.action);
    if (step.action.kind().writes() && browser.usableTab().isPresent()) {
      pageSecrets.learnBeforeInput();
    }
    Optional<Tab> held = browser.usableTab().filter(tab -> step.holdsPages);
    held.ifPresent(Tab::holdPages);
    try {
      try {
        tolerating(step, () -> handlers.of(step.action.kind()).accept(step));
      } finally {
        tolerating(step, () -> handlers.secretWatch.after(step));
      }
      if (step.acted) {
        tolerating(step, () -> settler.settle(loadState));
        settler.requireArrival();
        tolerating(step, () -> reveals.checkHidden(step, huntNewTokens));
      }
    } finally {
      if (step.acted) {
        pageSecrets.noteInput();
      }
      if (held.filter(Tab::releasePages).isPresent()) {
        step.metPageCap = true;
        step.note("the cap on pages stopped the page that this step asked for");
      }
    }
    reveals.after(step, huntNewTokens);
  }

  /**
   * Once input has been sent, a dialog that opens or a tab that closes itself is what the step did.
   */
  private void tolerating(Step step, Runnable work) {
    Optional<Tab> tab = browser.tabs().currentIfAny();
    try {
      work.run();
    } catch (Fault fault) {
      boolean closed = tab.isPresent() && tab.get().isClosing(fault);
      if (!step.acted || !(closed || fault.is(ErrorCodes.DIALOG_OPEN))) {
        if (fault instanceof Rejected) {
          tab.ifPresent(Tab::requireUsable);
        }
        throw fault;
      }
    }
  }
}
