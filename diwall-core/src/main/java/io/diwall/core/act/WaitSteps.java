package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Loading;
import io.diwall.core.guard.CurrentPage;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.Arg;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Pauses, and the polling that waits and expectations share. */
record WaitSteps(
    BrowsingContext browser, CurrentPage page, StepEffects effects, Photographer photographer) {
  private static final long IDLE_MILLIS = 500;
  private static final long POLL_MILLIS = 100;

  void pause(Step step) {
    Deadline end = Deadline.in(step.action.get(Arg.DELAY));
    var film = new Film(step);
    do {
      browser.sleep(end.atMost(film.millisToNextFrame()));
      film.roll();
    } while (!end.passed());
    browser.renewDeadline(browser.deadline().length());
  }

  void waitForNetworkIdle(Step step) {
    long longAgo = System.nanoTime() - Duration.ofDays(1).toNanos();
    until(
        step,
        "half a second without requests",
        () -> {
          Loading loading = browser.tab().loading();
          return loading.isParsed() && loading.isQuiet(longAgo, IDLE_MILLIS)
              ? Optional.empty()
              : Optional.of("the page keeps the network busy; wait for an element instead");
        });
  }

  /**
   * @param mismatch says what was found instead, or nothing once the wait is over
   */
  void until(Step step, String expected, Supplier<Optional<String>> mismatch) {
    Deadline deadline = browser.deadline();
    var film = new Film(step);
    for (long pause = 15; ; pause = Math.min(2 * pause, POLL_MILLIS)) {
      boolean last = deadline.passed();
      Optional<String> found;
      try {
        browser.tab().requireUsable();
        found = mismatch.get();
      } catch (Fault fault) {
        if (!fault.is(
                ErrorCodes.TARGET_NOT_FOUND,
                ErrorCodes.TARGET_AMBIGUOUS,
                ErrorCodes.CAPTURE_WITHHELD)
            || (last && fault.is(ErrorCodes.TARGET_AMBIGUOUS))) {
          throw fault;
        }
        found = Optional.of(fault.found());
      }
      if (found.isEmpty()) {
        return;
      }
      if (last) {
        throw unmet(
            step,
            expected + " within " + deadline,
            found.get(),
            CleanText.of(
                "Look at the step's capture. If the page is only slow, raise the timeout."));
      }
      browser.sleep(deadline.atMost(pause));
      effects.takeIn();
      film.roll();
    }
  }

  Fault unmet(Step step, String expected, String found, CleanText advice) {
    int status = browser.tab().loading().status();
    return new Fault(
        step.action.kind().type().startsWith("expect")
            ? ErrorCodes.EXPECTATION_FAILED
            : ErrorCodes.TIMEOUT,
        expected,
        found,
        CleanText.of(
            status > 0 ? "The page is %s (HTTP %s). %s" : "The page is %s. %3$s",
            page.url().quoted(200),
            CleanText.of(status),
            advice));
  }

  /** Takes a capture at each interval of a wait, if the step asks for that. */
  private final class Film {
    private final Step step;
    private final long start = System.nanoTime();
    private Deadline next;

    Film(Step step) {
      this.step = step;
      this.next = Deadline.in(step.captureInterval.orElse(Duration.ofDays(365)));
    }

    long millisToNextFrame() {
      return next.millisLeft() + 1;
    }

    void roll() {
      if (next.passed()) {
        next = Deadline.in(next.length());
        long millis = (System.nanoTime() - start) / 1_000_000;
        photographer
            .viewport("flux")
            .ifPresent(file -> step.frames.add(new Step.Frame(millis, file)));
      }
    }
  }
}
