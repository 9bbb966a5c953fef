package io.diwall.core.act;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.diwall.Effect;
import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.core.browser.AllowList;
import io.diwall.core.browser.Browsing;
import io.diwall.core.browser.Happening;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PendingDownload;
import io.diwall.core.browser.Rejected;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.Unanswered;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Waits for what an action set off, and reports it: navigation, dialogs, tabs and downloads. */
public final class Aftermath {
  private static final int MAX_EFFECTS = 20;
  private static final long CALM_MILLIS = 40;
  private static final long MAX_CALM_WAIT = 1_000;

  /** How long a parsed page gets for its load event, which one slow frame can hold up for good. */
  private static final long MAX_LOAD_WAIT = 4_000;

  private record Place(int documents, String rawUrl) {}

  private final Stage stage;
  private final Browsing browsing;

  /** Worded only when they are reported, once the page's secrets are known. */
  private final List<Supplier<Effect>> pending = new ArrayList<>();

  private final List<PendingDownload> downloads = new ArrayList<>();
  private final Map<Tab, Place> reported = new HashMap<>();
  private final Set<Tab> own = new HashSet<>();
  private @Nullable Tab watched;
  private long started;
  private int windowsBefore;
  private int tabsBefore;

  Aftermath(Stage stage) {
    this.stage = stage;
    this.browsing = stage.browsing;
  }

  /** Notes how things stand before an action on a tab. */
  void watch(Tab tab) {
    watched = tab;
    own.add(tab);
    started = System.nanoTime();
    windowsBefore = tab.loading().windowsOpened();
    tabsBefore = browsing.tabs().openedCount();
    tab.loading().clearError();
  }

  /** Waits until the action's consequences have arrived. */
  void settle(LoadState state) {
    Tab tab = requireNonNull(watched);
    Loading loading = tab.loading();
    if (!tab.isStopped()) {
      // The page's events come before its answer to this.
      tab.answers();
      if (!await(500, tab, () -> !loading.isRequested())) {
        loading.forgetRequest();
      }
      if (loading.windowsOpened() > windowsBefore
          && !await(
              3_000,
              tab,
              () ->
                  browsing.tabs().openedCount() > tabsBefore
                      || browsing.hasHappened(Happening.DownloadStarted.class))) {
        note("the page asked for a new tab, which has shown nothing yet");
      }
      awaitLoad(tab, state);
    }
    takeIn();
    Tab now = browsing.tabs().currentIfAny().orElse(tab);
    if (!now.equals(tab) && !now.isStopped()) {
      unlessItCloses(
          now,
          () -> {
            now.attach();
            awaitLoad(now, state);
          });
      if (!downloads.isEmpty() && now.isOpen() && now.rawUrl().equals("about:blank")) {
        // The page opened it ahead of time, only to send the file through it.
        browsing.tabs().switchTo(tab);
      }
    }
  }

  /** A pop-up may close as soon as it has done its work, as one for single sign-on does. */
  private void unlessItCloses(Tab tab, Runnable work) {
    try {
      work.run();
    } catch (Fault fault) {
      if (!isClosing(tab, fault)) {
        throw fault;
      }
    }
  }

  /** Whether a fault only says that the tab has closed itself, which can take a moment to show. */
  boolean isClosing(Tab tab, Fault fault) {
    return (fault.is(ErrorCodes.TAB_LOST) || fault instanceof Rejected)
        && browsing.await(Deadline.inMillis(200), () -> !tab.isOpen())
        && !tab.hasCrashed();
  }

  private void awaitLoad(Tab tab, LoadState state) {
    Loading loading = tab.loading();
    Deadline deadline = browsing.deadline();
    // A page may go on to another as soon as it has loaded.
    for (int round = 0;
        round == 0 || (!loading.isParsed() && round < 10 && !tab.isStopped());
        round++) {
      if (!await(deadline.millisLeft(), tab, loading::isParsed)) {
        if (!loading.isCommitted()) {
          throw new Unanswered(deadline);
        }
        note("the page is still arriving");
        return;
      }
      boolean fresh =
          loading.documents() != placeOf(tab).documents() || loading.hadTrafficSince(started);
      if (state == LoadState.DOM_CONTENT_LOADED || !fresh) {
        return;
      }
      if (loading.documents() != placeOf(tab).documents()
          && !await(
              Math.min(MAX_LOAD_WAIT, deadline.millisLeft() / 2),
              tab,
              () -> loading.isLoaded() || !loading.isParsed())) {
        note("the page is readable, but some of it is still loading");
        return;
      }
      boolean idle = state == LoadState.NETWORK_IDLE;
      if (!await(
              idle ? deadline.millisLeft() : MAX_CALM_WAIT,
              tab,
              () -> loading.isQuiet(started, idle ? 500 : CALM_MILLIS))
          && idle) {
        note("the network did not go idle");
      }
    }
  }

  private boolean await(long millis, Tab tab, BooleanSupplier condition) {
    return browsing.await(
        browsing.deadline().atMost(millis), () -> condition.getAsBoolean() || tab.isStopped());
  }

  /** Fails if the step's own navigation ended badly. */
  void requireArrival() {
    for (Tab tab :
        new LinkedHashSet<>(
            List.of(requireNonNull(watched), browsing.tabs().currentIfAny().orElse(watched)))) {
      Loading loading = tab.loading();
      if (tab.hasCrashed()) {
        tab.requireUsable();
      }
      if (loading.hadTrafficSince(started)
          && loading.documents() != placeOf(tab).documents()
          && loading.rawUrl().startsWith("http")) {
        new AllowList(stage.settings.allowedOrigins).require(loading.rawUrl());
      }
      if (!loading.error().isEmpty()) {
        throw new Fault(
            ErrorCodes.NAVIGATION_FAILED,
            "the page " + Texts.quote(stage.guards.cleaner().url(loading.rawRequestedUrl()), 200),
            loading.error(),
            adviceOn(loading.error()));
      }
    }
  }

  private static String adviceOn(String networkError) {
    if (networkError.contains("CERT")) {
      return "The site's certificate is not trusted.";
    }
    // Chromium takes silence on a reused connection for a stale one, and no setting stops that.
    return networkError.matches(".*(EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED|ABORTED))")
        ? "The server hung up, and the browser may have sent the request more than once. Check what"
            + " it did before repeating the step."
        : "Nothing was retried. Check the address and that the server is up.";
  }

  /** Takes in what has happened so far, and moves to a tab that a page has opened. */
  public void takeIn() {
    for (Happening happening : browsing.takeHappenings()) {
      if (happening instanceof Happening.DialogOpened dialog) {
        add(
            "dialog",
            () ->
                dialog.type()
                    + " dialog "
                    + stage.quote(dialog.message(), 300)
                    + " "
                    + dialog.outcome());
      } else if (happening instanceof Happening.TabOpened opened) {
        follow(opened.tab());
      } else if (happening instanceof Happening.TabClosed closed) {
        add(
            "tab_closed",
            () ->
                "tab "
                    + closed.number()
                    + " closed"
                    + browsing
                        .tabs()
                        .currentIfAny()
                        .map(tab -> "; now in tab " + tab.number())
                        .orElse(""));
      } else if (happening instanceof Happening.DownloadStarted download) {
        downloads.add(download.download());
      } else if (happening instanceof Happening.Blocked blocked) {
        add(
            "blocked",
            () -> "the allow-list stopped a request to " + stage.quote(blocked.origin(), 100));
      }
    }
    reported.keySet().removeIf(tab -> !tab.isOpen());
    own.removeIf(tab -> !tab.isOpen());
  }

  private void follow(Tab tab) {
    if (!own.contains(tab)) {
      browsing.tabs().switchTo(tab);
    }
    add(
        "new_tab",
        () ->
            "tab "
                + tab.number()
                + " opened"
                + (browsing.tabs().currentIfAny().equals(Optional.of(tab))
                    ? " and is now the current one"
                    : ""));
  }

  /** Counts and reports the page that the current tab has moved to. */
  void noteNavigation() {
    Tab tab = browsing.tabs().currentIfAny().orElse(null);
    if (tab == null) {
      return;
    }
    Place before = placeOf(tab);
    var now = new Place(tab.loading().documents(), tab.rawUrl());
    if (now.equals(before)) {
      return;
    }
    reported.put(tab, now);
    boolean loaded = now.documents() != before.documents() || before.rawUrl().equals("about:blank");
    int status = tab.loading().status();
    add(
        "navigation",
        () ->
            (loaded ? "loaded " : "the address is now ")
                + Texts.quote(stage.guards.cleaner().url(now.rawUrl()), 200)
                + (loaded && status > 0 ? " (HTTP " + status + ")" : ""));
    if (loaded) {
      stage.frictions.pages++;
      stage.frictions.lastStatus = status;
      unlessItCloses(tab, () -> inspect(tab, status));
    }
  }

  private void inspect(Tab tab, int status) {
    JsonNode clues = NullNode.getInstance();
    try {
      if (!tab.isStopped() && tab.loading().isCommitted()) {
        PageDocument document = tab.frames().main();
        stage.marks.forgetAllBut(document);
        clues = document.call("blockPageClues");
      }
    } catch (Rejected movedOn) {
      // The status still tells.
    }
    if (Waf.blocks(status, clues)
        && new AllowList(stage.settings.allowedOrigins).allows(tab.rawUrl())) {
      stage.frictions.wafBlocks++;
      note("the page looks like a firewall's block or challenge");
    }
  }

  /** Saves the downloads that have started. */
  public void saveDownloads() {
    while (!downloads.isEmpty()) {
      PendingDownload download = downloads.remove(0);
      stage.eyes.learnCookies();
      Path file = stage.files.forDownload(stage.guards.cleaner().fileName(download.rawName()));
      download.saveTo(file);
      var effect =
          new StepEffect(
              "download",
              "downloaded "
                  + Texts.quote(String.valueOf(file.getFileName()))
                  + " ("
                  + file.toFile().length()
                  + " bytes)",
              Optional.of(file));
      pending.add(() -> effect);
    }
  }

  public boolean hasNews() {
    return !pending.isEmpty();
  }

  /** Loading the first page is no step's effect. */
  public void dropNavigations() {
    pending.removeIf(effect -> effect.get().type().equals("navigation"));
  }

  /** Words and hands over the effects gathered since the last call. */
  public List<Effect> report() {
    List<Effect> effects = pending.stream().map(Supplier::get).distinct().toList();
    pending.clear();
    return effects;
  }

  private Place placeOf(Tab tab) {
    return reported.getOrDefault(tab, new Place(0, "about:blank"));
  }

  private void note(String description) {
    add("note", () -> description);
  }

  private void add(String type, Supplier<String> description) {
    if (pending.size() < MAX_EFFECTS || type.equals("navigation")) {
      pending.add(() -> new StepEffect(type, description.get()));
    }
  }
}
