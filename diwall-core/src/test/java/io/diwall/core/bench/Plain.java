package io.diwall.core.bench;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.Map;

/** The baseline: Playwright Java as it comes, with no masks and no marks. */
final class Plain implements AutoCloseable {
  private final Playwright playwright =
      Playwright.create(
          new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
  private final Page page;

  Plain(Path browser) {
    page =
        playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(browser))
            .newPage();
  }

  void open(String url) {
    page.navigate(url);
  }

  void step() {
    step("#next", "Clicks: ");
  }

  void step(String selector, String shown) {
    page.click(selector);
    Bench.require(
        tree().contains(shown) && page.screenshot().length > 0, "the baseline saw the page");
  }

  String tree() {
    return page.locator("body").ariaSnapshot();
  }

  Page page() {
    return page;
  }

  @Override
  public void close() {
    playwright.close();
  }
}
