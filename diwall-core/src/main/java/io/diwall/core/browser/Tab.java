package io.diwall.core.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.RestrictedApi;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.BrowserThread;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.GuardsOnly;
import io.diwall.core.text.RawText;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One tab. Its calls fail at once while a dialog holds it, or once it has closed or crashed. */
public final class Tab {
  private static final Map<String, ?> DOCUMENTS =
      Map.of("patterns", List.of(Map.of("resourceType", "Document")));

  private static final Set<String> LAYOUT_COUNTS = Set.of("RecalcStyleCount", "LayoutCount");

  /** The page's own thread answers this, in a few bytes however many frames it has. */
  private static final String ROUND_TRIP = "Runtime.getIsolateId";

  final BrowsingContext browsing;
  final Page page;
  volatile @Nullable Dialog dialog;

  private final int number;
  private final Loading loading = new Loading(this::causeOf);
  private final Frames frames = new Frames(this);
  private final Input input = new Input(this);
  private final Screencast screencast = new Screencast(this);
  private volatile @Nullable String lostHow;
  private volatile boolean pagesHeld;
  private volatile boolean pageWasHeld;
  private boolean countsLayouts;
  private @Nullable Cdp cdp;
  private @Nullable CDPSession authenticatorSession;

  Tab(BrowsingContext browsing, Page page, int number) {
    this.browsing = browsing;
    this.page = page;
    this.number = number;
  }

  public int number() {
    return number;
  }

  public Loading loading() {
    return loading;
  }

  public Frames frames() {
    return frames;
  }

  public Input input() {
    return input;
  }

  public Screencast screencast() {
    return screencast;
  }

  public boolean isOpen() {
    return lostHow == null;
  }

  public boolean hasCrashed() {
    return "crashed".equals(lostHow);
  }

  /** Whether a dialog or the tab's end keeps any call from going through. */
  public boolean isStopped() {
    return dialog != null || lostHow != null;
  }

  /** The dialog that waits for an answer. */
  public Optional<BrowserEvent.DialogOpened> waitingDialog() {
    return Optional.ofNullable(dialog).map(Dialogs::waiting);
  }

  public RawText url() {
    return cdp == null ? new RawText(browsing.call(page::url)) : loading.url();
  }

  /** The addresses of the page and all its frames. It can be asked while a dialog is open. */
  public List<RawText> frameUrls() {
    return browsing.call(
        () -> page.frames().stream().map(frame -> new RawText(frame.url())).toList());
  }

  public boolean isBlank() {
    return url().equals(Loading.BLANK);
  }

  /** Until {@link #releasePages}, no other page loads in this tab. Its frames still do. */
  public void holdPages() {
    pagesHeld = true;
    pageWasHeld = false;
    cdp().send("Fetch.enable", DOCUMENTS);
  }

  /** Returns whether a page was held back. */
  public boolean releasePages() {
    pagesHeld = false;
    if (!isStopped()) {
      succeeds("Fetch.disable");
    }
    return pageWasHeld;
  }

  /** Starts following the tab's events, if that has not happened yet. */
  public void attach() {
    cdp();
  }

  /** Makes a round trip to the page. False means that it was just being replaced. */
  public boolean answers() {
    try {
      cdp().send(ROUND_TRIP);
      return true;
    } catch (Rejected navigating) {
      return false;
    }
  }

  /**
   * How often the browser has worked out styles or a layout, for the page and the frames that share
   * its process. Empty if it does not say.
   */
  public OptionalLong layouts() {
    if (!countsLayouts) {
      cdp().send("Performance.enable");
      countsLayouts = true;
    }
    long[] counts =
        cdp().send("Performance.getMetrics").getAsJsonArray("metrics").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(metric -> LAYOUT_COUNTS.contains(Cdp.text(metric, "name")))
            .mapToLong(metric -> metric.get("value").getAsLong())
            .toArray();
    return counts.length == LAYOUT_COUNTS.size()
        ? OptionalLong.of(LongStream.of(counts).sum())
        : OptionalLong.empty();
  }

  /** Throws what a call would throw, if the tab is stopped. */
  public void requireUsable() {
    obstacle()
        .ifPresent(
            fault -> {
              throw fault;
            });
  }

  /**
   * Starts a navigation and returns once the server has answered. Returns whether it is a download.
   */
  public boolean navigate(String url) {
    JsonObject reply = cdp().send("Page.navigate", Map.of("url", url));
    return Cdp.text(reply, "isDownload").equals("true");
  }

  public void reload() {
    cdp().send("Page.reload");
  }

  /** A move through the history; empty if there is no page in that direction. */
  public Optional<Runnable> travel(int offset) {
    JsonObject history = cdp().send("Page.getNavigationHistory");
    JsonArray entries = history.getAsJsonArray("entries");
    int index = history.get("currentIndex").getAsInt() + offset;
    if (index < 0
        || index >= entries.size()
        || Cdp.text(entries.get(index).getAsJsonObject(), "url").equals("about:blank")) {
      return Optional.empty();
    }
    int id = entries.get(index).getAsJsonObject().get("id").getAsInt();
    return Optional.of(() -> cdp().send("Page.navigateToHistoryEntry", Map.of("entryId", id)));
  }

  public void bringToFront() {
    if (dialog == null) {
      cdp().send("Page.bringToFront");
    }
  }

  /** A pop-up may close as soon as it has done its work, as one for single sign-on does. */
  public void unlessItCloses(Runnable work) {
    try {
      work.run();
    } catch (Fault fault) {
      if (!isClosing(fault)) {
        throw fault;
      }
    }
  }

  /** Whether a fault only says that the tab has closed itself, which can take a moment to show. */
  public boolean isClosing(Fault fault) {
    return (fault.is(ErrorCodes.TAB_LOST) || fault instanceof Rejected)
        && browsing.await(Deadline.inMillis(200), () -> !isOpen())
        && !hasCrashed();
  }

  /** Closes it as a person would, so the page may ask whether to leave. */
  public void requestClose() {
    call(
        () -> {
          page.close(new Page.CloseOptions().setRunBeforeUnload(true));
          return true;
        });
    if (!browsing.await(browsing.deadline().atMost(2_000), this::isStopped)
        && !browsing.dialogs().hasStayed()) {
      close();
    }
  }

  public void close() {
    browsing.call(
        () -> {
          page.close();
          return true;
        });
  }

  /** Asks for the unmasked viewport, and returns the wait for its PNG. */
  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public Supplier<byte[]> rawPixels() {
    return screenshot(Map.of("optimizeForSpeed", true));
  }

  /** The same for the page from its corner. */
  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public Supplier<byte[]> rawPixels(int width, int height) {
    return screenshot(
        Map.of(
            "optimizeForSpeed",
            true,
            "captureBeyondViewport",
            true,
            "clip",
            Map.of("x", 0, "y", 0, "width", width, "height", height, "scale", 1)));
  }

  private Supplier<byte[]> screenshot(Map<String, ?> options) {
    Supplier<JsonObject> answer = cdp().start("Page.captureScreenshot", options);
    return () -> Base64.getDecoder().decode(Cdp.text(answer.get(), "data"));
  }

  Cdp cdp() {
    if (cdp == null) {
      cdp = call(this::connect);
      if (!isBlank()) {
        JsonNode facts = frames.main().call(Command.FACTS).json;
        loading.catchUp(facts.path("readyState").asText(), facts.path("status").asInt());
      }
    }
    return cdp;
  }

  /** A session of its own, since its events are read apart from the tab's. */
  CDPSession authenticatorSession() {
    if (authenticatorSession == null) {
      authenticatorSession = call(() -> browsing.context().newCDPSession(page));
    }
    return authenticatorSession;
  }

  private Cdp connect() {
    page.onFileChooser(input::chooserOpened);
    var session = new Cdp(this, browsing.context().newCDPSession(page));
    loading.follow(session);
    session.on(
        "Page.fileChooserOpened",
        opened -> {
          // The driver knows only the choosers of file inputs.
          if (opened.has("backendNodeId")) {
            input.announceChooser();
          }
        });
    session.on("Network.responseReceived", browsing.traffic()::answered);
    session.on("Fetch.requestPaused", paused -> answerPaused(session, paused));
    // While it counts, the browser sends all its figures for each console.timeStamp(), and a page
    // may make thousands. Such a tab goes without the count.
    var stamps = new AtomicBoolean();
    session.on(
        "Performance.metrics",
        figures -> {
          if (!stamps.getAndSet(true)) {
            var unused = session.post("Performance.disable", Map.of());
          }
        });
    JsonObject tree = session.sendNow("Page.getFrameTree", Map.of());
    loading.begin(Cdp.text(tree, "frameTree", "frame", "id"), page.url());
    session.sendNow("Page.enable", Map.of("enableFileChooserOpenedEvent", true));
    session.sendNow(
        "Page.addScriptToEvaluateOnNewDocument",
        Map.of(
            "source", PageScripts.agentInWaiting(browsing.channel), "worldName", browsing.channel));
    session.sendNow(
        "Network.enable",
        Map.of("maxTotalBufferSize", 1, "maxResourceBufferSize", 1, "maxPostDataSize", 1));
    // A capture restores the metrics of the session that took it, so this one must know them too.
    session.sendNow(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width",
            browsing.plan.width(),
            "height",
            browsing.plan.height(),
            "screenWidth",
            browsing.plan.width(),
            "screenHeight",
            browsing.plan.height(),
            "deviceScaleFactor",
            browsing.settings.display().deviceScale(),
            "mobile",
            false));
    return session;
  }

  /** Documents are paused only while pages are held, or a script is being stopped. */
  private void answerPaused(Cdp session, JsonObject paused) {
    String id = Cdp.text(paused, "requestId");
    if (pagesHeld && !Cdp.text(paused, "frameId").equals(loading.frameId())) {
      session.sendNow("Fetch.continueRequest", Map.of("requestId", id));
    } else {
      pageWasHeld = true;
      session.sendNow("Fetch.failRequest", Map.of("requestId", id, "errorReason", "Aborted"));
    }
  }

  <T> T call(Supplier<T> work) {
    return browsing.process.thread.call(browsing.deadline(), this::obstacle, work);
  }

  /** Runs {@code work} ahead of later calls, and does not wait for it. */
  <T> CompletableFuture<T> submit(Supplier<T> work) {
    return browsing.process.thread.submit(work);
  }

  void lose(String how) {
    if (lostHow == null) {
      lostHow = how;
    }
  }

  private Optional<Fault> obstacle() {
    if (lostHow != null) {
      return Optional.of(
          browsing.process.isLost()
              ? BrowserThread.lostFault()
              : new Fault(
                  ErrorCodes.TAB_LOST,
                  "tab " + number + " to stay open",
                  "it " + lostHow,
                  "Nothing was retried. Open an address to go on."));
    }
    return dialog == null
        ? Optional.empty()
        : Optional.of(
            new Fault(
                ErrorCodes.DIALOG_OPEN,
                "a tab that takes input",
                "a dialog waits for an answer",
                "Accept or dismiss the dialog first."));
  }

  /** Tries the mildest way first to make a silent page answer again. */
  Optional<CleanText> recover() {
    if (isStopped() || cdp == null || succeeds(ROUND_TRIP)) {
      return Optional.empty();
    }
    if (!loading.isCommitted() && succeeds("Page.stopLoading") && succeeds(ROUND_TRIP)) {
      return Optional.of(CleanText.of("the navigation was stopped"));
    }
    if (stopScript()) {
      return Optional.of(CleanText.of("the script that held the page was stopped"));
    }
    browsing.within(
        Deadline.inMillis(2_000),
        () -> {
          close();
          return true;
        });
    return Optional.of(CleanText.of("the tab was closed, because it did not come back"));
  }

  /**
   * A handler that is cut short cannot cancel its event, so the browser would go on to submit the
   * form or follow the link, unchecked and after the step has failed. That request is held back.
   */
  private boolean stopScript() {
    // This takes effect at once, though its answer waits for the page.
    succeeds("Fetch.enable", DOCUMENTS);
    if (!succeeds("Runtime.terminateExecution") || !succeeds(ROUND_TRIP)) {
      return false;
    }
    browsing.sleep(Deadline.inMillis(100));
    return browsing.await(
            Deadline.inMillis(2_000), () -> !loading.isRequested() && loading.isCommitted())
        && succeeds("Fetch.disable");
  }

  private boolean succeeds(String method) {
    return succeeds(method, Map.of());
  }

  private boolean succeeds(String method, Map<String, ?> params) {
    try {
      browsing.within(Deadline.inMillis(0), () -> cdp().send(method, params));
      return true;
    } catch (Unanswered | Rejected e) {
      return false;
    }
  }

  private String causeOf(String networkError) {
    return browsing.traffic().causeOf(networkError);
  }
}
