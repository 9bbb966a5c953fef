package io.diwall.core.browser.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.diwall.core.browser.network.RequestJudge.Purpose;
import io.diwall.core.text.RawRequest;
import io.diwall.internal.Urls;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One connection from the browser to the {@link Relay}. */
final class RelayedConnection {
  private static final int HEAD_MILLIS = 10_000;

  /** The browser connects ahead of a request, which would then fail with that connection. */
  private static final int ADMISSION_MILLIS = 3_000;

  private static final String OK = "HTTP/1.1 200 OK\r\n\r\n";
  private static final String FORBIDDEN =
      "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

  private final Socket client;
  private final Traffic traffic;
  private final Dialer dialer;
  private final InputStream in;
  private final Head head;
  private final boolean tunnel;

  RelayedConnection(Socket client, Traffic traffic, Dialer dialer) throws IOException {
    this.client = client;
    this.traffic = traffic;
    this.dialer = dialer;
    client.setSoTimeout(HEAD_MILLIS);
    client.setTcpNoDelay(true);
    in = new BufferedInputStream(client.getInputStream());
    head = Head.read(in);
    tunnel = head.method().equals("CONNECT");
  }

  /** Opens a WebSocket if it is allowed. Whatever else comes here lies outside the allow-list. */
  void serveSocket() throws IOException {
    if (!tunnel) {
      traffic.blocked(head.target());
      write(client, FORBIDDEN);
      return;
    }
    // So far the tunnel leads nowhere. Its first byte tells a handshake from TLS.
    write(client, OK);
    in.mark(1);
    boolean plain = in.read() == 'G';
    in.reset();
    Head handshake = plain ? Head.read(in) : new Head("");
    String origin = originOf((plain ? "http://" : "https://") + head.target());
    boolean allowed = traffic.allowList().allows(origin);
    if (!allowed && !plain) {
      // A page as likely as a socket.
      traffic.blocked(origin);
      return;
    }
    String url = origin.replaceFirst("^http", "ws") + (plain ? handshake.target() : "");
    RequestJudge.Ruling ruling =
        traffic.judge(url, RawRequest.socket(url, handshake.headers()), Purpose.CALL);
    if (!ruling.passes().join() || !allowed) {
      write(client, plain ? FORBIDDEN : "");
      return;
    }
    try (Socket server = dialer.tunnel(origin, traffic.forProxy(head), any -> true)) {
      write(server, handshake.text());
      pipeTo(server);
      Head answer = plain ? Head.read(server.getInputStream()) : new Head("");
      ruling.answered(answer.status());
      write(client, answer.text());
      server.getInputStream().transferTo(client.getOutputStream());
    }
  }

  /** Passes on the HTTP traffic that the gate has let go. */
  void servePage() throws IOException {
    String origin = originOf((tunnel ? "https://" : "") + head.target());
    Predicate<InetAddress> allowed = address -> traffic.admissions.mayConnect(origin, address);
    try {
      if (tunnel) {
        serveTunnel(origin, allowed);
      } else {
        serveRequests(origin, allowed);
      }
    } catch (Dialer.Unreachable e) {
      traffic.unreachable(origin, String.valueOf(e.getMessage()));
    }
  }

  private void serveTunnel(String origin, Predicate<InetAddress> allowed) throws IOException {
    int patience = traffic.allowList().allows(origin) ? ADMISSION_MILLIS : 0;
    if (!traffic.admissions.hasOrigin(origin, patience)) {
      traffic.judge.stopped(new RawRequest("GET", origin + "/", Map.of(), List.of()));
      // A tunnel that is refused would show as the proxy's failure.
      write(client, OK);
      return;
    }
    try (Socket server = dialer.tunnel(origin, traffic.forProxy(head), allowed)) {
      write(client, OK);
      pipeTo(server);
      server.getInputStream().transferTo(client.getOutputStream());
    }
  }

  /** The browser keeps a connection to one origin, and sends a request after the last answer. */
  private void serveRequests(String origin, Predicate<InetAddress> allowed) throws IOException {
    if (!passes(head, origin)) {
      write(client, FORBIDDEN);
      return;
    }
    client.setSoTimeout(0);
    try (Socket server = dialer.forRequests(origin, allowed)) {
      Relay.spawn(() -> answerFrom(server));
      Head request = head;
      do {
        send(request, server);
        request = Head.read(in);
        // After a hang-up the browser tries again, on a connection of that request's own.
      } while (isAdmitted(request) && originOf(request.target()).equals(origin));
    }
  }

  private boolean isAdmitted(Head request) throws IOException {
    return traffic.admissions.hasRequest(
        request.method(),
        request.target(),
        traffic.isUnpaused(request.target()) ? ADMISSION_MILLIS : 0);
  }

  /** What the browser process fetches by itself is never paused, so it is judged here. */
  private boolean passes(Head request, String origin) throws IOException {
    String url = request.target();
    if (isAdmitted(request)) {
      return true;
    }
    if (!traffic.admissions.hasOrigin(origin, 0)) {
      // The browser's own services call too, so this is on record only if it holds a secret.
      traffic.judge.stopped(new RawRequest("GET", url, request.headers(), List.of()));
      return false;
    }
    var raw = new RawRequest(request.method(), url, request.headers(), List.of());
    if (request.bodyLength() > 0) {
      traffic.judge.stopped(raw);
      return false;
    }
    return traffic.judge.judge(raw, Purpose.RESOURCE).passes().join();
  }

  private void send(Head request, Socket server) throws IOException {
    long left = request.bodyLength();
    write(server, dialer.upstream() == null ? request.direct() : traffic.forProxy(request).text());
    byte[] buffer = new byte[(int) Math.min(left, 1 << 16)];
    while (left > 0) {
      int count = in.read(buffer, 0, (int) Math.min(left, buffer.length));
      if (count < 0) {
        throw new EOFException();
      }
      server.getOutputStream().write(buffer, 0, count);
      left -= count;
    }
  }

  private void answerFrom(Socket server) throws IOException {
    try {
      server.getInputStream().transferTo(client.getOutputStream());
    } finally {
      client.shutdownOutput();
    }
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

  private static String originOf(String url) throws IOException {
    return Urls.findOrigin(url).orElseThrow(() -> new IOException("no host"));
  }

  private static void write(Socket socket, String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }
}
