package io.diwall.core.browser;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Route;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.support.Json;
import io.diwall.core.text.RawText;
import io.diwall.internal.Urls;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads and fills the storage of a context's origins, with site-storage.js. */
public final class SiteStorage {
  private static final int MAX_ORIGINS = 100;

  private final BrowsingContext browsing;

  /** The origins whose storage may have changed since a helper last read it. */
  private final Set<String> visited = new CopyOnWriteArraySet<>();

  /** The last reading of each origin. Only a tab that is there can read its session storage. */
  private final Map<String, JsonNode> known = new LinkedHashMap<>();

  private final List<RawText> unrestored = new CopyOnWriteArrayList<>();
  private volatile boolean opensAHelper;

  SiteStorage(BrowsingContext browsing) {
    this.browsing = browsing;
  }

  /** Returns whether a page is a tab, and not the blank one that reads for an origin. */
  boolean follow(Page page) {
    if (opensAHelper && page.opener() == null) {
      return false;
    }
    page.onFrameNavigated(
        frame -> {
          if (frame.parentFrame() == null && visited.size() < MAX_ORIGINS) {
            Urls.findOrigin(frame.url()).ifPresent(visited::add);
          }
        });
    return true;
  }

  /**
   * Fills the storage before the first page loads. It takes the first tab, for its session storage.
   */
  void restore(Page firstTab, List<JsonNode> origins) {
    if (origins.isEmpty()) {
      return;
    }
    CDPSession session = blank(firstTab);
    for (JsonNode saved : origins) {
      String origin = saved.path("origin").asText();
      known.put(origin, saved);
      if (browsing.allowList().allows(origin)) {
        firstTab.navigate(origin + "/");
        try {
          firstTab.evaluate(
              "text => (" + PageScripts.SITE_STORAGE + "\n)(JSON.parse(text))", saved.toString());
        } catch (PlaywrightException refused) {
          // A page wrote this, so it must not keep every later session from starting.
          unrestored.add(new RawText(origin));
        }
      }
    }
    firstTab.navigate("about:blank");
    firstTab.unrouteAll();
    session.send("Page.resetNavigationHistory");
    session.detach();
  }

  /** The origins whose storage the browser would not take back. */
  public List<RawText> unrestored() {
    return List.copyOf(unrestored);
  }

  /** Reads the wanted origins that tabs are at, or have left since the last reading. */
  List<JsonNode> read(Predicate<String> wanted) {
    Set<String> open = readTabs(wanted);
    List<String> left =
        visited.stream()
            .filter(wanted)
            .filter(origin -> !open.contains(origin) && browsing.allowList().allows(origin))
            .toList();
    if (!left.isEmpty()) {
      browsing.call(() -> readWithAHelper(left));
    }
    return List.copyOf(known.values());
  }

  private Set<String> readTabs(Predicate<String> wanted) {
    var read = new HashSet<String>();
    for (Tab tab :
        Stream.concat(browsing.usableTab().stream(), browsing.tabs().all().stream())
            .distinct()
            .toList()) {
      Optional<String> origin = browsing.call(() -> Urls.findOrigin(tab.page.url())).filter(wanted);
      if (origin.isPresent()
          && !tab.isStopped()
          && tab.loading().isCommitted()
          && !read.contains(origin.get())) {
        try {
          known.put(origin.get(), tab.call(() -> readIn(tab.page, origin.get())));
          read.add(origin.get());
        } catch (Rejected movedOn) {
          // A helper reads it instead, or a later look.
        }
      }
    }
    return read;
  }

  private boolean readWithAHelper(List<String> origins) {
    opensAHelper = true;
    try (Page helper = browsing.context().newPage()) {
      opensAHelper = false;
      blank(helper);
      for (String origin : origins) {
        helper.navigate(origin + "/");
        ObjectNode read = readIn(helper, origin);
        Optional.ofNullable(known.get(origin))
            .ifPresent(before -> read.set("sessionStorage", before.path("sessionStorage")));
        known.put(origin, read);
        if (browsing.tabs().all().stream().noneMatch(tab -> tab.page.url().startsWith(origin))) {
          visited.remove(origin);
        }
      }
      return true;
    } finally {
      opensAHelper = false;
    }
  }

  private static ObjectNode readIn(Page page, String origin) {
    try {
      if (Json.MAPPER.readTree(String.valueOf(page.evaluate(PageScripts.SITE_STORAGE, null)))
              instanceof ObjectNode read
          && read.path("origin").asText().equals(origin)) {
        return read;
      }
    } catch (JsonProcessingException tampered) {
      // The page has replaced what the script uses.
    }
    throw new Rejected();
  }

  /** Makes every address an empty page, so that no site hears of the visit. */
  private CDPSession blank(Page page) {
    CDPSession session = browsing.context().newCDPSession(page);
    session.send("Network.enable");
    Cdp.send(session, "Network.setBypassServiceWorker", Map.of("bypass", true));
    page.route(
        "**/*",
        route -> route.fulfill(new Route.FulfillOptions().setContentType("text/html").setBody("")));
    return session;
  }
}
