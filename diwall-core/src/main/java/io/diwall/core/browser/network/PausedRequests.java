package io.diwall.core.browser.network;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.CDPSession;
import io.diwall.core.browser.driver.DriverTap;
import io.diwall.core.support.Fault;
import io.diwall.core.support.HttpLogin;
import io.diwall.internal.Urls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pauses every HTTP request of a local browser until it has been judged: those of tabs, frames,
 * workers and beacons, and each redirect hop. The browser serves one context at a time.
 */
final class PausedRequests {
  private static final Logger LOG = LoggerFactory.getLogger(PausedRequests.class);
  private static final int MAX_AWAITED = 10_000;
  private static final Map<String, ?> EVERYTHING =
      Map.of("patterns", List.of(Map.of("urlPattern", "http*")));

  /** The other types are always GET, and each pause costs a round trip. */
  private static final Map<String, ?> WHAT_CAN_WRITE =
      Map.of(
          "patterns",
          Stream.of("Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other")
              .map(type -> Map.of("urlPattern", "http*", "resourceType", type))
              .toList());

  private final Traffic traffic;
  private final DriverTap tap;
  private final CDPSession session;
  private final Map<String, HttpLogin> logins = new ConcurrentHashMap<>();
  private final Set<String> challenged = ConcurrentHashMap.newKeySet();
  private final Map<String, RequestJudge.Ruling> awaited = new ConcurrentHashMap<>();

  /** Call on the browser's thread. */
  PausedRequests(Traffic traffic, Browser browser, DriverTap tap, boolean readsToo) {
    this.traffic = traffic;
    this.tap = tap;
    this.session = browser.newBrowserCDPSession();
    tap.divert(session, message -> take(PausedEvent.read(message)));
    session.send(
        "Fetch.enable",
        new Gson().toJsonTree(readsToo ? EVERYTHING : WHAT_CAN_WRITE).getAsJsonObject());
  }

  /** Takes effect before any later command to a page does. */
  void pauseReadsToo() {
    tap.send(
        session,
        "Fetch.enable",
        Map.of(
            "patterns",
            requireNonNull(EVERYTHING.get("patterns")),
            "handleAuthRequests",
            !logins.isEmpty()));
  }

  void answerChallenges(HttpLogin login) {
    logins.put(login.origin(), login);
    pauseReadsToo();
  }

  /** A second challenge to one request says that the password is wrong. */
  private Map<String, String> answerTo(PausedEvent challenge) {
    HttpLogin login =
        Urls.findOrigin(challenge.get("origin"))
            .filter(origin -> !challenge.get("source").equals("Proxy"))
            .map(logins::get)
            .orElse(null);
    if (login == null) {
      return Map.of("response", "Default");
    }
    return challenged.size() < MAX_AWAITED && challenged.add(challenge.get("requestId"))
        ? Map.of(
            "response",
            "ProvideCredentials",
            "username",
            login.user(),
            "password",
            login.password())
        : Map.of("response", "CancelAuth");
  }

  /**
   * Pauses no address with that start, which begins with "http". A pattern cannot say "not", so
   * there is one for each way to differ. Unlike {@code Fetch.disable}, this can be undone at once.
   */
  void pauseAllBut(String start) {
    var patterns = new ArrayList<>(List.of(Map.of("urlPattern", "none:")));
    for (int i = "http".length(); i < start.length(); i++) {
      for (char other = '!'; other <= '~'; other++) {
        if (other != start.charAt(i)) {
          String literal = (start.substring(0, i) + other).replaceAll("[*?\\\\]", "\\\\$0");
          patterns.add(Map.of("urlPattern", literal + "*"));
        }
      }
    }
    tap.send(session, "Fetch.enable", Map.of("patterns", patterns));
  }

  /** Call on the browser's thread. Whatever is still paused then goes. */
  void detach() {
    session.detach();
  }

  /** A request by its own id, or by that which its tab knows it by, has been answered. */
  void answered(String id, int status) {
    RequestJudge.Ruling ruling = awaited.remove(id);
    if (ruling != null) {
      ruling.answered(status);
    }
  }

  /** A fault of ours must neither leave a request hanging nor let it go unjudged. */
  private RequestJudge.Ruling judge(PausedEvent event) {
    try {
      return traffic.judge(
          event.get("url"),
          event.request(),
          traffic.purposeOf(event.get("resourceType"), event.get("frameId")));
    } catch (RuntimeException e) {
      LOG.warn("A request could not be judged, and is not on record: {}", Fault.of(e).found());
      return new RequestJudge.Ruling(CompletableFuture.completedFuture(false), null);
    }
  }

  private void take(PausedEvent event) {
    String id = event.get("requestId");
    if (event.isChallenge()) {
      tap.send(
          session,
          "Fetch.continueWithAuth",
          Map.of("requestId", id, "authChallengeResponse", answerTo(event)));
      return;
    } else if (event.isAnswer()) {
      answered(id, event.status());
      tap.send(session, "Fetch.continueRequest", Map.of("requestId", id));
      return;
    }
    RequestJudge.Ruling ruling = judge(event);
    // A pause at the answer would carry the body once more, so the tab tells that of a large one.
    boolean large = event.isOversized();
    String awaitedAs = large ? event.get("networkId") : id;
    var unused =
        ruling
            .passes()
            .thenAccept(
                passes -> {
                  if (!passes) {
                    // Any other reason would put an error page in the place of a form's page.
                    tap.send(
                        session,
                        "Fetch.failRequest",
                        Map.of("requestId", id, "errorReason", "Aborted"));
                    return;
                  }
                  boolean follow = ruling.onAnswer() != null && awaited.size() < MAX_AWAITED;
                  if (follow) {
                    awaited.put(awaitedAs, ruling);
                  }
                  tap.send(
                      session,
                      "Fetch.continueRequest",
                      Map.of("requestId", id, "interceptResponse", follow && !large));
                });
  }
}
