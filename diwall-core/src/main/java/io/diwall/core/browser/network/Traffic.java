package io.diwall.core.browser.network;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.options.Proxy;
import io.diwall.core.browser.driver.DriverTap;
import io.diwall.core.browser.network.RequestJudge.Purpose;
import io.diwall.core.browser.network.RequestJudge.Ruling;
import io.diwall.core.config.Settings;
import io.diwall.core.text.RawRequest;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Leads one context's requests past the allow-list and the judge.
 *
 * <p>HTTP is paused by {@link PausedRequests}, and WebSockets come to the {@link Relay}. Where that
 * cannot be done and nothing has to be refused, Playwright's events tell of them afterwards.
 */
public final class Traffic {
  private static final int MAX_ADMITTED = 10_000;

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
  private final Settings.Browser settings;
  private final Set<String> admitted = ConcurrentHashMap.newKeySet();
  private final Map<Request, Ruling> observed = new WeakHashMap<>();
  private volatile @Nullable PausedRequests paused;

  public Traffic(Owner owner, Settings.Browser settings, RequestJudge judge) {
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
    return Optional.ofNullable(settings.proxy()).map(Proxy::new);
  }

  /** The user's proxy is left alone, unless something may have to be stopped before it. */
  private boolean relaysSockets() {
    return settings.remote() == null
        && (settings.proxy() == null || judge.enforces() || !settings.allowedOrigins().isEmpty());
  }

  private boolean relaysPages() {
    return relaysSockets() && settings.proxy() != null;
  }

  /** Call on the browser's thread, before the context has a page. */
  public void follow(BrowserContext context) {
    if (settings.remote() == null) {
      owner.relay().serve(this);
    }
    if (settings.remote() == null || settings.onGrid()) {
      paused =
          new PausedRequests(this, owner.browser(), owner.tap(), judge.enforces() || relaysPages());
      judge.whenReadsMatter(() -> paused().ifPresent(PausedRequests::pauseReadsToo));
    } else {
      observe(context);
    }
    if (!judge.enforces()) {
      context.onPage(this::observeSockets);
    }
  }

  /** Keeps large files from being copied for a mere record, which takes seconds. */
  public void beforeUpload(List<Path> files) {
    if (judge.enforces()
        || relaysPages()
        || paused == null
        || files.stream().mapToLong(file -> file.toFile().length()).sum() < LARGE_UPLOAD) {
      return;
    }
    owner.withContext(
        context -> {
          observe(context);
          stopPausing();
        });
  }

  /** Call on the browser's thread, once the context is closed or no longer needs holding. */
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

  Ruling judge(String url, RawRequest request, Purpose purpose) {
    if (!allowList().allows(Urls.asWeb(url))) {
      blocked(url);
      // The context's proxy refuses it, as it does the connections that the browser makes ahead.
      return new Ruling(
          CompletableFuture.completedFuture(judge.outsideAllowList(request, purpose)), null);
    }
    Ruling ruling = judge.judge(request, purpose);
    if (!relaysPages()) {
      return ruling;
    }
    return new Ruling(
        ruling
            .passes()
            .thenApply(
                passes -> {
                  if (admitted.size() >= MAX_ADMITTED) {
                    admitted.clear();
                  }
                  Urls.findOrigin(Urls.asWeb(url))
                      .filter(origin -> passes)
                      .ifPresent(admitted::add);
                  return passes;
                }),
        ruling.onAnswer());
  }

  /** Whether a request to a URL's origin has been let go. The browser's own services make none. */
  boolean hasAdmitted(String url) {
    return Urls.findOrigin(url).filter(admitted::contains).isPresent();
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

  private Ruling witness(String url, RawRequest request) {
    return allowList().allows(Urls.asWeb(url))
        ? judge.witness(request, Purpose.RESOURCE)
        : judge(url, request, Purpose.RESOURCE);
  }

  private void observe(BrowserContext context) {
    context.onRequest(
        request -> {
          byte[] body = request.postDataBuffer();
          var raw =
              new RawRequest(
                  request.method(),
                  request.url(),
                  request.headers(),
                  Stream.ofNullable(body)
                      .map(all -> Optional.of(all).filter(b -> b.length <= RawRequest.MAX_BODY))
                      .toList());
          if (request.url().startsWith("http")) {
            observed.put(request, witness(request.url(), raw));
          }
        });
    context.onResponse(
        response ->
            Optional.ofNullable(observed.remove(response.request()))
                .ifPresent(ruling -> ruling.answered(response.status())));
    context.onRequestFailed(observed::remove);
  }

  private void observeSockets(Page page) {
    page.onWebSocket(
        socket -> {
          RawRequest raw = RawRequest.socket(socket.url(), Map.of());
          if (!relaysSockets()) {
            witness(socket.url(), raw);
          } else if (socket.url().startsWith("wss:")
              && allowList().allows(Urls.asWeb(socket.url()))) {
            // Over TLS the relay sees no more than the host.
            judge.hunt(raw);
          }
        });
  }
}
