package io.diwall.core.act;

import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.guard.PageScanner;
import io.diwall.core.guard.PageSecrets;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.time.Duration;
import java.util.List;

/** Keeps what a step reveals out of sight: the places that it hides, and the one that it stores. */
record Reveals(
    BrowsingContext browser,
    Locator locator,
    PageScanner scanner,
    PageSecrets pageSecrets,
    TextGuard text,
    StoringSteps storing,
    Duration stepTimeout) {

  /** Hides the step's places. Returns what hunts every token that appears from now on. */
  Runnable before(ActionSpec action) {
    action.find(Arg.HIDE).orElse(List.of()).forEach(this::hide);
    action.storedTargets().forEach(this::hide);
    boolean reveals =
        action.find(Arg.STORE_TARGET).isPresent() || action.find(Arg.HIDE).isPresent();
    return reveals && browser.tabs().currentIfAny().isPresent()
        ? pageSecrets.watchForTokens()
        : () -> {};
  }

  void checkHidden(Step step, Runnable huntNewTokens) {
    for (Target place : step.action.find(Arg.HIDE).orElse(List.of())) {
      if (!locator.isVisible(place)) {
        huntNewTokens.run();
        step.note(
            "%s matches nothing yet, so every generated string that has appeared is hidden",
            text.own(place.toString()));
      }
    }
  }

  void after(Step step, Runnable huntNewTokens) {
    if (step.action.find(Arg.STORE_TARGET).isPresent()) {
      storeRevealed(step, huntNewTokens);
    }
    // Only once it is stored is the value hunted by itself. Until then its place stays hidden.
    step.action.storedTargets().forEach(scanner.hidden()::remove);
  }

  private void storeRevealed(Step step, Runnable huntNewTokens) {
    Duration timeout = browser.deadline().length();
    browser.renewDeadline(timeout);
    try {
      storing.store(step, step.action.get(Arg.STORE_TARGET), step.action.get(Arg.STORE_NAME));
    } catch (Fault fault) {
      if (fault instanceof Unanswered || StepPerformer.endsEverything(fault)) {
        throw fault;
      }
      // The token may be in view elsewhere, and the failure is about to be captured.
      browser.renewDeadline(stepTimeout);
      huntNewTokens.run();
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
    TargetSpec spec = Specs.of(target);
    if (spec.by() == TargetSpec.By.MARK) {
      scanner.hidden().add(locator.marked(spec.mark()));
    } else {
      scanner.hidden().add(target);
    }
  }
}
