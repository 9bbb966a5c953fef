package io.diwall.core.page.events;

import io.diwall.EffectTypes;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.guard.text.Waf;
import io.diwall.core.observe.Marks;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Counts and reports the pages that tabs move to, and judges how they arrived. */
public final class PageLoads {
  /** The pages so far. A status of 0 is not known. */
  public record Tally(int pages, int firstStatus, int lastStatus, int wafBlocks) {
    public static final Tally NONE = new Tally(0, 0, 0, 0);
  }

  private record Place(int documents, RawText url) {}

  private static final String PROXY_LOGIN =
      "The proxy wants a login. The owner can store username and password in the vault, for the"
          + " proxy's origin.";

  private final BrowsingContext browser;
  private final PageText text;
  private final BrowserEffects effects;

  private final Marks marks;
  private final Map<Tab, Place> reported = new HashMap<>();

  private int pages;
  private int firstStatus;
  private int lastStatus;
  private int wafBlocks;

  public PageLoads(BrowsingContext browser, PageText text, BrowserEffects effects, Marks marks) {

    this.browser = browser;
    this.text = text;
    this.effects = effects;

    this.marks = marks;
  }

  /** The first page has arrived, and counts against no cap. */
  public void countFromHere() {
    firstStatus = lastStatus;
    pages = 0;
  }

  public Tally tally() {
    return new Tally(pages, firstStatus, lastStatus, wafBlocks);
  }

  /** Whether a tab shows a document that has not been reported yet. */
  boolean isNew(Tab tab) {
    return tab.loading().documents() != placeOf(tab).documents();
  }

  /** Fails if a navigation since {@code started} ended badly. */
  void requireArrival(Tab tab, long started) {
    Loading loading = tab.loading();
    if (tab.hasCrashed()) {
      tab.requireUsable();
    }
    if (loading.hadTrafficSince(started) && isNew(tab)) {
      text.origin(loading.url()).ifPresent(browser.allowList()::require);
    }
    if (!loading.error().isEmpty()) {
      throw new Fault(
          ErrorCodes.NAVIGATION_FAILED,
          "the page " + text.url(loading.requestedUrl()).quoted(200),
          loading.error(),
          adviceOn(loading.error()));
    }
  }

  private static CleanText adviceOn(String networkError) {
    if (networkError.contains("PROXY_AUTH")) {
      return CleanText.of(PROXY_LOGIN);
    } else if (networkError.contains("INVALID_AUTH_CREDENTIALS")) {
      return CleanText.of(
          "The site or the proxy wants a login. For the site, open the address with"
              + " http_credentials. For the proxy, the owner can store username and password in the"
              + " vault for its origin.");
    } else if (networkError.contains("CERT")) {
      return CleanText.of("The site's certificate is not trusted.");
    }
    // Chromium takes silence on a reused connection for a stale one, and no setting stops that.
    return CleanText.of(
        networkError.matches(".*(EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED|ABORTED))")
            ? "The server hung up, and the browser may have sent the request more than once. Check"
                + " what it did before repeating the step."
            : "Nothing was retried. Check the address and that the server is up.");
  }

  /** Counts and reports where the current tab has moved to. */
  public void noteNavigation(Tab tab) {
    reported.keySet().removeIf(other -> !other.isOpen());
    Place before = placeOf(tab);
    var now = new Place(tab.loading().documents(), tab.url());
    if (now.equals(before)) {
      return;
    }
    reported.put(tab, now);
    boolean loaded = now.documents() != before.documents() || before.url().equals(Loading.BLANK);
    int status = tab.loading().status();
    effects.add(
        EffectTypes.NAVIGATION,
        () ->
            CleanText.of(
                !loaded
                    ? "the address is now %s"
                    : status > 0 ? "loaded %s (HTTP %s)" : "loaded %s",
                text.url(now.url()).quoted(200),
                CleanText.of(status)));
    if (loaded) {
      pages += Math.max(1, now.documents() - before.documents());
      lastStatus = status;
      challengeOf(status).ifPresent(hint -> effects.add(EffectTypes.NOTE, () -> hint));
      tab.unlessItCloses(() -> inspect(tab, status));
    }
  }

  /** What to do about a status that asks for a login. */
  public static Optional<CleanText> challengeOf(int status) {
    return switch (status) {
      case 401 ->
          Optional.of(
              CleanText.of(
                  "The site wants a login. If it has no form for one, open the address with"
                      + " http_credentials, which answers from the vault. If that was done, the"
                      + " login is wrong."));
      case 407 -> Optional.of(CleanText.of(PROXY_LOGIN));
      default -> Optional.empty();
    };
  }

  private void inspect(Tab tab, int status) {
    PageReply clues = PageReply.NONE;
    try {
      if (!tab.isStopped() && tab.loading().isCommitted()) {
        PageDocument document = tab.frames().main();
        marks.forgetAllBut(document);
        clues = document.call(Command.BLOCK_PAGE_CLUES);
      }
    } catch (Rejected movedOn) {
      // The status still tells.
    }
    if (Waf.blocks(status, clues)
        && browser.allowList().allows(text.origin(tab.url()).orElse(""))) {
      wafBlocks++;
      effects.note("the page looks like a firewall's block or challenge");
    }
  }

  private Place placeOf(Tab tab) {
    return reported.getOrDefault(tab, new Place(0, Loading.BLANK));
  }
}
