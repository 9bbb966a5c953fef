package io.diwall.core.browser.launch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.BrowserThread;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.config.Settings;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import io.diwall.core.text.CleanText;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Chromium on a Selenium Grid, asked for by the WebDriver protocol and kept until closed. */
final class GridSession {
  private static final Logger LOG = LoggerFactory.getLogger(GridSession.class);

  /** A Grid ends a session that gets no WebDriver command, after ten seconds at the least. */
  private static final Duration HEARTBEAT = Duration.ofSeconds(4);

  private static final Duration SHORTEST_WAIT = Duration.ofSeconds(10);
  private static final Duration LONGEST_QUEUE = Duration.ofHours(1);
  private static final Duration COMMAND_LIMIT = Duration.ofSeconds(10);

  private static final Pattern QUEUE_TIMED_OUT =
      Pattern.compile("New session request timed out|Timed out creating session");

  private final RemoteBrowser grid;
  private final CompletableFuture<String> path = new CompletableFuture<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final CountDownLatch deleted = new CountDownLatch(1);
  private volatile boolean sandboxed = true;

  /**
   * One thread sees the session through, so one that comes after its run gave up is deleted too.
   */
  GridSession(RemoteBrowser grid, Settings.Browser settings) {
    this.grid = grid;
    var thread = new Thread(() -> live(settings), "diwall-grid");
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * The browser's DevTools socket, at the Grid's own address. The one that the Grid reports may be
   * internal or unencrypted.
   */
  RemoteBrowser awaitSocket(Duration maxWait) {
    long millis = Math.max(maxWait.toMillis(), SHORTEST_WAIT.toMillis());
    try {
      String base =
          grid.endpoint().replaceFirst("^http", "ws").replaceFirst("/wd/hub(?=/?(\\?|$))", "");
      return RemoteBrowser.cdp(
          RemoteHttp.below(base, path.get(millis, TimeUnit.MILLISECONDS) + "/se/cdp"));
    } catch (TimeoutException e) {
      throw new Fault(
          ErrorCodes.POOL_EXHAUSTED,
          "a Chromium from the Grid at " + grid + " within " + millis + " ms",
          "none was free",
          "Add Chromium nodes to the Grid, or wait longer with maxWaitForBrowser.");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Fault fault
          ? fault
          : refused(
              RemoteHttp.describe(requireNonNull(e.getCause())),
              CleanText.of("Check the Grid's address, and that it is running."));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Fault(ErrorCodes.INTERRUPTED, "", "the calling thread was interrupted", "");
    }
  }

  boolean isSandboxed() {
    return sandboxed;
  }

  /** Returns once a session that exists is deleted. */
  void close() {
    closed.countDown();
    // This wakes a run that is still queued.
    path.completeExceptionally(BrowserThread.lostFault());
    boolean interrupted = Thread.interrupted();
    try {
      if (!path.isCompletedExceptionally()
          && !deleted.await(2 * COMMAND_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
        LOG.warn("The Grid at {} is slow to end a session", grid);
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void live(Settings.Browser settings) {
    try {
      String session = "/session/" + create(settings);
      path.complete(session);
      while (!closed.await(HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS)) {
        command("GET", session + "/timeouts");
      }
      boolean ended = command("DELETE", session);
      if (!ended && !command("DELETE", session)) {
        LOG.warn("The Grid at {} did not end a session. Its idle limit will.", grid);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      path.completeExceptionally(e);
    } finally {
      deleted.countDown();
    }
  }

  /**
   * A Grid drops a wish that has waited too long, by default 300 seconds. A run may wait longer.
   */
  private RemoteHttp.Answer queue(Settings.Browser settings)
      throws IOException, InterruptedException {
    RemoteHttp.Answer answer;
    do {
      answer = RemoteHttp.send(grid, "POST", "/session", wish(settings), LONGEST_QUEUE);
    } while (QUEUE_TIMED_OUT.matcher(answer.body().at("/value/message").asText()).find()
        && !closed.await(1, TimeUnit.SECONDS));
    return answer;
  }

  private String create(Settings.Browser settings) throws IOException, InterruptedException {
    RemoteHttp.Answer answer = queue(settings);
    // The driver does not say why a browser exits at once. In a container it is the sandbox.
    if (answer
            .body()
            .at("/value/message")
            .asText()
            .matches("(?s).*Chrome (instance exited|failed to start).*")
        && closed.getCount() > 0) {
      sandboxed = false;
      answer = queue(settings);
    }
    JsonNode value = answer.body().path("value");
    if (!value.path("sessionId").asText().matches("[\\w-]+")) {
      // The rest of its message may quote addresses and keys.
      String error = value.path("error").asText();
      throw refused(
          "HTTP " + answer.status() + (error.matches("[a-z ]{1,40}") ? ": " + error : ""),
          adviceFor(answer.status()));
    }
    return value.path("sessionId").asText();
  }

  private String wish(Settings.Browser settings) {
    ObjectNode request = Json.object();
    ArrayNode flags =
        request
            .putObject("capabilities")
            .putObject("alwaysMatch")
            .put("browserName", "chrome")
            .putObject("goog:chromeOptions")
            .putArray("args");
    LaunchFlags.anywhere(settings).forEach(flags::add);
    flags
        .add("--disable-dev-shm-usage")
        .add("--disable-back-forward-cache")
        .add("--disable-component-update");
    if (!settings.launch().headed()) {
      flags.add("--headless").add("--hide-scrollbars");
    }
    if (!sandboxed) {
      flags.add("--no-sandbox");
    }
    return request.toString();
  }

  /** Returns whether the Grid took it. A lost node shows on the browser's own socket. */
  private boolean command(String method, String address) {
    try {
      return RemoteHttp.send(grid, method, address, "", COMMAND_LIMIT).status() < 500;
    } catch (IOException e) {
      LOG.debug("The Grid at {} gave {}", grid, RemoteHttp.describe(e));
      return false;
    }
  }

  private static CleanText adviceFor(int status) {
    return switch (status) {
      case 401, 403 -> CleanText.of("Check the Grid's credentials.");
      case 408, 429, 502, 503, 504 ->
          CleanText.of(
              "The Grid is full or down, or a proxy before it gave up waiting. Add nodes, or try"
                  + " again later.");
      case 500 -> CleanText.of("Check that the Grid has a node for chrome, and see its log.");
      default -> CleanText.of("Check the Grid's address.");
    };
  }

  private Fault refused(String found, CleanText advice) {
    return new Fault(
        ErrorCodes.BROWSER_MISSING, "a Chromium from the Grid at " + grid, found, advice);
  }
}
