package io.diwall.core.testing;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import java.net.URI;
import java.util.Map;

/** The owner's own browser, which Diwall does not drive. One thread uses it. */
public final class OwnersBrowser implements AutoCloseable {
  private final Playwright playwright =
      Playwright.create(
          new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
  private final Browser browser =
      playwright
          .chromium()
          .launch(
              new BrowserType.LaunchOptions()
                  .setExecutablePath(BrowserTest.executable(BrowserTest.SHELL)));

  /** A console in a tab. */
  public record Tab(Page page) implements AutoCloseable {
    public Locator button(String name) {
      return page.getByRole(
          AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    public void press(String name) {
      button(name).click();
    }

    public void sees(String text) {
      page.getByText(text).filter(new Locator.FilterOptions().setVisible(true)).first().waitFor();
    }

    public void write(String note) {
      page.getByLabel("A word to the agent").fill(note);
    }

    public Locator view() {
      return page.getByAltText("Live view");
    }

    public void takeOver() {
      press("Take over");
      page.locator("img[src^='data:image/jpeg']").waitFor();
    }

    /** Moves the pointer to a point of the agent's page. */
    public void pointAt(double x, double y) {
      double scale =
          ((Number)
                  view()
                      .evaluate(
                          "view => view.decode().catch(() => {}).then(() => view.clientWidth /"
                              + " view.naturalWidth)"))
              .doubleValue();
      BoundingBox box = view().boundingBox();
      page.mouse().move(box.x + x * scale, box.y + y * scale);
    }

    public void click(double x, double y) {
      pointAt(x, y);
      page.mouse().down();
      page.mouse().up();
    }

    public void type(String text) {
      page.keyboard().type(text);
    }

    public void key(String key) {
      page.keyboard().press(key);
    }

    @Override
    public void close() {
      page.context().close();
    }
  }

  /** Opens a link in a profile of its own. */
  public Tab open(URI link) {
    return open(link, new Browser.NewContextOptions().setViewportSize(1366, 900));
  }

  public Tab openOnAPhone(URI link) {
    return open(
        link,
        new Browser.NewContextOptions()
            .setViewportSize(375, 800)
            .setIsMobile(true)
            .setHasTouch(true));
  }

  private Tab open(URI link, Browser.NewContextOptions profile) {
    Page page = browser.newContext(profile).newPage();
    page.setDefaultTimeout(20_000);
    page.navigate(link.toString());
    return new Tab(page);
  }

  @Override
  public void close() {
    playwright.close();
  }
}
