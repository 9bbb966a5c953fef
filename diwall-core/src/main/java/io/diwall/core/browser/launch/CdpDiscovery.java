package io.diwall.core.browser.launch;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import io.diwall.ErrorCodes;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.support.Fault;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Map;

/**
 * Asks an HTTP endpoint of the DevTools Protocol for its WebSocket. Playwright could, but it would
 * connect wherever the answer points, encrypted or not.
 */
public final class CdpDiscovery {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  private CdpDiscovery() {}

  /** The endpoint's user and password go on to the socket, unless that is on another host. */
  static Browser connect(BrowserType chromium, RemoteBrowser remote) {
    RemoteBrowser socket = remote.endpoint().startsWith("ws") ? remote : socketOf(remote);
    boolean sameHost = socket.toString().replaceFirst("^ws", "http").equals(remote.toString());
    var options = new BrowserType.ConnectOverCDPOptions().setTimeout(30_000);
    RemoteHttp.authorization(socket)
        .or(() -> RemoteHttp.authorization(remote).filter(unused -> sameHost))
        .ifPresent(value -> options.setHeaders(Map.of("Authorization", value)));
    return chromium.connectOverCDP(RemoteHttp.withoutUser(socket), options);
  }

  public static RemoteBrowser socketOf(RemoteBrowser remote) {
    String socket = ask(remote);
    if (!socket.startsWith("ws")) {
      throw unusable(remote, "an answer that names no WebSocket");
    }
    try {
      return RemoteBrowser.cdp(socket);
    } catch (IllegalArgumentException e) {
      throw unusable(remote, "an address that is refused. " + e.getMessage());
    }
  }

  private static String ask(RemoteBrowser remote) {
    try {
      RemoteHttp.Answer answer = RemoteHttp.send(remote, "GET", "/json/version", "", TIMEOUT);
      if (answer.status() != HttpURLConnection.HTTP_OK) {
        throw unusable(remote, "HTTP " + answer.status());
      }
      return answer.body().path("webSocketDebuggerUrl").asText();
    } catch (IOException e) {
      throw unusable(remote, RemoteHttp.describe(e));
    }
  }

  private static Fault unusable(RemoteBrowser remote, String found) {
    return new Fault(
        ErrorCodes.BROWSER_MISSING, "a browser at " + remote, found, "Check the endpoint.");
  }
}
