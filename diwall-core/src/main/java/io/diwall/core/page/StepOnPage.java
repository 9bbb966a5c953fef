package io.diwall.core.page;

import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.guard.page.PageSnapshot;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.input.Navigation;
import io.diwall.core.page.secrets.HiddenPlaces;
import io.diwall.core.page.secrets.SecretWatch;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** Leads one step through the page: guards before it, its handler, and all that it sets off. */
public final class StepOnPage {
  private final ActionSpec action;
  private final PageServices services;
  private final BrowsingContext browser;
  private final StepRules rules;
  private final StepActivity activity;
  private final GuardedPage page;
  private final Duration timeout;
  private boolean metPageCap;

  public StepOnPage(
      PageServices services, ActionSpec action, StepSetting setting, StepActivity activity) {
    this.action = action;
    this.services = services;
    this.browser = services.browser();
    this.rules = setting.rules();
    this.activity = activity;
    this.page = new GuardedPage(services, setting, activity);
    this.timeout = action.find(Arg.TIMEOUT).orElse(services.settings().timeout());
  }

  /**
   * Runs the handler and waits for what followed. Returns why the step failed, if it did.
   *
   * @param handler throws the fault of its outcome
   * @param holdsPages whether the cap on pages is reached, so that this step may load no other
   */
  public Optional<Fault> act(Consumer<GuardedPage> handler, LoadState until, boolean holdsPages) {
    Optional<PageSnapshot> lastLook = services.photographer().forget();
    Optional<Fault> fault =
        withinTimeout(() -> outlastingAPopUp(() -> guarded(handler, until, holdsPages, lastLook)));
    services.text().outdate();
    if (activity.hasActed()) {
      services.downloads().searchFromNow(rules.searchesDownloads());
    }
    return fault;
  }

  /** Whether the step tried to load a page while they were held. */
  public boolean metPageCap() {
    return metPageCap;
  }

  /** Even a step that failed may have navigated, or started a download. */
  public Optional<Fault> gatherEffects() {
    return withinTimeout(
        () -> {
          services.effects().takeIn();
          browser.tabs().currentIfAny().ifPresent(services.loads()::noteNavigation);
          // A dialog that waits may yet lead to the file.
          boolean asks = browser.tabs().currentIfAny().flatMap(Tab::waitingDialog).isPresent();
          services.downloads().save(action.kind() == Kind.DOWNLOAD && !asks);
          if (browser.usableTab().filter(tab -> tab.input().forgetChooser()).isPresent()
              && action.kind() != Kind.UPLOAD) {
            activity.addNote(
                "the page asked for a file, and got none: upload one to the control that opens its"
                    + " chooser");
          }
        });
  }

  /**
   * Drops an announced answer that no dialog took. Fails if the step opened a prompt for a secret,
   * and that answer was a literal, or if it was asked whether to leave and had no answer.
   */
  public Optional<Fault> closeDialogs() {
    boolean keepsAnswer = action.kind().answersADialog() || action.kind() == Kind.ASK_OWNER;
    if (!keepsAnswer && browser.dialogs().withdrawAnswer()) {
      activity.addNote("no dialog took the answer that was given before this step");
    }
    boolean stayed = browser.dialogs().takeRefusalToLeave();
    Optional<String> refused = browser.dialogs().takeRefusedText();
    // The step that announced it is already in the export.
    refused.ifPresent(services.guards().secrets()::addSecret);
    return refused
        .map(unused -> Navigation.literalAnswer())
        .or(() -> stayed ? Optional.of(Navigation.notLeft()) : Optional.empty());
  }

  private void guarded(
      Consumer<GuardedPage> handler,
      LoadState until,
      boolean holdsPages,
      Optional<PageSnapshot> lastLook) {
    services.effects().takeIn();
    browser.usableTab().ifPresent(Tab::attach);
    browser.tabs().currentIfAny().ifPresent(services.settler()::watch);
    rules.beforeActing(action.kind());
    var watch =
        new SecretWatch(
            browser,
            services.guard(),
            page.find(),
            page.fields(),
            services.wholeSecrets(),
            activity);
    var places =
        new HiddenPlaces(
            action, browser, page.find(), services.hidden(), services.text(), activity);
    watch.before(action, rules.watchDuring(action.kind()), lastLook);
    places.hide();
    services.text().beforeStep(action.kind());
    Optional<Tab> held = browser.usableTab().filter(tab -> holdsPages);
    held.ifPresent(Tab::holdPages);
    try {
      try {
        tolerating(() -> handler.accept(page));
      } finally {
        tolerating(watch::after);
      }
      if (activity.hasActed()) {
        tolerating(() -> services.settler().settle(until, rules.awaitsContent()));
        if (browser.tabs().currentIfAny().filter(Tab::isOpen).isEmpty()) {
          // A browser that dies closes its tabs too, which is not what the step did.
          browser.requireBrowser();
        }
        services.settler().requireArrival();
        tolerating(places::checkHidden);
      }
    } finally {
      metPageCap = held.filter(Tab::releasePages).isPresent();
      if (metPageCap) {
        activity.addNote("the cap on pages stopped the page that this step asked for");
      }
    }
    places.storeAndRelease(page.vault());
  }

  /** A wait that began in a pop-up goes on in its opener, once the pop-up has done its work. */
  private void outlastingAPopUp(Runnable step) {
    Optional<Tab> tab = browser.tabs().currentIfAny();
    try {
      step.run();
    } catch (Fault fault) {
      if (!action.kind().waits()
          || tab.isEmpty()
          || !tab.get().isClosing(fault)
          || browser.tabs().currentIfAny().filter(Tab::isOpen).isEmpty()) {
        throw fault;
      }
      outlastingAPopUp(step);
    }
  }

  /** Once input has been sent, a dialog that opens or a tab that closes is what the step did. */
  private void tolerating(Runnable work) {
    Optional<Tab> tab = browser.tabs().currentIfAny();
    try {
      work.run();
    } catch (Fault fault) {
      boolean closed = tab.isPresent() && tab.get().isClosing(fault);
      if (!activity.hasActed() || !(closed || fault.is(ErrorCodes.DIALOG_OPEN))) {
        if (fault instanceof Rejected) {
          tab.ifPresent(Tab::requireUsable);
        }
        throw fault;
      }
    }
  }

  private Optional<Fault> withinTimeout(Runnable work) {
    return page.within(Deadline.in(timeout), () -> Fault.caught(work).map(this::afterRecovery));
  }

  /** A page that is silent or gone may be the first sign of a browser that has died. */
  private Fault afterRecovery(Fault fault) {
    Optional<Fault> worse =
        Fault.caught(
            () -> {
              if (fault instanceof Unanswered) {
                browser.recover().ifPresent(done -> activity.addNote("%s", done));
              } else if (fault.is(ErrorCodes.TAB_LOST)) {
                browser.requireBrowser();
              }
            });
    return worse.filter(Fault::endsEverything).orElse(fault);
  }
}
