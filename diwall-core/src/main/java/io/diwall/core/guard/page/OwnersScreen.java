package io.diwall.core.guard.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import io.diwall.core.console.Control;
import io.diwall.core.support.Json;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * The one way out for an unmasked page: to the console of an owner who has taken over. Nothing of
 * it reaches a file, a log or a model.
 */
public final class OwnersScreen implements AutoCloseable {
  private static final int MAX_TABS = 20;

  private final BrowsingContext browser;
  private final Control control;
  private @Nullable Tab filmed;

  public OwnersScreen(BrowsingContext browser, Control control) {
    this.browser = browser;
    this.control = control;
  }

  /**
   * Follows the current tab, and shows what its frames leave out.
   *
   * @param options those of the native list that is open, if one is
   */
  public void update(PageReply options) {
    ObjectNode page = Json.object();
    Tab current = browser.tabs().currentIfAny().orElse(null);
    ArrayNode tabs = page.putArray("tabs");
    browser.tabs().all().stream()
        .limit(MAX_TABS)
        .forEach(
            tab ->
                tabs.addObject()
                    .put("number", tab.number())
                    .put("url", shown(tab.loading().url()))
                    .put("current", tab.equals(current)));
    if (current != null) {
      current
          .waitingDialog()
          .ifPresent(
              dialog ->
                  page.putObject("dialog")
                      .put("type", dialog.type())
                      .put("message", shown(dialog.message())));
    }
    if (!options.items().isEmpty()) {
      page.set("options", options.open());
    }
    control.showRawPage(page);
    if (current != null && !current.equals(filmed) && !current.isStopped()) {
      close();
      current.bringToFront();
      current.screencast().start(frame -> control.showRawFrame(frame.open()));
      filmed = current;
    }
  }

  private static String shown(RawText text) {
    return Texts.cut(text.open(), 2_000);
  }

  @Override
  public void close() {
    browser.tabs().all().forEach(tab -> tab.screencast().stop());
    filmed = null;
  }
}
