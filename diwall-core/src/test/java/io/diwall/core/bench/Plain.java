package io.diwall.core.bench;

import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.CDPSession;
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

  /** The least that any step costs: a mouse click and the fastest capture, with no text. */
  Runnable floor() {
    CDPSession session = page.context().newCDPSession(page);
    var box = page.locator("#next").boundingBox();
    var options = new JsonObject();
    options.addProperty("optimizeForSpeed", true);
    return () -> {
      page.mouse().click(box.x + 5, box.y + 5);
      session.send("Page.captureScreenshot", options);
    };
  }

  @Override
  public void close() {
    playwright.close();
  }
}
