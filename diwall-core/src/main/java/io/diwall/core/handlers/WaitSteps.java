package io.diwall.core.handlers;

import io.diwall.ErrorCodes;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Pauses, and the polling that waits and expectations share. */
record WaitSteps(ActionSpec action, GuardedPage page) {
  private static final long POLL_MILLIS = 100;

  Outcome pause() {
    Deadline end = Deadline.in(action.get(Arg.DELAY));
    var film = new Film();
    do {
      page.sleep(end.atMost(film.millisToNextFrame()));
      film.roll();
    } while (!end.passed());
    return Outcome.after(page::renewDeadline);
  }

  Outcome waitForNetworkIdle() {
    until(
        "half a second without requests",
        () ->
            page.navigation().isNetworkIdle()
                ? Optional.empty()
                : Optional.of("the page keeps the network busy; wait for an element instead"));
    return Outcome.DONE;
  }

  /**
   * @param mismatch says what was found instead, or nothing once the wait is over
   */
  void until(String expected, Supplier<Optional<String>> mismatch) {
    Deadline deadline = page.deadline();
    var film = new Film();
    for (long pause = 15; ; pause = Math.min(2 * pause, POLL_MILLIS)) {
      boolean last = deadline.passed();
      Optional<String> found;
      try {
        page.navigation().requireUsable();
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
            expected + " within " + deadline,
            found.get(),
            CleanText.of(
                "Look at the step's capture. If the page is only slow, raise the timeout."));
      }
      page.sleepAndFollow(deadline.atMost(pause));
      film.roll();
    }
  }

  Fault unmet(String expected, String found, CleanText advice) {
    int status = page.navigation().status();
    return new Fault(
        action.kind().waits() ? ErrorCodes.TIMEOUT : ErrorCodes.EXPECTATION_FAILED,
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
    private final long start = System.nanoTime();
    private Deadline next =
        Deadline.in(
            action.find(Arg.CAPTURE_INTERVAL).or(page::filmInterval).orElse(Duration.ofDays(365)));

    long millisToNextFrame() {
      return next.millisLeft() + 1;
    }

    void roll() {
      if (next.passed()) {
        next = Deadline.in(next.length());
        page.camera().addFrame((System.nanoTime() - start) / 1_000_000);
      }
    }
  }
}
