package io.diwall.core.page.secrets;

import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.guard.page.HiddenTargets;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.find.Locator;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.List;

/**
 * Keeps what one step reveals out of sight: the places that it hides, and the one that it stores.
 */
public final class HiddenPlaces {
  private final ActionSpec action;
  private final BrowsingContext browser;
  private final Locator locator;
  private final HiddenTargets hidden;
  private final PageText text;
  private final StepActivity activity;
  private Runnable learnNewTokens = () -> {};

  public HiddenPlaces(
      ActionSpec action,
      BrowsingContext browser,
      Locator locator,
      HiddenTargets hidden,
      PageText text,
      StepActivity activity) {
    this.action = action;
    this.browser = browser;
    this.locator = locator;
    this.hidden = hidden;
    this.text = text;
    this.activity = activity;
  }

  /** Comes before the action, so that no capture can show what it reveals. */
  public void hide() {
    action.find(Arg.HIDE).orElse(List.of()).forEach(this::hide);
    action.storedTargets().forEach(this::hide);
    boolean reveals =
        action.find(Arg.STORE_TARGET).isPresent() || action.find(Arg.HIDE).isPresent();
    if (reveals && browser.tabs().currentIfAny().isPresent()) {
      learnNewTokens = text.watchForTokens();
    }
  }

  /** A token that is not in its place may be in plain view. */
  public void checkHidden() {
    for (Target place : action.find(Arg.HIDE).orElse(List.of())) {
      if (!locator.isVisible(place)) {
        learnNewTokens.run();
        activity.addNote(
            "%s matches nothing yet, so every generated string that has appeared is hidden",
            text.own(place.toString()));
      }
    }
  }

  /** Only once it is stored is a value hidden by itself. Until then its place stays hidden. */
  public void storeAndRelease(SecretStoring storing) {
    action.find(Arg.STORE_TARGET).ifPresent(place -> store(storing, place));
    action.storedTargets().forEach(hidden::remove);
  }

  private void store(SecretStoring storing, Target place) {
    browser.renewDeadline(browser.deadline().length());
    try {
      storing.store(place, action.find(Arg.ACCOUNT).orElse(null), action.get(Arg.STORE_NAME));
    } catch (Fault fault) {
      if (fault instanceof Unanswered || fault.endsEverything()) {
        throw fault;
      }
      // The token may be in view elsewhere, and the failure is about to be captured.
      browser.renewDeadline(browser.usualTimeout());
      learnNewTokens.run();
      throw new Fault(
          fault.code(),
          fault.expected(),
          fault.found(),
          CleanText.of(
              "The action itself was done, so do not repeat it: only storing failed. %s",
              fault.nextMove()));
    }
  }

  private void hide(Target target) {
    if (Specs.of(target).by() == TargetSpec.By.MARK) {
      hidden.add(locator.one(target));
    } else {
      hidden.add(target);
    }
  }
}
