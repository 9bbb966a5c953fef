package io.diwall.core.browser.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.diwall.core.support.Deadline;
import io.diwall.core.text.RawRequest;
import io.diwall.internal.Urls;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One connection from the browser to the {@link Relay}. */
final class RelayedConnection {
  /** A browser's longest address, and its headers. */
  private static final int MAX_HEAD = 3 << 20;

  private static final int PATIENCE_MILLIS = 10_000;
  private static final Pattern STATUS = Pattern.compile("HTTP/\\S+ (\\d{3})");
  private static final String FORBIDDEN =
      "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

  private final Socket client;
  private final Traffic traffic;
  private final @Nullable URI upstream;
  private final InputStream in;
  private final String head;
  private final String target;
  private final boolean tunnel;

  RelayedConnection(Socket client, Traffic traffic, @Nullable URI upstream) throws IOException {
    this.client = client;
    this.traffic = traffic;
    this.upstream = upstream;
    client.setSoTimeout(PATIENCE_MILLIS);
    client.setTcpNoDelay(true);
    in = new BufferedInputStream(client.getInputStream());
    head = readHead(in);
    target = targetOf(head);
    tunnel = head.startsWith("CONNECT ");
  }

  /** Opens a WebSocket if it is allowed. Whatever else comes here lies outside the allow-list. */
  void serveSocket() throws IOException {
    if (!tunnel) {
      traffic.blocked(target);
      write(client, FORBIDDEN);
      return;
    }
    // So far the tunnel leads nowhere. Its first byte tells a handshake from TLS.
    write(client, "HTTP/1.1 200 OK\r\n\r\n");
    in.mark(1);
    boolean plain = in.read() == 'G';
    in.reset();
    String handshake = plain ? readHead(in) : "";
    String origin =
        Urls.findOrigin((plain ? "http://" : "https://") + target)
            .orElseThrow(() -> new IOException("no host"));
    boolean allowed = traffic.allowList().allows(origin);
    if (!allowed && !plain) {
      // A page as likely as a socket.
      traffic.blocked(origin);
      return;
    }
    String url = origin.replaceFirst("^http", "ws") + (plain ? targetOf(handshake) : "");
    RequestJudge.Ruling ruling =
        traffic.judge(url, RawRequest.socket(url, headersOf(handshake)), RequestJudge.Purpose.CALL);
    if (!ruling.passes().join() || !allowed) {
      write(client, plain ? FORBIDDEN : "");
      return;
    }
    try (Socket server = dial(origin)) {
      write(server, handshake);
      pipeTo(server);
      String answer = plain ? readHead(server.getInputStream()) : "";
      ruling.answered(statusOf(answer));
      write(client, answer);
      server.getInputStream().transferTo(client.getOutputStream());
    }
  }

  /** Hands HTTP traffic on to the user's proxy, if the gate has let a request go to its origin. */
  void servePage() throws IOException {
    String url = tunnel ? "https://" + target : target;
    // The browser connects ahead of a request, which would then fail with that connection.
    Deadline patience = Deadline.inMillis(traffic.allowList().allows(url) ? PATIENCE_MILLIS : 0);
    while (!traffic.hasAdmitted(url) && !patience.passed() && !client.isClosed()) {
      LockSupport.parkNanos(5_000_000);
    }
    if (!traffic.hasAdmitted(url)) {
      // A tunnel that is refused would show as the proxy's failure.
      write(client, tunnel ? "HTTP/1.1 200 OK\r\n\r\n" : FORBIDDEN);
      return;
    }
    try (Socket proxy = connectUpstream()) {
      write(proxy, tunnel ? head : closing(head));
      pipeTo(proxy);
      var reply = new BufferedInputStream(proxy.getInputStream());
      write(client, tunnel ? "" : closing(readHead(reply)));
      reply.transferTo(client.getOutputStream());
    }
  }

  /** One request a connection, or the next could name another origin unchecked. */
  private static String closing(String head) {
    return head.replaceAll("(?im)^(proxy-)?connection:.*\r\n", "")
        .replaceFirst("\r\n", "\r\nConnection: close\r\n");
  }

  private void pipeTo(Socket server) throws IOException {
    client.setSoTimeout(0);
    Relay.spawn(
        () -> {
          try (server) {
            in.transferTo(server.getOutputStream());
          }
        });
  }

  private Socket dial(String origin) throws IOException {
    if (upstream == null) {
      String host = Urls.host(origin);
      // Chromium takes every name under localhost for loopback, whatever the system says.
      return connect(host.endsWith(".localhost") ? "localhost" : host, Urls.port(origin));
    }
    Socket proxy = connectUpstream();
    try {
      write(proxy, head);
      proxy.setSoTimeout(3 * PATIENCE_MILLIS);
      if (statusOf(readHead(proxy.getInputStream())) != 200) {
        throw new IOException("the proxy refused");
      }
      proxy.setSoTimeout(0);
      return proxy;
    } catch (IOException e) {
      proxy.close();
      throw e;
    }
  }

  private Socket connectUpstream() throws IOException {
    URI proxy = Objects.requireNonNull(upstream);
    return connect(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort());
  }

  private static Socket connect(String host, int port) throws IOException {
    var failure = new IOException("no address");
    for (InetAddress address : InetAddress.getAllByName(host)) {
      var socket = new Socket(Proxy.NO_PROXY);
      try {
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(address, port), PATIENCE_MILLIS);
        return socket;
      } catch (IOException e) {
        socket.close();
        failure = e;
      }
    }
    throw failure;
  }

  private static String readHead(InputStream from) throws IOException {
    var text = new StringBuilder();
    while (text.indexOf("\r\n\r\n", Math.max(0, text.length() - 4)) < 0) {
      int next = from.read();
      if (next < 0 || text.length() > MAX_HEAD) {
        throw new IOException("no complete header");
      }
      text.append((char) next);
    }
    return text.toString();
  }

  private static String targetOf(String request) throws IOException {
    String[] words = request.split(" ", 3);
    if (words.length < 3) {
      throw new IOException("no request");
    }
    return words[1];
  }

  private static int statusOf(String answer) {
    Matcher status = STATUS.matcher(answer);
    return status.lookingAt() ? Integer.parseInt(status.group(1)) : 0;
  }

  private static Map<String, String> headersOf(String request) {
    return request
        .lines()
        .skip(1)
        .map(line -> line.split(": ?", 2))
        .filter(pair -> pair.length == 2)
        .collect(
            Collectors.toMap(
                pair -> pair[0].toLowerCase(Locale.ROOT),
                pair -> pair[1],
                (first, second) -> first + ", " + second));
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }
}
