package io.diwall.core.browser;

import com.microsoft.playwright.Page;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.BrowserThread;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.support.Fault;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The open tabs of a context, and which one the steps go to. */
public final class Tabs {
  private final BrowsingContext browsing;

  /** The current tab is last; closing it uncovers the one used before. */
  private final List<Tab> byLastUse = new CopyOnWriteArrayList<>();

  private final AtomicInteger opened = new AtomicInteger();

  Tabs(BrowsingContext browsing) {
    this.browsing = browsing;
  }

  public Tab current() {
    return currentIfAny()
        .orElseThrow(
            () ->
                browsing.process.isLost()
                    ? BrowserThread.lostFault()
                    : new Fault(
                        ErrorCodes.TAB_LOST,
                        "an open tab",
                        "the last one has closed or crashed",
                        "Open an address to get a new one."));
  }

  public Optional<Tab> currentIfAny() {
    return byLastUse.stream().reduce((earlier, later) -> later);
  }

  public List<Tab> all() {
    return byLastUse.stream().sorted(Comparator.comparingInt(Tab::number)).toList();
  }

  /** How many tabs have been opened so far. */
  public int openedCount() {
    return opened.get();
  }

  public Tab openBlank() {
    return openBlank(page -> {});
  }

  /** {@code prepare} runs on the browser's thread, before the tab's pages are followed */
  Tab openBlank(Consumer<Page> prepare) {
    Page page =
        browsing.call(
            () -> {
              Page opened = browsing.context().newPage();
              prepare.accept(opened);
              return opened;
            });
    Tab tab = find(page).orElseThrow(Rejected::new);
    tab.cdp();
    switchTo(tab);
    return tab;
  }

  public synchronized void switchTo(Tab tab) {
    if (byLastUse.remove(tab)) {
      byLastUse.add(tab);
    }
  }

  Optional<Tab> find(Page page) {
    return byLastUse.stream().filter(tab -> tab.page.equals(page)).findFirst();
  }

  /** A new tab waits in the background: only a step's end may move the agent there. */
  synchronized void adopt(Page page) {
    if (find(page).isPresent()) {
      return;
    }
    var tab = new Tab(browsing, page, opened.incrementAndGet());
    byLastUse.add(0, tab);
    page.onClose(closed -> drop(tab, "closed"));
    page.onCrash(crashed -> drop(tab, "crashed"));
    if (tab.number() > 1) {
      browsing.note(new BrowserEvent.TabOpened(tab));
    }
  }

  void drop(Tab tab, String how) {
    tab.lose(how);
    boolean wasOpen;
    synchronized (this) {
      wasOpen = byLastUse.remove(tab);
    }
    if (wasOpen) {
      browsing.note(new BrowserEvent.TabClosed(tab.number()));
    }
    browsing.process.thread.recheck();
  }
}
