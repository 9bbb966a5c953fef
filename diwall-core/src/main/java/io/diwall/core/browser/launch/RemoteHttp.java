package io.diwall.core.browser.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.support.Json;
import io.diwall.internal.Urls;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Asks a remote browser's endpoint over HTTP, with no proxy and no redirect to carry its key off.
 */
final class RemoteHttp {
  private static final int CONNECT_MILLIS = 15_000;
  private static final int MAX_REPLY = 65_536;
  private static final Pattern USER_INFO = Pattern.compile("(?<=^\\w{2,5}://)([^/?#]*)@");

  /** The body is a missing node if an error came without JSON. */
  record Answer(int status, JsonNode body) {}

  private RemoteHttp() {}

  static Answer send(RemoteBrowser remote, String method, String path, String json, Duration limit)
      throws IOException {
    HttpURLConnection connection;
    try {
      connection =
          (HttpURLConnection)
              URI.create(below(withoutUser(remote), path)).toURL().openConnection(Proxy.NO_PROXY);
    } catch (IllegalArgumentException e) {
      throw new MalformedURLException();
    }
    connection.setRequestMethod(method);
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout((int) Math.min(CONNECT_MILLIS, limit.toMillis()));
    connection.setReadTimeout((int) limit.toMillis());
    connection.setRequestProperty("Connection", "close");
    authorization(remote).ifPresent(value -> connection.setRequestProperty("Authorization", value));
    if (!json.isEmpty()) {
      connection.setRequestProperty("Content-Type", "application/json; charset=utf-8");
      connection.setDoOutput(true);
      // Streamed, it is never sent a second time by itself.
      connection.setFixedLengthStreamingMode(json.getBytes(UTF_8).length);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(json.getBytes(UTF_8));
      }
    }
    int status = connection.getResponseCode();
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      boolean readable =
          in != null
              && (status == 200 || String.valueOf(connection.getContentType()).contains("json"));
      return new Answer(
          status,
          readable
              ? Json.MAPPER.readTree(requireNonNull(in).readNBytes(MAX_REPLY))
              : Json.MAPPER.missingNode());
    }
  }

  /** An address below an endpoint, which keeps its query. */
  static String below(String endpoint, String path) {
    return endpoint.replaceFirst("/?(\\?.*)?$", path + "$1");
  }

  /** An exception's message may quote the endpoint's access key. */
  static String describe(Throwable e) {
    return "no usable answer (" + e.getClass().getSimpleName() + ")";
  }

  static Optional<String> authorization(RemoteBrowser remote) {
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

  static String withoutUser(RemoteBrowser remote) {
    return USER_INFO.matcher(remote.endpoint()).replaceFirst("");
  }
}
