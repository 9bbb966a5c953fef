package io.diwall.core.browser.network;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import io.diwall.core.browser.network.RequestJudge.Purpose;
import io.diwall.core.browser.network.RequestJudge.Ruling;
import io.diwall.core.text.RawRequest;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A context's requests as Playwright tells of them, where {@link PausedRequests} cannot be used: on
 * a remote browser it would pause those of other contexts too. It runs on the browser's thread.
 */
final class RoutedRequests {
  /** Each request that waits for the owner stands on the stack of the one before. */
  private static final int MAX_HELD = 50;

  private final Traffic traffic;
  private final BrowserContext context;
  private final Map<Request, Ruling> awaited = new WeakHashMap<>();
  private int held;

  RoutedRequests(Traffic traffic, BrowserContext context) {
    this.traffic = traffic;
    this.context = context;
    context.onResponse(
        response ->
            Optional.ofNullable(awaited.remove(response.request()))
                .ifPresent(ruling -> ruling.answered(response.status())));
    context.onRequestFailed(awaited::remove);
  }

  /** Holds each request until it has been judged. Playwright routes no hop of a redirect. */
  void hold() {
    context.route("**/*", this::judge);
    witness(request -> request.redirectedFrom() != null);
  }

  /** Puts requests on record once they have left. */
  void witness(Predicate<Request> which) {
    context.onRequest(
        request -> {
          if (request.url().startsWith("http") && which.test(request)) {
            awaited.put(
                request, traffic.witness(request.url(), rawOf(request), purposeOf(request)));
          }
        });
  }

  private void judge(Route route) {
    Request request = route.request();
    Ruling ruling = traffic.judge(request.url(), rawOf(request), purposeOf(request));
    awaited.put(request, ruling);
    CompletableFuture<Boolean> passes = ruling.passes();
    held++;
    try {
      if (!passes.isDone() && held <= MAX_HELD) {
        context.waitForCondition(passes::isDone);
      }
      if (passes.getNow(false)) {
        route.resume();
      } else {
        // Any other reason would put an error page in the place of a form's page.
        route.abort("aborted");
      }
    } catch (PlaywrightException closed) {
      // The request has gone with its page.
    } finally {
      held--;
    }
  }

  private Purpose purposeOf(Request request) {
    try {
      if (request.isNavigationRequest() && request.frame().parentFrame() == null) {
        return Purpose.PAGE;
      }
    } catch (PlaywrightException noFrameYet) {
      // Its tab is just opening.
    }
    return traffic.purposeOf(request.resourceType(), "");
  }

  private static RawRequest rawOf(Request request) {
    return new RawRequest(
        request.method(),
        request.url(),
        request.headers(),
        Stream.ofNullable(request.postDataBuffer())
            .map(all -> Optional.of(all).filter(body -> body.length <= RawRequest.MAX_BODY))
            .toList());
  }
}
