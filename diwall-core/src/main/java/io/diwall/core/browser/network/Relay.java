package io.diwall.core.browser.network;

import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A local browser's proxy, for what pausing requests cannot hold. It serves the browser's current
 * context, and nothing between two.
 *
 * <p>One port gets the WebSockets, and the other the HTTP traffic, which a tunnel over TLS could
 * not be told from if both came to the same port. With nothing to guard, a context uses the first
 * alone, for WebSockets and all that lies outside the allow-list.
 */
public final class Relay implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 1_000;

  private final Dialer dialer;
  private final ServerSocket sockets;
  private final ServerSocket pages;
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Traffic traffic;

  public interface Work {
    void run() throws IOException;
  }

  private interface Service {
    void serve(RelayedConnection connection) throws IOException;
  }

  /** {@code userProxy} is used if it is an {@code http://} one. */
  public Relay(@Nullable String userProxy) {
    dialer =
        new Dialer(
            userProxy != null && userProxy.startsWith("http://") ? URI.create(userProxy) : null);
    sockets = listen(RelayedConnection::serveSocket);
    pages = listen(RelayedConnection::servePage);
  }

  String socketAddress() {
    return addressOf(sockets);
  }

  /** Chromium's rules for using both ports. It gives WebSockets to the one listed as "socks". */
  public String bothPorts() {
    return "http=%1$s;https=%1$s;socks=%2$s".formatted(addressOf(pages), socketAddress());
  }

  /** Ends the connections of the context before, and serves this one, or none. */
  public void serve(@Nullable Traffic next) {
    traffic = next;
    open.forEach(Relay::closeQuietly);
  }

  @Override
  public void close() {
    closeQuietly(sockets);
    closeQuietly(pages);
    serve(null);
  }

  public static void spawn(Work work) {
    var thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // Either side may hang up at any time.
              }
            },
            "diwall-relay");
    thread.setDaemon(true);
    thread.start();
  }

  private ServerSocket listen(Service service) {
    try {
      var server =
          new ServerSocket(0, MAX_CONNECTIONS, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
      spawn(() -> accept(server, service));
      return server;
    } catch (IOException e) {
      throw new Fault(
          ErrorCodes.INTERNAL,
          "a loopback port for the request gate",
          String.valueOf(e.getMessage()),
          "");
    }
  }

  private void accept(ServerSocket server, Service service) throws IOException {
    while (!server.isClosed()) {
      Socket client = server.accept();
      open.add(client);
      spawn(
          () -> {
            try (client) {
              Traffic current = traffic;
              if (current != null && open.size() <= MAX_CONNECTIONS) {
                service.serve(new RelayedConnection(client, current, dialer));
              }
            } finally {
              open.remove(client);
            }
          });
    }
  }

  private static String addressOf(ServerSocket server) {
    return "http://127.0.0.1:" + server.getLocalPort();
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      // Nothing is left to release.
    }
  }
}
