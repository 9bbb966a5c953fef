package io.diwall.core.browser.launch;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.CDPSession;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a browser's downloads have come, wherever it runs. Playwright tells only of their end.
 */
public final class DownloadProgress {
  /** An address can hold a whole file, so only its hash is kept. */
  private record Transfer(int address, long bytes) {}

  private final Map<String, Transfer> underWay = new ConcurrentHashMap<>();
  private volatile @Nullable CDPSession session;

  /** Call on the browser's thread. */
  void follow(Browser browser) {
    CDPSession session = browser.newBrowserCDPSession();
    this.session = session;
    session.on(
        "Browser.downloadWillBegin",
        event ->
            underWay.put(
                event.get("guid").getAsString(),
                new Transfer(event.get("url").getAsString().hashCode(), 0)));
    session.on(
        "Browser.downloadProgress",
        event ->
            underWay.computeIfPresent(
                event.get("guid").getAsString(),
                (id, before) ->
                    event.get("state").getAsString().equals("inProgress")
                        ? new Transfer(before.address(), event.get("receivedBytes").getAsLong())
                        : null));
    // This turns the events on for all contexts, and leaves each its own behaviour.
    var events = new JsonObject();
    events.addProperty("behavior", "default");
    events.addProperty("eventsEnabled", true);
    session.send("Browser.setDownloadBehavior", events);
  }

  /**
   * Names the folder, on the browser's machine, for a context's downloads.
   *
   * @param behavior {@code allow} keeps a file's own name, and {@code allowAndName} gives it its id
   */
  public void direct(String contextId, String folder, String behavior) {
    var place = new JsonObject();
    place.addProperty("behavior", behavior);
    place.addProperty("browserContextId", contextId);
    place.addProperty("downloadPath", folder);
    place.addProperty("eventsEnabled", true);
    Objects.requireNonNull(session).send("Browser.setDownloadBehavior", place);
  }

  /** The bytes that have come from an address, or 0 if nothing is coming from it. */
  public long bytesFrom(String url) {
    return underWay.values().stream()
        .filter(transfer -> transfer.address() == url.hashCode())
        .mapToLong(Transfer::bytes)
        .max()
        .orElse(0);
  }
}
