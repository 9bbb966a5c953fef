package io.diwall.core.browser;

import io.diwall.ErrorCodes;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.support.Fault;
import io.diwall.core.wire.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;

/**
 * Asks an HTTP endpoint of the DevTools Protocol for its WebSocket. Playwright could, but it would
 * connect wherever the answer points, encrypted or not.
 */
final class CdpDiscovery {
  private static final int TIMEOUT_MILLIS = 15_000;
  private static final int MAX_REPLY = 65_536;

  private CdpDiscovery() {}

  static String socketOf(RemoteBrowser remote) {
    if (remote.endpoint().startsWith("ws")) {
      return remote.endpoint();
    }
    String socket = ask(remote);
    if (!socket.startsWith("ws")) {
      throw unusable(remote, "an answer that names no WebSocket");
    }
    try {
      return RemoteBrowser.cdp(socket).endpoint();
    } catch (IllegalArgumentException e) {
      throw unusable(remote, "an address that is refused. " + e.getMessage());
    }
  }

  private static String ask(RemoteBrowser remote) {
    String url = remote.endpoint().replaceFirst("/?(\\?.*)?$", "/json/version$1");
    try {
      var connection = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      connection.setRequestProperty("Connection", "close");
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
