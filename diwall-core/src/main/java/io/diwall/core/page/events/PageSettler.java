package io.diwall.core.page.events;

import static java.util.Objects.requireNonNull;

import io.diwall.LoadState;
import io.diwall.core.browser.BrowserEvent;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.support.Deadline;
import io.diwall.core.text.RawText;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Waits for what an action set off: a navigation, a new tab, the requests of a page. */
public final class PageSettler {

  private static final long CALM_MILLIS = 40;
  private static final long MAX_CALM_WAIT = 1_000;

  /** How long a parsed page gets for its load event, which one slow frame can hold up for good. */
  private static final long MAX_LOAD_WAIT = 4_000;

  private final BrowsingContext browser;
  private final BrowserEffects effects;
  private final PageLoads loads;
  private @Nullable Tab watched;
  private long started;
  private RawText addressBefore = Loading.BLANK;
  private int windowsBefore;
  private int tabsBefore;

  public PageSettler(BrowsingContext browser, BrowserEffects effects, PageLoads loads) {
    this.browser = browser;
    this.effects = effects;
    this.loads = loads;
  }

  /** Notes how things stand before an action on a tab. */
  public void watch(Tab tab) {
    watched = tab;
    effects.claim(tab);
    started = System.nanoTime();
    addressBefore = tab.loading().url();
    windowsBefore = tab.loading().windowsOpened();
    tabsBefore = browser.tabs().openedCount();
    tab.loading().clearError();
  }

  /**
   * Waits until the action's consequences have arrived.
   *
   * @param awaitsContent whether to wait as well for what the page then loads into itself. A new
   *     page is always given that time
   */
  public void settle(LoadState state, boolean awaitsContent) {
    Tab tab = requireNonNull(watched);
    Loading loading = tab.loading();
    if (!tab.isStopped()) {
      // The page's events come before its answer to this.
      tab.answers();
      if (!await(500, tab, () -> !loading.isRequested())) {
        loading.forgetRequest();
      }
      if (loading.windowsOpened() > windowsBefore
          && !await(
              3_000,
              tab,
              () ->
                  browser.tabs().openedCount() > tabsBefore
                      || browser.hasEvent(BrowserEvent.DownloadStarted.class))) {
        effects.note("the page asked for a new tab, which has shown nothing yet");
      }
      awaitPage(tab, state, awaitsContent);
    }
    effects.takeIn();
    Tab now = browser.tabs().currentIfAny().orElse(tab);
    if (!now.equals(tab) && !now.isStopped()) {
      now.unlessItCloses(
          () -> {
            now.attach();
            awaitPage(now, state, awaitsContent);
          });
      if (effects.hasDownloads() && now.isOpen() && now.isBlank()) {
        // The page opened it ahead of time, only to send the file through it.
        browser.tabs().switchTo(tab);
      }
    }
  }

  private void awaitPage(Tab tab, LoadState state, boolean awaitsContent) {
    awaitLoad(tab, state);
    Loading loading = tab.loading();
    boolean waits = awaitsContent || loads.isNew(tab);
    if (state == LoadState.DOM_CONTENT_LOADED
        || !loading.isParsed()
        || tab.isBlank()
        || (!waits && loading.isQuiet(started, 0))) {
      return;
    }
    int documents = loading.documents();
    Deadline end = browser.deadline().atMost(waits ? browser.deadline().millisLeft() * 9 / 10 : 0);
    if (new ContentWait(browser, tab)
            .afterStep(started, !loading.url().equals(addressBefore) && !loads.isNew(tab), end)
        == ContentWait.End.LOADING) {
      effects.noteOfLoad("the page shows that it is still loading");
    } else if (loading.documents() != documents) {
      awaitLoad(tab, state);
    }
  }

  private void awaitLoad(Tab tab, LoadState state) {
    Loading loading = tab.loading();
    Deadline deadline = browser.deadline();
    // A page may go on to another as soon as it has loaded.
    for (int round = 0;
        round == 0 || (!loading.isParsed() && round < 10 && !tab.isStopped());
        round++) {
      if (!await(deadline.millisLeft(), tab, loading::isParsed)) {
        if (!loading.isCommitted()) {
          throw new Unanswered(deadline);
        }
        effects.noteOfLoad("the page is still arriving");
        return;
      }
      boolean fresh = loads.isNew(tab) || loading.hadTrafficSince(started);
      if (state == LoadState.DOM_CONTENT_LOADED || !fresh) {
        return;
      }
      if (loads.isNew(tab)
          && !await(
              Math.min(MAX_LOAD_WAIT, deadline.millisLeft() / 2),
              tab,
              () -> loading.isLoaded() || !loading.isParsed())) {
        effects.noteOfLoad("the page is readable, but some of it is still loading");
        return;
      }
      if (loads.isNew(tab)) {
        enterMeanwhile(tab);
      }
      boolean idle = state == LoadState.NETWORK_IDLE;
      if (!await(
              idle ? deadline.millisLeft() : MAX_CALM_WAIT,
              tab,
              () -> loading.isQuiet(started, idle ? 500 : CALM_MILLIS))
          && idle) {
        effects.noteOfLoad("the network did not go idle");
      }
    }
  }

  /** Giving a new page Diwall's scripts takes about as long as the calm that is awaited next. */
  private static void enterMeanwhile(Tab tab) {
    try {
      if (tab.loading().isParsed() && !tab.isStopped()) {
        tab.frames().main();
      }
    } catch (Rejected replaced) {
      // The next round waits for the page that follows.
    }
  }

  private boolean await(long millis, Tab tab, BooleanSupplier condition) {
    return browser.await(
        browser.deadline().atMost(millis), () -> condition.getAsBoolean() || tab.isStopped());
  }

  /** Fails if the step's own navigation ended badly. */
  public void requireArrival() {
    loads.requireArrival(requireNonNull(watched), started);
    browser.tabs().currentIfAny().ifPresent(tab -> loads.requireArrival(tab, started));
  }
}
