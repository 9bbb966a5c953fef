package io.diwall.core.page.events;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.support.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Waits for the content that a page fetches after it has loaded. Neither a spinner nor an open
 * request proves that some is missing, since a page may keep either for good, so both are weighed.
 */
public record ContentWait(BrowsingContext browser, Tab tab) {
  /** How a wait ended. */
  public enum End {
    FINISHED,
    /** The page has content, and an open request or a sign says that it may get more. */
    DOUBTFUL,
    LOADING
  }

  /** What the page shows, as loading.js judges it, from the weakest sign to the plainest. */
  private enum Sign {
    NONE,
    BLANK,
    /** A skeleton, a picture or words that may mean something else. */
    FAINT,
    /** It turns beside the content, where it may also stand for a job that runs. */
    SPINNER,
    /** Words or an attribute say that a part is loading. */
    STATED,
    /** There is nothing but the sign. */
    ALONE
  }

  /** How loading.js looks for signs. */
  private enum Look {
    NOW,
    WHEN_IDLE,
    WHOLE_PAGE,
    /** The signs that are there now do not count for later steps. */
    GIVE_UP
  }

  private static final long POLL_MILLIS = 50;
  private static final long FRAME_MILLIS = 600;

  /** The pause that a page may make between two requests, or before it draws an answer. */
  private static final long PAUSE_MILLIS = 300;

  /** How long a step believes a page that says "Loading" and asks for nothing. */
  private static final long STATED_MILLIS = 3_000;

  /** How long a step waits for a spinner beside content, which may turn for good. */
  private static final long SPINNER_MILLIS = 4_000;

  /**
   * For a step, which waits only while the viewport shows that something is missing. A sign that
   * outlasts one wait does not hold up the next step.
   *
   * @param since the {@code System.nanoTime()} at which the step began
   * @param moved whether the address has changed, so that another view is to be expected
   */
  End afterStep(long since, boolean moved, Deadline end) {
    Loading loading = tab.loading();
    Deadline pause = end.atMost(PAUSE_MILLIS);
    Deadline belief = end.atMost(STATED_MILLIS);
    Deadline besideContent = end.atMost(SPINNER_MILLIS);
    boolean underWay = moved;
    while (!tab.isStopped()) {
      Sign sign = sign(underWay ? Look.WHEN_IDLE : Look.NOW);
      boolean busy = isBusy(since, PAUSE_MILLIS);
      boolean waits =
          switch (sign) {
            // One spinner often makes way for the next, with a request between them.
            case NONE -> underWay && !belief.passed() && isBusy(since, POLL_MILLIS);
            case BLANK, FAINT -> busy;
            case SPINNER ->
                !pause.passed()
                    || isBusy(since, 3 * PAUSE_MILLIS)
                    || (!belief.passed() && !loading.isQuiet(since, 0));
            case STATED -> busy || !belief.passed() || !loading.isQuiet(since, 0);
            case ALONE -> true;
          };
      boolean mayStay = sign == Sign.SPINNER || sign == Sign.FAINT;
      if (!waits || end.passed() || (mayStay && besideContent.passed())) {
        if (sign == Sign.NONE) {
          return End.FINISHED;
        }
        sign(Look.GIVE_UP);
        return waits || sign == Sign.STATED ? End.LOADING : End.FINISHED;
      }
      besideContent = mayStay ? besideContent : end.atMost(SPINNER_MILLIS);
      if (sign != Sign.NONE && sign != Sign.STATED && busy) {
        belief = end.atMost(STATED_MILLIS);
      }
      underWay = true;
      browser.sleep(end.atMost(POLL_MILLIS));
    }
    return End.FINISHED;
  }

  private boolean isBusy(long since, long pauseMillis) {
    Loading loading = tab.loading();
    return !loading.isParsed()
        || (loading.hadTrafficSince(since) && !loading.isQuietButForPolls(since, pauseMillis));
  }

  /**
   * For a comparison, which needs the whole page and so waits for its requests too. Content can
   * also come by a socket or a timer, so even a doubtful sign gets the first seconds.
   */
  public End forComparison(Deadline end) {
    long since = System.nanoTime() - Duration.ofDays(1).toNanos();
    Loading loading = tab.loading();
    long lastBusy = System.nanoTime();
    while (true) {
      boolean quiet = loading.isQuietButForPolls(since, PAUSE_MILLIS);
      lastBusy = quiet ? lastBusy : System.nanoTime();
      // A poll that was already under way may bring the content too.
      boolean busy = !quiet || loading.hasOpenRequestFromBefore(lastBusy + POLL_MILLIS * 1_000_000);
      Sign sign = sign(Look.WHOLE_PAGE);
      boolean early = !end.passed() && end.length().toMillis() - end.millisLeft() < SPINNER_MILLIS;
      boolean mayFollow = sign == Sign.STATED || sign == Sign.ALONE || (sign != Sign.NONE && early);
      if (!busy && !mayFollow) {
        return sign == Sign.FAINT ? End.DOUBTFUL : End.FINISHED;
      }
      if (end.passed()) {
        return sign == Sign.ALONE || (busy && (sign == Sign.STATED || sign == Sign.BLANK))
            ? End.LOADING
            : End.DOUBTFUL;
      }
      browser.sleep(end.atMost(POLL_MILLIS));
    }
  }

  private Sign sign(Look look) {
    try {
      // A page that is about to be replaced holds back its answers.
      return tab.loading().isCommitted() ? signIn(tab.frames().main(), look) : Sign.ALONE;
    } catch (Rejected replaced) {
      return Sign.ALONE;
    }
  }

  private Sign signIn(PageDocument page, Look look) {
    PageReply own = page.call(Command.LOADING_SIGN, look);
    Sign framed = own.has("frame") ? signInFrame(page.element(own.get("frame")), look) : Sign.NONE;
    return Collections.max(List.of(own.get("sign").as(Sign.NONE), framed));
  }

  /** A frame is a part of its page, so it is never waited for as if nothing else were there. */
  private Sign signInFrame(Element frame, Look look) {
    try {
      Sign sign =
          browser.within(
              browser.deadline().atMost(FRAME_MILLIS),
              () ->
                  frame
                      .document()
                      .child(frame.id())
                      .map(
                          inner -> inner.call(Command.LOADING_SIGN, look).get("sign").as(Sign.NONE))
                      .orElse(Sign.NONE));
      return sign == Sign.ALONE ? Sign.STATED : sign == Sign.BLANK ? Sign.NONE : sign;
    } catch (Rejected | Unanswered unknown) {
      return Sign.FAINT;
    }
  }
}
