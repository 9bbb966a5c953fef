package io.diwall.core.browser;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.options.Cookie;
import io.diwall.ErrorCodes;
import io.diwall.core.config.Settings;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import java.io.IOException;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One browser context: its tabs, what happens in them, and the deadline that its calls keep to. */
public final class Browsing {
  private static final int MAX_KEPT = 100;

  /** Asking for this address's cookies is the cheapest round trip to the browser. */
  private static final String NO_SITE = "http://nowhere.invalid/";

  /** A cookie, raw. */
  public record StoredCookie(String name, String value, boolean httpOnly) {
    @Override
    public String toString() {
      return "StoredCookie";
    }
  }

  final BrowserProcess process;
  final Settings settings;
  final ContextPlan plan;
  final String channel = "dw" + Long.toHexString(new SecureRandom().nextLong());
  private final Dialogs dialogs = new Dialogs(this);
  private final Tabs tabs = new Tabs(this);
  private final Queue<Happening> happenings = new ConcurrentLinkedQueue<>();
  private final List<String> scriptErrors = new CopyOnWriteArrayList<>();
  private final List<String> consoleErrors = new CopyOnWriteArrayList<>();
  private final Set<String> blockedOrigins = new CopyOnWriteArraySet<>();
  private @Nullable OriginGate gate;
  private volatile @Nullable BrowserContext context;
  private Deadline deadline = Deadline.inMillis(0);

  public Browsing(BrowserProcess process, Settings settings, ContextPlan plan) {
    this.process = process;
    this.settings = settings;
    this.plan = plan;
  }

  /** Creates the context. Call {@link #close} even if this fails. */
  public void open() {
    if (!settings.allowedOrigins.isEmpty() && settings.remote == null) {
      try {
        gate =
            new OriginGate(new AllowList(settings.allowedOrigins), settings.proxy, this::blocked);
      } catch (IOException e) {
        throw new Fault(
            ErrorCodes.INTERNAL,
            "a loopback port for the allow-list",
            String.valueOf(e.getMessage()),
            "");
      }
    }
    var options = plan.options(settings, gate);
    try {
      within(
          Deadline.inMillis(30_000),
          () -> {
            call(() -> subscribe(process.browser().newContext(options)));
            return tabs.openBlank();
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
          if (!PendingDownload.isOnlyForADownload(page)) {
            tabs.adopt(page);
          }
        });
    created.onDialog(dialogs::opened);
    created.onDownload(
        download -> note(new Happening.DownloadStarted(new PendingDownload(this, download))));
    created.onWebError(error -> keep(scriptErrors, error.error()));
    created.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            keep(consoleErrors, message.text());
          }
          ConsoleArguments.release(message);
        });
    process.thread.pumpWith(() -> created.cookies(NO_SITE));
    return created;
  }

  public Tabs tabs() {
    return tabs;
  }

  public Tab tab() {
    return tabs.current();
  }

  public Dialogs dialogs() {
    return dialogs;
  }

  public Deadline deadline() {
    return deadline;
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

  public ContextPlan plan() {
    return plan;
  }

  /**
   * Takes in the browser's events until a condition holds or time is up. Returns whether it held.
   */
  public boolean await(Deadline until, BooleanSupplier condition) {
    return condition.getAsBoolean()
        || process.thread.call(
            until,
            () -> {
              context().waitForCondition(() -> until.passed() || condition.getAsBoolean());
              return condition.getAsBoolean();
            });
  }

  public void sleep(Deadline until) {
    await(until, () -> false);
  }

  /** Removes and returns what has happened since the last call. */
  public List<Happening> takeHappenings() {
    var taken = new ArrayList<Happening>();
    for (Happening next = happenings.poll(); next != null; next = happenings.poll()) {
      taken.add(next);
    }
    return taken;
  }

  public boolean hasHappened(Class<? extends Happening> type) {
    return happenings.stream().anyMatch(type::isInstance);
  }

  public List<String> rawScriptErrors() {
    return scriptErrors;
  }

  public List<String> rawConsoleErrors() {
    return consoleErrors;
  }

  public List<String> blockedOrigins() {
    return List.copyOf(blockedOrigins);
  }

  public List<StoredCookie> rawCookies() {
    List<Cookie> cookies = call(() -> context().cookies());
    return cookies.stream()
        .map(
            cookie ->
                new StoredCookie(cookie.name, cookie.value, Boolean.TRUE.equals(cookie.httpOnly)))
        .toList();
  }

  /** Cookies, local storage and IndexedDB, as Playwright's JSON. */
  public String rawStorageState() {
    return call(
        () -> context().storageState(new BrowserContext.StorageStateOptions().setIndexedDB(true)));
  }

  /**
   * After a call went unanswered: frees the tab if it can, and otherwise ends it, or the browser.
   *
   * @return what had to be done, if anything
   */
  public Optional<String> recover() {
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
    BrowserContext open = context;
    try {
      if (open == null) {
        process.kill();
      } else {
        process.thread.call(
            Deadline.inMillis(5_000),
            () -> {
              open.close();
              return true;
            });
      }
    } catch (Fault e) {
      process.kill();
    } finally {
      if (gate != null) {
        gate.close();
      }
    }
  }

  BrowserContext context() {
    return requireNonNull(context);
  }

  <T> T call(Supplier<T> work) {
    return process.thread.call(deadline, work);
  }

  void note(Happening happening) {
    // A page can open dialogs without end.
    if (happenings.size() < MAX_KEPT || !(happening instanceof Happening.DialogOpened)) {
      happenings.add(happening);
    }
  }

  void blocked(String origin) {
    if (blockedOrigins.size() < MAX_KEPT && blockedOrigins.add(origin)) {
      note(new Happening.Blocked(origin));
    }
  }

  /** A long message is dropped whole: cutting it raw could leave half a secret. */
  private static void keep(List<String> errors, String message) {
    if (errors.size() < MAX_KEPT) {
      errors.add(
          message.length() > 100_000 ? "(a message of more than 100,000 characters)" : message);
    }
  }
}
