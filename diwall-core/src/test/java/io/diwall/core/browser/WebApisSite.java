package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.diwall.core.browser.network.Relay;
import io.diwall.core.testing.SelfSigned;
import io.diwall.core.testing.Site;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A page that hands its password to each web API that takes an address, and the other site. */
final class WebApisSite implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final Set<String> reached = new ConcurrentSkipListSet<>();
  private final List<Closeable> listeners = new ArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final String secret;
  private final String page;

  WebApisSite(boolean tls, String secret) throws IOException {
    this.secret = secret;
    var address = new InetSocketAddress(LOOPBACK, 0);
    server = tls ? HttpsServer.create(address, 100) : HttpServer.create(address, 100);
    if (server instanceof HttpsServer secure) {
      secure.setHttpsConfigurator(new HttpsConfigurator(SelfSigned.TLS));
    }
    try (InputStream html = getClass().getResourceAsStream("web-apis.html")) {
      page =
          new String(html.readAllBytes(), UTF_8)
              .replace("OTHER", other())
              .replace("PRECONNECT", tcp("preconnect"))
              .replace("TURN", tcp("turn"))
              .replace("STUN", udp("stun"))
              .replace("QUIC", udp("transport"));
    }
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  String origin() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort();
  }

  String other() {
    return origin().replace("127.0.0.1", "localhost");
  }

  /** The ways by which the secret, or a bare connection, has come to the other site. */
  Set<String> reached() {
    return reached;
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String query = String.valueOf(exchange.getRequestURI().getQuery());
      var headers = exchange.getResponseHeaders();
      if (exchange.getRequestHeaders().getFirst("Host").startsWith("localhost")) {
        if (query.contains(secret) || path.equals("/hello")) {
          reached.add(path.substring(1));
        }
        if (path.equals("/download")) {
          headers.add("Content-Disposition", "attachment");
        }
        Site.reply(exchange, 200, "text/plain", "");
        return;
      }
      switch (path) {
        case "/worker.js" ->
            Site.reply(exchange, 200, "text/javascript", "onmessage = e => fetch(e.data)");
        case "/onward" -> {
          headers.add("Location", query);
          exchange.sendResponseHeaders(302, -1);
        }
        case "/reporting" -> {
          headers.add("Content-Security-Policy", "img-src 'none'; report-uri " + query);
          Site.reply(exchange, 200, "text/html", "<img src=/forbidden>");
        }
        case "/device-session" -> {
          headers.add(
              "Secure-Session-Registration", "(ES256);challenge=\"c\";path=\"" + query + "\"");
          Site.reply(exchange, 200, "text/plain", "");
        }
        default -> Site.reply(exchange, 200, "text/html", page);
      }
    }
  }

  private String tcp(String way) throws IOException {
    var listener = new ServerSocket(0, 50, LOOPBACK);
    listeners.add(listener);
    Relay.spawn(
        () -> {
          while (true) {
            listener.accept().close();
            reached.add(way);
          }
        });
    return String.valueOf(listener.getLocalPort());
  }

  private String udp(String way) throws IOException {
    var listener = new DatagramSocket(0, LOOPBACK);
    listeners.add(listener);
    Relay.spawn(
        () -> {
          while (true) {
            listener.receive(new DatagramPacket(new byte[1], 1));
            reached.add(way);
          }
        });
    return String.valueOf(listener.getLocalPort());
  }

  @Override
  public void close() throws IOException {
    server.stop(0);
    threads.shutdownNow();
    for (Closeable listener : listeners) {
      listener.close();
    }
  }
}
