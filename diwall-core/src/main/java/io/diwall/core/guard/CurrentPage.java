package io.diwall.core.guard;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import io.diwall.core.support.Texts;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import java.util.List;
import java.util.Optional;

/** What the current tab says of itself, cleaned. Without a tab its address is empty. */
public record CurrentPage(BrowsingContext browser, TextGuard text) {
  /** A native dialog that waits for an answer. */
  public record WaitingDialog(String type, CleanText message) {}

  /** The address with its harmless parameters. */
  public CleanText link() {
    return browser.tabs().currentIfAny().map(Tab::url).map(text::link).orElse(CleanText.of(""));
  }

  /**
   * The last known address as results give it. It asks nothing of the browser, which may be gone.
   */
  public CleanText url() {
    return browser
        .tabs()
        .currentIfAny()
        .map(tab -> text.url(tab.loading().url()))
        .orElse(CleanText.of(""));
  }

  public String title() {
    RawText title = browser.tab().frames().main().call("facts").get("title").text();
    return Texts.cut(Texts.squeeze(text.text(title).toString()), 500);
  }

  public Optional<WaitingDialog> dialog() {
    return browser
        .tabs()
        .currentIfAny()
        .flatMap(Tab::waitingDialog)
        .map(open -> new WaitingDialog(open.type(), text.text(open.message())));
  }

  /** How many buttons, inputs, lists, forms, links and dialogs the page has. */
  public List<Integer> counts() {
    return browser.tab().frames().main().call("counts").items().stream()
        .map(PageReply::asInt)
        .toList();
  }
}
