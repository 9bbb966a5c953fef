package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import io.diwall.ErrorCodes;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.support.Fault;
import io.diwall.core.wire.Json;
import io.diwall.internal.Urls;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Asks an HTTP endpoint of the DevTools Protocol for its WebSocket. Playwright could, but it would
 * connect wherever the answer points, encrypted or not.
 */
final class CdpDiscovery {
  private static final int TIMEOUT_MILLIS = 15_000;
  private static final int MAX_REPLY = 65_536;

  private static final Pattern USER_INFO = Pattern.compile("(?<=^\\w{2,5}://)([^/?#]*)@");

  private CdpDiscovery() {}

  /** The endpoint's user and password go on to the socket, unless that is on another host. */
  static Browser connect(BrowserType chromium, RemoteBrowser remote) {
    RemoteBrowser socket = remote.endpoint().startsWith("ws") ? remote : socketOf(remote);
    boolean sameHost = socket.toString().replaceFirst("^ws", "http").equals(remote.toString());
    var options = new BrowserType.ConnectOverCDPOptions().setTimeout(30_000);
    authorization(socket)
        .or(() -> authorization(remote).filter(unused -> sameHost))
        .ifPresent(value -> options.setHeaders(Map.of("Authorization", value)));
    return chromium.connectOverCDP(withoutUser(socket), options);
  }

  static RemoteBrowser socketOf(RemoteBrowser remote) {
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

  private static Optional<String> authorization(RemoteBrowser remote) {
    return USER_INFO
        .matcher(remote.endpoint())
        .results()
        .findFirst()
        .map(
            user ->
                "Basic "
                    + Base64.getEncoder()
                        .encodeToString(Urls.decode(user.group(1)).getBytes(UTF_8)));
  }

  private static String withoutUser(RemoteBrowser remote) {
    return USER_INFO.matcher(remote.endpoint()).replaceFirst("");
  }

  private static String ask(RemoteBrowser remote) {
    String url = withoutUser(remote).replaceFirst("/?(\\?.*)?$", "/json/version$1");
    try {
      var connection = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      connection.setRequestProperty("Connection", "close");
      authorization(remote)
          .ifPresent(value -> connection.setRequestProperty("Authorization", value));
      if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
        throw unusable(remote, "HTTP " + connection.getResponseCode());
      }
      try (InputStream in = connection.getInputStream()) {
        return Json.MAPPER.readTree(in.readNBytes(MAX_REPLY)).path("webSocketDebuggerUrl").asText();
      }
    } catch (IOException | IllegalArgumentException e) {
      // Its message may quote the endpoint's access key.
      throw unusable(remote, "no usable answer (" + e.getClass().getSimpleName() + ")");
    }
  }

  private static Fault unusable(RemoteBrowser remote, String found) {
    return new Fault(
        ErrorCodes.BROWSER_MISSING, "a browser at " + remote, found, "Check the endpoint.");
  }
}
