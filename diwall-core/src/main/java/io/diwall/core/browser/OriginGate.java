package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.diwall.internal.Urls;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The proxy behind the allow-list. Allowed origins go round it; all else arrives here, whether it
 * is a redirect, a worker's request or a WebSocket, and is refused and noted. Request interception
 * would miss those. When the user has a proxy too, allowed requests come here and are passed on to
 * it.
 */
final class OriginGate implements AutoCloseable {
  private static final int MAX_HEAD = 65_536;

  private final AllowList allowList;
  private final @Nullable URI upstream;
  private final Consumer<String> onBlocked;
  private final ServerSocket server;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();

  OriginGate(AllowList allowList, @Nullable String upstream, Consumer<String> onBlocked)
      throws IOException {
    this.allowList = allowList;
    this.upstream = upstream == null ? null : URI.create(upstream);
    this.onBlocked = onBlocked;
    this.server = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    spawn(this::accept);
  }

  String address() {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void spawn(Work work) {
    var thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Either side may hang up at any time.
              }
            },
            "diwall-gate");
    thread.setDaemon(true);
    thread.start();
  }

  private void accept() throws IOException {
    while (!server.isClosed()) {
      Socket client = server.accept();
      open.add(client);
      spawn(
          () -> {
            try (client) {
              serve(client);
            } finally {
              open.remove(client);
            }
          });
    }
  }

  private void serve(Socket client) throws IOException {
    client.setSoTimeout(10_000);
    var in = new BufferedInputStream(client.getInputStream());
    String head = readHead(in);
    String[] request = head.split(" ", 3);
    if (request.length < 3) {
      return;
    }
    boolean tunnel = request[0].equals("CONNECT");
    String url = tunnel ? "https://" + request[1] : request[1];
    // A tunnel carries either TLS or a plain WebSocket.
    if (upstream != null
        && (allowList.allows(url) || (tunnel && allowList.allows("http://" + request[1])))) {
      client.setSoTimeout(0);
      // One request a connection, or the next could name another origin unchecked.
      forward(
          client,
          in,
          upstream,
          tunnel
              ? head
              : head.replaceAll("(?im)^(proxy-)?connection:.*\r\n", "")
                  .replaceFirst("\r\n", "\r\nConnection: close\r\n"),
          tunnel);
    } else if (tunnel) {
      Urls.findOrigin(schemeInside(client, in) + request[1]).ifPresent(onBlocked);
    } else {
      Urls.findOrigin(url).ifPresent(onBlocked);
      client
          .getOutputStream()
          .write(
              "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
                  .getBytes(ISO_8859_1));
    }
  }

  /**
   * Opens a tunnel to nowhere, whose first byte tells which origin the user would have to allow.
   */
  private static String schemeInside(Socket client, InputStream in) {
    try {
      client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(ISO_8859_1));
      return in.read() == 'G' ? "http://" : "https://";
    } catch (IOException hungUp) {
      return "https://";
    }
  }

  private static void forward(Socket client, InputStream in, URI proxy, String head, boolean tunnel)
      throws IOException {
    try (var out = new Socket()) {
      out.connect(
          new InetSocketAddress(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort()),
          10_000);
      out.getOutputStream().write(head.getBytes(ISO_8859_1));
      spawn(
          () -> {
            try (out) {
              in.transferTo(out.getOutputStream());
            }
          });
      var reply = new BufferedInputStream(out.getInputStream());
      if (!tunnel) {
        client
            .getOutputStream()
            .write(
                readHead(reply)
                    .replaceAll("(?im)^(proxy-)?connection:.*\r\n", "")
                    .replaceFirst("\r\n", "\r\nConnection: close\r\n")
                    .getBytes(ISO_8859_1));
      }
      reply.transferTo(client.getOutputStream());
    }
  }

  private static String readHead(InputStream in) throws IOException {
    var head = new StringBuilder();
    while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
      int next = in.read();
      if (next < 0 || head.length() > MAX_HEAD) {
        throw new IOException("no complete header");
      }
      head.append((char) next);
    }
    return head.toString();
  }

  @Override
  public void close() {
    try {
      server.close();
      for (Socket socket : open) {
        socket.close();
      }
    } catch (IOException e) {
      // Nothing is left to release.
    }
  }
}
