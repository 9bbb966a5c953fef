package io.diwall.core.browser;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.options.Cookie;
import com.microsoft.playwright.options.SameSiteAttribute;
import io.diwall.ErrorCodes;
import io.diwall.VaultEntry;
import io.diwall.core.browser.calls.BrowserThread;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.browser.driver.ConsoleArguments;
import io.diwall.core.browser.launch.BrowserProcess;
import io.diwall.core.browser.network.AllowList;
import io.diwall.core.browser.network.RequestJudge;
import io.diwall.core.browser.network.Traffic;
import io.diwall.core.config.Settings;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One browser context: its tabs, what happens in them, and the deadline that its calls keep to. */
public final class BrowsingContext {
  private static final int MAX_KEPT = 100;
  private static final long HEARTBEAT_MILLIS = 1_000;

  /** Asking for this address's cookies is the cheapest round trip to the browser. */
  private static final String NO_SITE = "http://nowhere.invalid/";

  public record StoredCookie(RawText name, RawText value, boolean httpOnly) {}

  final BrowserProcess process;
  final Settings.Browser settings;
  final ContextPlan plan;
  final String channel = "dw" + Long.toHexString(new SecureRandom().nextLong());
  final RemoteDownloads remoteDownloads = new RemoteDownloads(this);
  private final Dialogs dialogs = new Dialogs(this);
  private final PasskeyRequests passkeyRequests = new PasskeyRequests(this);
  private final SiteStorage storage = new SiteStorage(this);
  private final Tabs tabs = new Tabs(this);
  private final Queue<BrowserEvent> events = new ConcurrentLinkedQueue<>();
  private final List<RawText> scriptErrors = new CopyOnWriteArrayList<>();
  private final List<RawText> consoleErrors = new CopyOnWriteArrayList<>();
  private final Set<RawText> blockedOrigins = new CopyOnWriteArraySet<>();
  private final Traffic traffic;
  private volatile @Nullable BrowserContext context;
  private final Duration usualTimeout;
  private @Nullable Deadline deadline;
  private Deadline nextHeartbeat = Deadline.inMillis(0);

  /**
   * Prepares a context, which {@link #open} creates.
   *
   * @param usualTimeout bounds each call that is made under no other deadline
   */
  public BrowsingContext(
      BrowserProcess process,
      Settings.Browser settings,
      ContextPlan plan,
      RequestJudge judge,
      Duration usualTimeout) {
    this.usualTimeout = usualTimeout;
    this.process = process;
    this.settings = settings;
    this.plan = plan;
    this.traffic = new Traffic(new TrafficOwner(this), settings, judge, plan.proxyLogin());
  }

  /** Creates the context. Call {@link #close} even if this fails. */
  public void open() {
    var options = plan.options(settings, traffic.proxy());
    process.thread.meanwhile(() -> traffic.judge.attend(process::isLost));
    try {
      within(
          Deadline.inMillis(30_000),
          () -> {
            call(() -> subscribe(process.browser().newContext(options)));
            SavedLogin login = plan.login();
            return tabs.openBlank(
                page -> {
                  if (settings.overCdp()) {
                    remoteDownloads.direct(page);
                  }
                  storage.restore(page, login == null ? List.of() : login.storage());
                });
          });
    } catch (Rejected e) {
      throw new Fault(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "the browser to accept the run's options",
          "it refused them",
          "Check the time zone, the locale, the proxy and the saved login.");
    }
  }

  private BrowserContext subscribe(BrowserContext created) {
    context = created;
    // Deadlines are kept on the Java side.
    created.setDefaultTimeout(Integer.MAX_VALUE / 2.0);
    created.addInitScript(PageScripts.hooks(channel));
    created.onPage(
        page -> {
          if (!PendingDownload.isOnlyForADownload(page) && storage.follow(page)) {
            tabs.adopt(page);
          }
        });
    created.onDialog(dialogs::opened);
    created.onDownload(
        download -> note(new BrowserEvent.DownloadStarted(new PendingDownload(this, download))));
    created.onWebError(error -> keep(scriptErrors, error.error()));
    created.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            keep(consoleErrors, message.text());
          } else if (message.type().equals("debug")) {
            passkeyRequests.hear(message.text());
          }
          ConsoleArguments.release(message);
        });
    traffic.follow(created);
    process.thread.pumpWith(this::takeInEvents);
    return created;
  }

  /**
   * An idle session costs no round trip, but for one now and then that keeps a remote browser
   * alive.
   */
  private void takeInEvents() {
    if (process.tap.takeNews() || nextHeartbeat.passed()) {
      nextHeartbeat = Deadline.inMillis(HEARTBEAT_MILLIS);
      context().cookies(NO_SITE);
    }
  }

  public Tabs tabs() {
    return tabs;
  }

  public SiteStorage storage() {
    return storage;
  }

  public Traffic traffic() {
    return traffic;
  }

  public boolean isLost() {
    return process.isLost();
  }

  public Tab tab() {
    return tabs.current();
  }

  public Dialogs dialogs() {
    return dialogs;
  }

  public Deadline deadline() {
    return deadline != null ? deadline : Deadline.in(usualTimeout);
  }

  public Duration usualTimeout() {
    return usualTimeout;
  }

  /** Runs {@code work} with every browser call in it bound by {@code limit}. */
  public <T> T within(Deadline limit, Supplier<T> work) {
    Deadline outer = deadline;
    deadline = limit;
    try {
      return work.get();
    } finally {
      deadline = outer;
    }
  }

  /** Starts the current deadline afresh, after a wait that was not the page's doing. */
  public void renewDeadline(Duration length) {
    deadline = Deadline.in(length);
  }

  public AllowList allowList() {
    return new AllowList(settings.allowedOrigins());
  }

  /** The current tab, if it takes calls. */
  public Optional<Tab> usableTab() {
    return tabs.currentIfAny().filter(tab -> !tab.isStopped());
  }

  /**
   * Takes in the browser's events until a condition holds or time is up. Returns whether it held.
   */
  public boolean await(Deadline until, BooleanSupplier condition) {
    return condition.getAsBoolean()
        || process.thread.call(
            // A short wait that ends late on a busy machine is no timeout of the step.
            until.millisLeft() > deadline().millisLeft() ? until : deadline(),
            () -> {
              context().waitForCondition(() -> until.passed() || condition.getAsBoolean());
              return condition.getAsBoolean();
            });
  }

  public void sleep(Deadline until) {
    await(until, () -> false);
  }

  /** Removes and returns what has happened since the last call. */
  public List<BrowserEvent> takeEvents() {
    var taken = new ArrayList<BrowserEvent>();
    for (BrowserEvent next = events.poll(); next != null; next = events.poll()) {
      taken.add(next);
    }
    return taken;
  }

  public boolean hasEvent(Class<? extends BrowserEvent> type) {
    return events.stream().anyMatch(type::isInstance);
  }

  public List<RawText> scriptErrors() {
    return scriptErrors;
  }

  public List<RawText> consoleErrors() {
    return consoleErrors;
  }

  public List<RawText> blockedOrigins() {
    return List.copyOf(blockedOrigins);
  }

  public List<StoredCookie> cookies() {
    List<Cookie> cookies = call(() -> context().cookies());
    return cookies.stream()
        .map(
            cookie ->
                new StoredCookie(
                    new RawText(cookie.name),
                    new RawText(cookie.value),
                    Boolean.TRUE.equals(cookie.httpOnly)))
        .toList();
  }

  /** The cookies and all storage, to resume at {@code url}. */
  public SavedLogin login(CleanText url, List<VaultEntry> secretsUsed) {
    List<JsonNode> origins = storage.read(any -> true);
    return new SavedLogin(
        url.toString(),
        plan.width(),
        plan.height(),
        call(() -> context().storageState()),
        origins,
        secretsUsed);
  }

  /** The cookies, and the storage of some origins. Unlike a whole login it is quick to take. */
  public SavedLogin openLogins(Predicate<String> origins, List<VaultEntry> secretsUsed) {
    List<JsonNode> cookies =
        call(() -> context().cookies()).stream().map(BrowsingContext::asJson).toList();
    return new SavedLogin(
        "",
        plan.width(),
        plan.height(),
        SavedLogin.storageStateOf(cookies),
        storage.read(origins),
        secretsUsed);
  }

  private static JsonNode asJson(Cookie cookie) {
    ObjectNode json =
        Json.object()
            .put("name", cookie.name)
            .put("value", cookie.value)
            .put("domain", cookie.domain)
            .put("path", cookie.path)
            .put("expires", cookie.expires)
            .put("httpOnly", cookie.httpOnly)
            .put("secure", cookie.secure)
            .put(
                "sameSite",
                cookie.sameSite == SameSiteAttribute.STRICT
                    ? "Strict"
                    : cookie.sameSite == SameSiteAttribute.NONE ? "None" : "Lax");
    return cookie.partitionKey == null ? json : json.put("partitionKey", cookie.partitionKey);
  }

  /**
   * After a call went unanswered: frees the tab if it can, and otherwise ends it, or the browser.
   *
   * @return what had to be done, if anything
   */
  public Optional<CleanText> recover() {
    requireBrowser();
    return tabs.currentIfAny().flatMap(Tab::recover);
  }

  /** Ends a browser that no longer answers. A dying one first shows as tabs that close. */
  public void requireBrowser() {
    try {
      within(Deadline.inMillis(2_000), () -> call(() -> context().cookies(NO_SITE)));
    } catch (Unanswered | Rejected e) {
      process.kill();
      throw BrowserThread.lostFault();
    }
  }

  /** Ends the context. A browser that does not manage that is not used again. */
  public void close() {
    process.thread.pumpWith(null);
    process.thread.meanwhile(null);
    traffic.judge.close();
    BrowserContext open = context;
    try {
      if (open == null) {
        process.kill();
      } else {
        process.thread.call(
            Deadline.inMillis(5_000),
            () -> {
              open.close();
              traffic.stopPausing();
              return true;
            });
      }
    } catch (Fault e) {
      process.kill();
    } finally {
      process.endRelaying();
      if (settings.overCdp()) {
        remoteDownloads.remove();
      }
    }
  }

  PasskeyRequests passkeyRequests() {
    return passkeyRequests;
  }

  BrowserContext context() {
    return requireNonNull(context);
  }

  <T> T call(Supplier<T> work) {
    return process.thread.call(deadline(), work);
  }

  void note(BrowserEvent event) {
    // A page can ask without end.
    if (events.size() < MAX_KEPT
        || !(event instanceof BrowserEvent.DialogOpened
            || event instanceof BrowserEvent.PasskeyAsked)) {
      events.add(event);
    }
  }

  void blocked(String address) {
    var origin = new RawText(address);
    if (blockedOrigins.size() < MAX_KEPT && blockedOrigins.add(origin)) {
      note(new BrowserEvent.Blocked(origin));
    }
  }

  /** A long message is dropped whole: cutting it raw could leave half a secret. */
  private static void keep(List<RawText> errors, String message) {
    if (errors.size() < MAX_KEPT) {
      errors.add(
          new RawText(
              message.length() > 100_000
                  ? "(a message of more than 100,000 characters)"
                  : message));
    }
  }
}
