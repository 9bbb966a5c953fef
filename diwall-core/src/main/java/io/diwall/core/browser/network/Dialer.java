package io.diwall.core.browser.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.diwall.internal.Urls;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the relay's connections.
 *
 * @param upstream the user's {@code http://} proxy
 */
record Dialer(@Nullable URI upstream) {
  private static final int CONNECT_MILLIS = 10_000;
  private static final int TUNNEL_MILLIS = 30_000;

  /** Its message is the error that Chromium would have given, had it connected by itself. */
  static final class Unreachable extends IOException {
    private static final long serialVersionUID = 1;

    Unreachable(String error) {
      super("net::ERR_" + error);
    }
  }

  /** A connection for plain HTTP requests: to the server, or to the user's proxy. */
  Socket forRequests(String origin, Predicate<InetAddress> allowed) throws Unreachable {
    if (upstream == null) {
      String host = Urls.host(origin);
      // Chromium takes every name under localhost for loopback, whatever the system says.
      return connect(host.endsWith(".localhost") ? "localhost" : host, Urls.port(origin), allowed);
    }
    try {
      return connect(
          upstream.getHost(), upstream.getPort() < 0 ? 80 : upstream.getPort(), any -> true);
    } catch (Unreachable e) {
      throw new Unreachable("PROXY_CONNECTION_FAILED");
    }
  }

  /** A connection that ends at the server, as the browser's {@code CONNECT} asks. */
  Socket tunnel(String origin, Head connect, Predicate<InetAddress> allowed) throws IOException {
    Socket socket = forRequests(origin, allowed);
    if (upstream == null) {
      return socket;
    }
    try {
      socket.getOutputStream().write(connect.text().getBytes(ISO_8859_1));
      socket.setSoTimeout(TUNNEL_MILLIS);
      int status = Head.read(socket.getInputStream()).status();
      if (status != 200) {
        throw new Unreachable(status == 407 ? "PROXY_AUTH_REQUESTED" : "TUNNEL_CONNECTION_FAILED");
      }
      socket.setSoTimeout(0);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  private static Socket connect(String host, int port, Predicate<InetAddress> allowed)
      throws Unreachable {
    String error = "BLOCKED_BY_LOCAL_NETWORK_ACCESS_CHECKS";
    try {
      for (InetAddress address : InetAddress.getAllByName(host)) {
        if (allowed.test(address)) {
          try {
            return connect(new InetSocketAddress(address, port));
          } catch (SocketTimeoutException e) {
            error = "CONNECTION_TIMED_OUT";
          } catch (IOException e) {
            // A server that refuses says more than an IPv6 address with no route after it.
            error =
                e instanceof ConnectException || error.equals("CONNECTION_REFUSED")
                    ? "CONNECTION_REFUSED"
                    : "ADDRESS_UNREACHABLE";
          }
        }
      }
    } catch (UnknownHostException e) {
      error = "NAME_NOT_RESOLVED";
    }
    throw new Unreachable(error);
  }

  private static Socket connect(InetSocketAddress address) throws IOException {
    var socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      socket.connect(address, CONNECT_MILLIS);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }
}
