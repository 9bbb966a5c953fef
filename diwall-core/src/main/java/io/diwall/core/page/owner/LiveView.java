package io.diwall.core.page.owner;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.console.WatchedSession;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.PageSnapshot;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.page.capture.Photographer;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import org.jspecify.annotations.Nullable;

/** Keeps a console's masked picture up to date, while somebody watches it. Nothing is saved. */
public final class LiveView {
  private static final long BUDGET_MILLIS = 2_000;

  /** Canvases and videos change unseen, and so does a page that another look has just scanned. */
  private static final long STALE_MILLIS = 3_000;

  private final BrowsingContext browser;
  private final PageGuard guard;
  private final PageText text;
  private final Photographer photographer;
  private final WatchedSession console;
  private @Nullable PageSnapshot shown;
  private Deadline fresh = Deadline.inMillis(0);

  public LiveView(
      PageGuard guard, PageText text, Photographer photographer, WatchedSession console) {
    this.browser = guard.browser();
    this.guard = guard;
    this.text = text;
    this.photographer = photographer;
    this.console = console;
  }

  public WatchedSession console() {
    return console;
  }

  public void outdate() {
    shown = null;
  }

  /** A page that cannot be masked leaves the picture before, and is the next step's to report. */
  public void refresh() {
    if (console.isWatched() && !console.isStopped() && browser.usableTab().isPresent()) {
      browser.within(Deadline.inMillis(BUDGET_MILLIS), () -> Fault.caught(this::look));
      text.outdate();
    }
  }

  private void look() {
    if (shown == null || fresh.passed() || !guard.isUnchanged(shown)) {
      // A page only knows whether it has changed since its last capture, which this one will be.
      photographer.forget();
      PageSnapshot snapshot = guard.look(ScanScope.VIEWPORT.withPixels());
      console.show(snapshot.picture().plain(), text.url().toString());
      shown = snapshot;
      fresh = Deadline.inMillis(STALE_MILLIS);
    }
  }
}
