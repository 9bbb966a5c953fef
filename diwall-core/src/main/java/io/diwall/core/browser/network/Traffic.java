package io.diwall.core.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.WebSocketFrame;
import com.microsoft.playwright.options.Proxy;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.driver.DriverTap;
import io.diwall.core.browser.network.RequestJudge.Purpose;
import io.diwall.core.browser.network.RequestJudge.Ruling;
import io.diwall.core.config.Settings;
import io.diwall.core.support.ConsoleAddress;
import io.diwall.core.support.Fault;
import io.diwall.core.support.HttpLogin;
import io.diwall.core.text.RawRequest;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Leads one context's requests past the allow-list and the judge.
 *
 * <p>HTTP is paused by {@link PausedRequests}, or on a remote browser by {@link RoutedRequests}.
 * WebSockets come to the {@link Relay}. In a guarded run everything else does too, so that nothing
 * leaves that the judge has not seen.
 */
public final class Traffic {
  /** A script that sends a file as its body has the browser copy all of it into the pause. */
  private static final long LARGE_UPLOAD = 16 << 20;

  /** A proxy whose name never resolves: what is sent there goes nowhere. */
  public static final String DEAD_END = "http://nowhere.invalid";

  /** What the traffic needs of the context that it belongs to. */
  public interface Owner {
    Browser browser();

    DriverTap tap();

    Relay relay();

    /** Runs {@code work} on the browser's thread. */
    void withContext(Consumer<BrowserContext> work);

    boolean isMainFrame(String frameId);

    void blocked(String origin);
  }

  public final RequestJudge judge;
  private final Owner owner;
  private final @Nullable HttpLogin proxyLogin;
  private final Settings.Browser settings;
  final Admissions admissions = new Admissions();
  private final RefusedAddresses refused = new RefusedAddresses();
  private volatile @Nullable PausedRequests paused;
  private volatile boolean readsMatter;
  private boolean witnesses;

  /** How the addresses start that are not paused; null while all are. */
  private volatile @Nullable String unpaused;

  private volatile String lastPage = "";
  private volatile @Nullable String whyLastPageFailed;
  private volatile boolean refusesAll;

  public Traffic(
      Owner owner, Settings.Browser settings, RequestJudge judge, @Nullable HttpLogin proxyLogin) {
    this.proxyLogin = proxyLogin;
    this.owner = owner;
    this.settings = settings;
    this.judge = judge;
  }

  /** The context's proxy. Empty leaves it the browser's own, which is set at launch. */
  public Optional<Proxy> proxy() {
    if (relaysSockets()) {
      return relaysPages()
          ? Optional.empty()
          : Optional.of(
              new Proxy(owner.relay().socketAddress()).setBypass(allowList().bypassRules(false)));
    } else if (judge.enforces()) {
      // A Grid's WebSockets cannot come to the relay, so under a policy they go nowhere.
      return Optional.of(new Proxy(DEAD_END).setBypass(allowList().bypassRules(false)));
    } else if (!settings.allowedOrigins().isEmpty()) {
      return Optional.of(new Proxy(DEAD_END).setBypass(allowList().bypassRules(true)));
    }
    return Optional.ofNullable(settings.proxy())
        .map(Proxy::new)
        .map(
            own ->
                proxyLogin == null
                    ? own
                    : own.setUsername(proxyLogin.user()).setPassword(proxyLogin.password()));
  }

  /** A request as the relay sends it to the user's proxy. */
  Head forProxy(Head request) {
    return proxyLogin == null ? request : request.with("Proxy-Authorization", proxyLogin.basic());
  }

  /** From now on an origin's challenges get this answer. */
  public void answerChallenges(HttpLogin login) {
    paused()
        .orElseThrow(
            () ->
                new Fault(
                    ErrorCodes.INCOMPATIBLE_OPTIONS,
                    "a local browser or a Grid",
                    "a remote browser, which takes HTTP credentials for its first page only",
                    "Start the session at this address, with HTTP credentials."))
        .answerChallenges(login);
  }

  /** The user's proxy is left alone, unless something may have to be stopped before it. */
  private boolean relaysSockets() {
    return relaysPages() || (settings.remote() == null && settings.proxy() == null);
  }

  private boolean relaysPages() {
    return settings.relaysAll();
  }

  /** Call on the browser's thread, before the context has a page. */
  public void follow(BrowserContext context) {
    if (settings.remote() == null) {
      owner.relay().serve(this);
    }
    if (settings.remote() == null || settings.onGrid()) {
      paused =
          new PausedRequests(this, owner.browser(), owner.tap(), judge.enforces() || relaysPages());
      judge.whenReadsMatter(this::pauseForGood);
    } else if (settings.guarded()) {
      new RoutedRequests(this, context).hold();
    } else {
      new RoutedRequests(this, context).witness(any -> true);
    }
    context.onPage(this::observeSockets);
  }

  private synchronized void pauseForGood() {
    readsMatter = true;
    unpaused = null;
    paused().ifPresent(PausedRequests::pauseReadsToo);
  }

  /**
   * Keeps large files from being copied for a mere record, which takes seconds and can be more than
   * the driver holds. With a secret in use, only its own origin is spared. A new secret ends this.
   */
  public void beforeUpload(String origin, List<Path> files) {
    if (judge.enforces()
        || paused == null
        || files.stream().mapToLong(file -> file.toFile().length()).sum() < LARGE_UPLOAD
        || judge.searchesRequestsTo(origin)) {
      return;
    }
    if (!witnesses) {
      witnesses = true;
      owner.withContext(
          context ->
              new RoutedRequests(this, context).witness(request -> isUnpaused(request.url())));
    }
    synchronized (this) {
      String start = readsMatter ? origin + "/" : "http";
      unpaused = start;
      paused().ifPresent(requests -> requests.pauseAllBut(start));
    }
  }

  /** Whether a request may reach the relay before it has been heard of. */
  boolean isUnpaused(String url) {
    String start = unpaused;
    return start != null && url.startsWith(start);
  }

  /** The cause of a page's network error. Behind the relay the browser sees only a hang-up. */
  public String causeOf(String networkError) {
    String cause = whyLastPageFailed;
    return cause != null && networkError.matches(".*(EMPTY_RESPONSE|CONNECTION_\\w+)")
        ? cause
        : networkError;
  }

  void unreachable(String origin, String networkError) {
    if (origin.equals(lastPage)) {
      whyLastPageFailed = networkError;
    }
  }

  /** Call on the browser's thread, once the context is closed. */
  public void stopPausing() {
    paused().ifPresent(PausedRequests::detach);
    paused = null;
  }

  /** Takes a tab's news of an answer. */
  public void answered(JsonObject event) {
    int status = event.getAsJsonObject("response").get("status").getAsInt();
    paused().ifPresent(requests -> requests.answered(event.get("requestId").getAsString(), status));
  }

  private Optional<PausedRequests> paused() {
    return Optional.ofNullable(paused);
  }

  AllowList allowList() {
    return new AllowList(settings.allowedOrigins());
  }

  /** From now on no request leaves. Any thread may call this. */
  public void refuseAll() {
    refusesAll = true;
  }

  Ruling judge(String url, RawRequest request, Purpose purpose) {
    if (refusesAll || ConsoleAddress.matches(url)) {
      return new Ruling(CompletableFuture.completedFuture(false), null);
    }
    if (!allowList().allows(Urls.asWeb(url))) {
      blocked(url);
      // The context's proxy refuses it, as it does the connections that the browser makes ahead.
      return new Ruling(
          CompletableFuture.completedFuture(judge.outsideAllowList(request, purpose)), null);
    }
    Ruling ruling = judge.judge(request, purpose);
    // Before the browser is told, which may then report a download that broke off.
    CompletableFuture<Boolean> noted =
        ruling
            .passes()
            .thenApply(
                passes -> {
                  if (!passes && request.method().equals("GET")) {
                    refused.add(url);
                  }
                  return passes;
                });
    return admitting(url, request, purpose, new Ruling(noted, ruling.onAnswer()));
  }

  /** Whether the judge has refused to get an address. Each refusal is told once. */
  public boolean takeRefusalOf(String url) {
    return refused.take(url);
  }

  /** Tells the relay of a request before the browser is told to send it. */
  private Ruling admitting(String url, RawRequest request, Purpose purpose, Ruling ruling) {
    if (!relaysPages() || !url.startsWith("http")) {
      return ruling;
    }
    if (purpose == Purpose.PAGE) {
      lastPage = Urls.findOrigin(Urls.asWeb(url)).orElse("");
      whyLastPageFailed = null;
    }
    return new Ruling(
        ruling
            .passes()
            .thenApply(
                passes -> {
                  if (passes) {
                    admissions.add(request.method(), url, purpose);
                  }
                  return passes;
                }),
        ruling.onAnswer());
  }

  void blocked(String url) {
    Urls.findOrigin(Urls.asWeb(url)).ifPresent(owner::blocked);
  }

  Purpose purposeOf(String type, String frameId) {
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "document" -> owner.isMainFrame(frameId) ? Purpose.PAGE : Purpose.FRAME;
      case "xhr", "fetch", "eventsource" -> Purpose.CALL;
      case "ping" -> Purpose.BEACON;
      default -> Purpose.RESOURCE;
    };
  }

  Ruling witness(String url, RawRequest request, Purpose purpose) {
    if (!allowList().allows(Urls.asWeb(url))) {
      return judge(url, request, Purpose.RESOURCE);
    }
    return admitting(url, request, purpose, judge.witness(request, Purpose.RESOURCE));
  }

  /** Playwright tells of a socket's whole address, and of its messages, once they have left. */
  private void observeSockets(Page page) {
    page.onWebSocket(
        socket -> {
          RawRequest raw = RawRequest.socket(socket.url(), Map.of());
          if (!judge.enforces() && !relaysSockets()) {
            witness(socket.url(), raw, Purpose.CALL);
          } else if (!judge.enforces()
              && socket.url().startsWith("wss:")
              && allowList().allows(Urls.asWeb(socket.url()))) {
            // Over TLS the relay sees no more than the host.
            judge.searchForSecrets(raw);
          }
          if (settings.guarded()) {
            socket.onFrameSent(frame -> searchMessage(socket.url(), frame));
          }
        });
  }

  private void searchMessage(String socket, WebSocketFrame frame) {
    String text = frame.text();
    byte[] message = text != null ? text.getBytes(UTF_8) : requireNonNull(frame.binary());
    byte[] start = Arrays.copyOf(message, Math.min(message.length, RawRequest.MAX_BODY));
    judge.searchForSecrets(
        new RawRequest("POST", Urls.asWeb(socket), Map.of(), List.of(Optional.of(start))));
  }
}
