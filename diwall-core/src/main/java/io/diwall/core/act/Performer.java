package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.Target;
import io.diwall.core.browser.Rejected;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.Unanswered;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries out one step within its deadline, and sees it through to its consequences. */
public final class Performer {
  private final Stage stage;
  private final MouseSteps mouse;
  private final KeyboardSteps keyboard;
  private final SecretSteps secrets;
  private final NavigationSteps navigation;
  private final FileSteps files;
  private final WaitSteps waits;
  private final ReadingSteps reading;

  public Performer(Stage stage) {
    this.stage = stage;
    this.mouse = new MouseSteps(stage);
    this.keyboard = new KeyboardSteps(stage);
    this.secrets = new SecretSteps(stage);
    this.navigation = new NavigationSteps(stage);
    this.files = new FileSteps(stage, mouse);
    this.waits = new WaitSteps(stage);
    this.reading = new ReadingSteps(stage);
  }

  /** Returns why the step failed, if it did. */
  public Optional<Fault> perform(Step step, LoadState loadState) {
    Duration timeout = step.action.find(Arg.TIMEOUT).orElse(stage.settings.timeout);
    stage.photographer.forget();
    Optional<Fault> fault =
        stage.browsing.within(
            Deadline.in(timeout), () -> attempt(step, () -> run(step, loadState)));
    // Even a failed step may have navigated or started a download.
    Optional<Fault> later =
        fault
            .filter(Performer::endsEverything)
            .or(
                () ->
                    stage.browsing.within(
                        Deadline.in(timeout),
                        () ->
                            attempt(
                                step,
                                () -> {
                                  stage.aftermath.takeIn();
                                  stage.aftermath.noteNavigation();
                                  stage.aftermath.saveDownloads();
                                })));
    boolean announces =
        step.action.kind() == Kind.ACCEPT_DIALOG || step.action.kind() == Kind.DISMISS_DIALOG;
    if (!announces && stage.browsing.dialogs().withdrawAnswer()) {
      step.note("no dialog took the answer that was given before this step");
    }
    Optional<Fault> refused = navigation.refusedAnswer();
    return fault
        .filter(first -> !later.map(Performer::endsEverything).orElse(false))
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
      return attempt(step, () -> stage.browsing.recover().ifPresent(step::note))
          .filter(Performer::endsEverything)
          .or(() -> Optional.of(fault));
    } catch (RuntimeException e) {
      Fault fault = Fault.of(e);
      return fault.is(ErrorCodes.TAB_LOST)
          ? attempt(step, stage.browsing::requireBrowser).or(() -> Optional.of(fault))
          : Optional.of(fault);
    }
  }

  private void run(Step step, LoadState loadState) {
    ActionSpec action = step.action;
    stage.aftermath.takeIn();
    Optional<Tab> tab = stage.browsing.tabs().currentIfAny();
    tab.filter(open -> !open.isStopped()).ifPresent(Tab::attach);
    tab.ifPresent(stage.aftermath::watch);
    List<Target> stored =
        Stream.concat(
                action.find(Arg.STORE_TARGET).stream(),
                action.kind() == Kind.STORE_SECRET ? Stream.of(step.target()) : Stream.empty())
            .toList();
    Stream.concat(action.find(Arg.HIDE).orElse(List.of()).stream(), stored.stream())
        .forEach(this::hide);
    boolean reveals =
        action.find(Arg.STORE_TARGET).isPresent() || action.find(Arg.HIDE).isPresent();
    Runnable huntNewTokens = reveals && tab.isPresent() ? stage.eyes.watchForTokens() : () -> {};
    tolerating(step, () -> dispatch(step));
    if (step.acted) {
      tolerating(step, () -> stage.aftermath.settle(loadState));
      stage.aftermath.requireArrival();
      action.find(Arg.HIDE).ifPresent(places -> checkHidden(step, places, huntNewTokens));
    }
    if (action.find(Arg.STORE_TARGET).isPresent()) {
      storeRevealed(step, huntNewTokens);
    }
    // Only once it is stored is the value hunted by itself. Until then its place stays hidden.
    stored.forEach(stage.eyes.hidden()::remove);
  }

  private void checkHidden(Step step, List<Target> places, Runnable huntNewTokens) {
    for (Target place : places) {
      tolerating(
          step,
          () -> {
            if (!stage.locator.isVisible(place)) {
              huntNewTokens.run();
              step.note(
                  stage.guards.cleaner().text(place.toString())
                      + " matches nothing yet, so every generated string that has appeared is"
                      + " hidden");
            }
          });
    }
  }

  private void storeRevealed(Step step, Runnable huntNewTokens) {
    Duration timeout = stage.browsing.deadline().length();
    stage.browsing.renewDeadline(timeout);
    try {
      secrets.store(step, step.action.get(Arg.STORE_TARGET), step.action.get(Arg.STORE_NAME));
    } catch (Fault fault) {
      if (fault instanceof Unanswered || endsEverything(fault)) {
        throw fault;
      }
      // The token may be in view elsewhere, and the failure is about to be captured.
      stage.browsing.renewDeadline(stage.settings.timeout);
      huntNewTokens.run();
      throw new Fault(
          fault.code(),
          fault.expected(),
          fault.found(),
          "The action itself was done, so do not repeat it: only storing failed. "
              + fault.nextMove());
    }
  }

  private void hide(Target target) {
    TargetSpec spec = Specs.of(target);
    if (spec.by() == TargetSpec.By.MARK) {
      stage.eyes.hidden().add(stage.locator.marked(spec.mark()));
    } else {
      stage.eyes.hidden().add(target);
    }
  }

  /**
   * Once input has been sent, a dialog that opens or a tab that closes itself is what the step did.
   */
  private void tolerating(Step step, Runnable work) {
    Optional<Tab> tab = stage.browsing.tabs().currentIfAny();
    try {
      work.run();
    } catch (Fault fault) {
      boolean closed = tab.isPresent() && stage.aftermath.isClosing(tab.get(), fault);
      if (!step.acted || !(closed || fault.is(ErrorCodes.DIALOG_OPEN))) {
        if (fault instanceof Rejected) {
          tab.ifPresent(Tab::requireUsable);
        }
        throw fault;
      }
    }
  }

  private void dispatch(Step step) {
    switch (step.action.kind()) {
      case NAVIGATE -> navigation.navigate(step, false);
      case OPEN_TAB -> navigation.navigate(step, true);
      case BACK -> navigation.travel(step, -1);
      case FORWARD -> navigation.travel(step, 1);
      case RELOAD -> navigation.reload(step);
      case SWITCH_TAB -> navigation.switchTab(step);
      case CLOSE_TAB -> navigation.closeTab();
      case ACCEPT_DIALOG -> navigation.answerDialog(step, true);
      case DISMISS_DIALOG -> navigation.answerDialog(step, false);
      case CLICK -> mouse.click(step, 1);
      case DOUBLE_CLICK -> mouse.click(step, 2);
      case CLICK_DESCRIBED -> new VisionClick(stage).click(step);
      case HOVER -> mouse.hover(step);
      case DRAG -> mouse.drag(step);
      case CHECK -> mouse.setChecked(step, true);
      case UNCHECK -> mouse.setChecked(step, false);
      case SCROLL -> mouse.scroll(step);
      case SCROLL_TO -> mouse.scrollTo(step);
      case HIDE_OVERLAY -> mouse.hideOverlay(step);
      case FILL -> keyboard.fill(step);
      case TYPE -> keyboard.type(step);
      case PRESS -> keyboard.press(step);
      case SELECT -> keyboard.select(step, step.action.get(Arg.OPTIONS));
      case FILL_SECRET -> secrets.fillSecret(step);
      case FILL_TOTP -> secrets.fillTotp(step);
      case FILL_NEW_PASSWORD -> secrets.fillNewPassword(step);
      case FILL_NTFY_CODE -> secrets.fillNtfyCode(step);
      case STORE_SECRET -> secrets.store(step, step.target(), step.action.get(Arg.SECRET_NAME));
      case UPLOAD -> files.upload(step);
      case DOWNLOAD -> files.download(step);
      case READ -> reading.read(step);
      case EVALUATE -> reading.evaluate(step);
      case CAPTURE -> reading.capture(step);
      case PAUSE -> waits.pause(step);
      case WAIT_FOR -> waits.waitFor(step, ErrorCodes.TIMEOUT);
      case WAIT_FOR_ABSENCE -> waits.waitForAbsence(step, ErrorCodes.TIMEOUT);
      case WAIT_FOR_URL -> waits.waitForUrl(step, ErrorCodes.TIMEOUT);
      case WAIT_FOR_NETWORK_IDLE -> waits.waitForNetworkIdle(step);
      case EXPECT_VISIBLE -> waits.waitFor(step, ErrorCodes.EXPECTATION_FAILED);
      case EXPECT_HIDDEN -> waits.waitForAbsence(step, ErrorCodes.EXPECTATION_FAILED);
      case EXPECT_URL -> waits.waitForUrl(step, ErrorCodes.EXPECTATION_FAILED);
      case EXPECT_TEXT -> waits.expectText(step);
      case EXPECT_VALUE -> waits.expectValue(step);
      case EXPECT_CHECKED -> waits.expectChecked(step, true);
      case EXPECT_UNCHECKED -> waits.expectChecked(step, false);
      case EXPECT_TITLE -> waits.expectTitle(step);
    }
  }
}
