package io.diwall.core.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import io.diwall.core.browser.driver.DriverTap;
import io.diwall.core.browser.network.Relay;
import io.diwall.core.browser.network.Traffic;
import java.util.function.Consumer;

/** Gives a context's {@link Traffic} what it needs, so that the network code knows no tabs. */
record TrafficOwner(BrowsingContext browsing) implements Traffic.Owner {
  @Override
  public Browser browser() {
    return browsing.process.browser();
  }

  @Override
  public DriverTap tap() {
    return browsing.process.tap;
  }

  @Override
  public Relay relay() {
    return browsing.process.relay();
  }

  @Override
  public void withContext(Consumer<BrowserContext> work) {
    browsing.call(
        () -> {
          work.accept(browsing.context());
          return true;
        });
  }

  @Override
  public boolean isMainFrame(String frameId) {
    return browsing.tabs().all().stream().anyMatch(tab -> tab.loading().frameId().equals(frameId));
  }

  @Override
  public void blocked(String origin) {
    browsing.blocked(origin);
  }
}
