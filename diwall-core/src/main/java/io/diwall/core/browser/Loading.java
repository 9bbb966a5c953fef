package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import com.google.gson.JsonObject;
import io.diwall.core.text.RawText;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** How far a tab's page has loaded, kept up to date from the browser's events. */
public final class Loading {
  public static final RawText BLANK = new RawText("about:blank");

  private static final Set<String> ENDLESS =
      Set.of("EventSource", "Media", "Ping", "WebSocket", "Prefetch");

  /** The browser shows its own page for these, but the server did answer. */
  private static final Set<String> HTTP_ANSWERS =
      Set.of("net::ERR_HTTP_RESPONSE_CODE_FAILURE", "net::ERR_INVALID_AUTH_CREDENTIALS");

  private static final int MAX_ADDRESSES = 2_000;

  /** A poll may add the time or a random number to its address. */
  private static final Pattern POLL_NOISE =
      Pattern.compile("(?<=[?&=])[\\d.]{6,}|(?<=[?&=])0\\.\\d+");

  /** A page may also send a few different questions to one address, as with GraphQL. */
  private static final int ANSWERS_OF_A_POLL = 5;

  /**
   * A request under way.
   *
   * @param repeated whether this document has had many answers from that address already, as one
   *     that polls has
   */
  private record Pending(long start, UUID address, boolean repeated) {}

  private final Map<String, Pending> requests = new ConcurrentHashMap<>();

  /** How many bytes of each answer to a script are still to come, where the server has said so. */
  private final Map<String, Long> bytesLeft = new HashMap<>();

  private final Map<UUID, Integer> answers = new HashMap<>();
  private final Map<String, String> frameRequests = new HashMap<>();
  private final AtomicInteger documents = new AtomicInteger();
  private final AtomicInteger windowsOpened = new AtomicInteger();
  private volatile String frameId = "";
  private volatile String documentRequest = "";
  private volatile String requestedUrl = "";
  private volatile String url = "about:blank";
  private volatile String error = "";
  private volatile int pendingStatus;
  private volatile int status;
  private volatile boolean requested;
  private volatile boolean busy;
  private volatile boolean committed = true;
  private volatile boolean parsed = true;
  private volatile long lastTraffic;
  private volatile long lastNews;
  private final UnaryOperator<String> causeOf;

  /** {@code causeOf} gives the network error that lies behind the one that the browser reports. */
  Loading(UnaryOperator<String> causeOf) {
    this.causeOf = causeOf;
  }

  void follow(Cdp cdp) {
    onMain(
        cdp,
        "Page.frameRequestedNavigation",
        event -> requested |= Cdp.text(event, "disposition").equals("currentTab"));
    onMain(cdp, "Page.frameClearedScheduledNavigation", event -> requested &= busy);
    onMain(cdp, "Page.frameStartedLoading", event -> busy = true);
    onMain(
        cdp,
        "Page.frameStoppedLoading",
        event -> {
          busy = false;
          requested = false;
          committed = true;
          parsed = true;
        });
    onMain(cdp, "Page.navigatedWithinDocument", event -> url = Cdp.text(event, "url"));
    cdp.on(
        "Page.frameNavigated",
        event -> {
          if (Cdp.text(event, "frame", "id").equals(frameId)) {
            String unreachable = Cdp.text(event, "frame", "unreachableUrl");
            url =
                unreachable.isEmpty()
                    ? Cdp.text(event, "frame", "url") + Cdp.text(event, "frame", "urlFragment")
                    : unreachable;
            status = pendingStatus;
            requested = false;
            committed = true;
            parsed = false;
            requests.keySet().retainAll(Set.of(documentRequest));
            frameRequests.clear();
            bytesLeft.clear();
            answers.clear();
            documents.incrementAndGet();
          }
        });
    // A frame that moves to another process finishes loading there.
    cdp.on(
        "Page.frameDetached",
        event ->
            requests.remove(
                Objects.requireNonNullElse(frameRequests.remove(Cdp.text(event, "frameId")), "")));
    cdp.on("Page.domContentEventFired", event -> parsed = true);
    cdp.on(
        "Page.windowOpen",
        event -> {
          if (!Cdp.text(event, "url").matches("(?s)(mailto|tel|sms):.*")) {
            windowsOpened.incrementAndGet();
          }
        });
    cdp.on("Network.requestWillBeSent", this::requestStarted);
    cdp.on("Network.responseReceived", this::answered);
    cdp.on("Network.dataReceived", this::bytesArrived);
    cdp.on("Network.loadingFinished", this::requestEnded);
    cdp.on("Network.loadingFailed", this::requestEnded);
  }

  private void onMain(Cdp cdp, String name, Consumer<JsonObject> listener) {
    cdp.on(
        name,
        event -> {
          if (Cdp.text(event, "frameId").equals(frameId)) {
            listener.accept(event);
          }
        });
  }

  private void requestStarted(JsonObject event) {
    String id = Cdp.text(event, "requestId");
    String type = Cdp.text(event, "type");
    boolean main = Cdp.text(event, "frameId").equals(frameId);
    if (type.equals("Document") && main) {
      documentRequest = id;
      requestedUrl = Cdp.text(event, "request", "url");
      pendingStatus = 0;
      error = "";
      busy = true;
      committed = false;
    }
    if (type.equals("Document") && !main) {
      frameRequests.put(Cdp.text(event, "frameId"), id);
    }
    // A worker's script has no loader, and its end is reported to the worker.
    if (!ENDLESS.contains(type) && !Cdp.text(event, "loaderId").isEmpty()) {
      lastTraffic = System.nanoTime();
      // A digest, since an address can have megabytes.
      UUID address =
          UUID.nameUUIDFromBytes(
              POLL_NOISE.matcher(Cdp.text(event, "request", "url")).replaceAll("").getBytes(UTF_8));
      var request =
          new Pending(lastTraffic, address, answers.getOrDefault(address, 0) >= ANSWERS_OF_A_POLL);
      requests.put(id, request);
      lastNews = request.repeated() ? lastNews : lastTraffic;
    }
  }

  private void answered(JsonObject event) {
    String id = Cdp.text(event, "requestId");
    if (id.equals(documentRequest)) {
      pendingStatus = (int) Double.parseDouble(Cdp.text(event, "response", "status"));
    } else if (Cdp.text(event, "response", "mimeType").equals("text/event-stream")) {
      requests.remove(id);
    } else if (Cdp.text(event, "type").equals("Fetch") && requests.containsKey(id)) {
      plainLengthOf(event.getAsJsonObject("response"))
          .ifPresent(length -> bytesLeft.put(id, length));
    }
  }

  /** Empty where the stated length need not be that of the bytes which the page gets. */
  private static Optional<Long> plainLengthOf(JsonObject response) {
    var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
    response
        .getAsJsonObject("headers")
        .entrySet()
        .forEach(header -> headers.put(header.getKey(), header.getValue().getAsString()));
    return headers.containsKey("Content-Encoding")
            || headers.containsKey("Transfer-Encoding")
            || Cdp.text(response, "fromServiceWorker").equals("true")
        ? Optional.empty()
        : Optional.ofNullable(Longs.tryParse(headers.getOrDefault("Content-Length", "")))
            .filter(length -> length > 0);
  }

  /** Chromium reports no end for an answer that may not be cached, until the page has read it. */
  private void bytesArrived(JsonObject event) {
    Long left =
        bytesLeft.computeIfPresent(
            Cdp.text(event, "requestId"),
            (id, before) -> before - event.get("dataLength").getAsLong());
    if (left != null && left <= 0) {
      requestEnded(event);
    }
  }

  private void requestEnded(JsonObject event) {
    String id = Cdp.text(event, "requestId");
    bytesLeft.remove(id);
    Pending request = requests.remove(id);
    if (request != null) {
      lastTraffic = System.nanoTime();
      lastNews = request.repeated() ? lastNews : lastTraffic;
      if (answers.size() < MAX_ADDRESSES) {
        answers.merge(request.address(), 1, Integer::sum);
      }
    }
    String failure = Cdp.text(event, "errorText");
    if (id.equals(documentRequest)
        && !failure.isEmpty()
        && !failure.equals("net::ERR_ABORTED")
        && !HTTP_ANSWERS.contains(failure)) {
      error = causeOf.apply(failure);
    }
  }

  void begin(String mainFrameId, String currentUrl) {
    frameId = mainFrameId;
    url = currentUrl;
  }

  /** For a pop-up, whose first events came before anyone listened. */
  void catchUp(String readyState, int httpStatus) {
    busy |= !readyState.equals("complete");
    parsed &= !readyState.equals("loading");
    status = httpStatus;
  }

  /** Forgets the last navigation's error, before a step. */
  public void clearError() {
    error = "";
  }

  /** Gives up on a navigation that was asked for and never began. */
  public void forgetRequest() {
    requested = false;
  }

  String frameId() {
    return frameId;
  }

  public RawText url() {
    return new RawText(url);
  }

  /** The last address asked for, redirects included. */
  public RawText requestedUrl() {
    return new RawText(requestedUrl);
  }

  /** The HTTP status of the current document, or 0. */
  public int status() {
    return status;
  }

  /**
   * The network error of the last navigation, such as {@code net::ERR_CONNECTION_REFUSED}, or
   * empty.
   */
  public String error() {
    return error;
  }

  /** How many documents the tab has shown. */
  public int documents() {
    return documents.get();
  }

  public int windowsOpened() {
    return windowsOpened.get();
  }

  /** Whether the page has asked for a navigation that the browser has not begun yet. */
  public boolean isRequested() {
    return requested && committed;
  }

  public boolean isLoaded() {
    return !busy && !requested;
  }

  /** Whether the last document asked for has arrived and its HTML is read. */
  public boolean isParsed() {
    return committed && parsed && !requested;
  }

  /** Whether the server has answered the last navigation. */
  public boolean isCommitted() {
    return committed;
  }

  /** Whether any request began or ended after a {@code System.nanoTime()}. */
  public boolean hadTrafficSince(long nanoTime) {
    return lastTraffic != 0 && lastTraffic - nanoTime > 0;
  }

  public long millisSinceTraffic() {
    return lastTraffic == 0 ? Long.MAX_VALUE / 2 : (System.nanoTime() - lastTraffic) / 1_000_000;
  }

  /** Whether no request has been under way for half a second. */
  public boolean isIdle() {
    return isQuiet(System.nanoTime() - Duration.ofDays(1).toNanos(), 500);
  }

  /** Whether the requests begun after {@code since} have all been over for {@code millis}. */
  public boolean isQuiet(long since, long millis) {
    return !hadTrafficSince(System.nanoTime() - millis * 1_000_000)
        && requests.values().stream().noneMatch(request -> request.start() - since > 0);
  }

  /** Whether a request that began before a {@code System.nanoTime()} is still under way. */
  public boolean hasOpenRequestFromBefore(long nanoTime) {
    return requests.values().stream().anyMatch(request -> request.start() - nanoTime < 0);
  }

  /** Like {@link #isQuiet}, where asking an address again does not count. */
  public boolean isQuietButForPolls(long since, long millis) {
    return System.nanoTime() - lastNews > millis * 1_000_000
        && requests.values().stream()
            .noneMatch(request -> !request.repeated() && request.start() - since > 0);
  }
}
