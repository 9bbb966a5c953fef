package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A web site on loopback. It answers as two origins: {@link #origin} and {@link #stranger}. */
public final class Site implements AutoCloseable {
  /** Draws what must stay hidden in magenta, reports what is typed, and shows a green landmark. */
  private static final String HEAD =
      """
      <!doctype html><meta charset="utf-8"><title>Shop</title>
      <style>body,input,textarea,select,button{font:bold 18px monospace}.ink{color:#f0f;fill:#f0f}</style>
      <script>addEventListener('input', e => navigator.sendBeacon('/typed', e.composedPath()[0].value ?? ''), true)</script>
      """;

  public static final String LANDMARK =
      "<p>Order 4821</p><div style='width:200px;height:30px;background:#0a0'></div>";

  /** A request as it arrived. */
  public record Request(String host, String uri, String body, Map<String, List<String>> headers) {}

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final CountDownLatch closed = new CountDownLatch(1);

  public Site() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(
                new Request(
                    exchange.getRequestHeaders().getFirst("Host"),
                    exchange.getRequestURI().toString(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                    exchange.getRequestHeaders()));
            routes
                .getOrDefault(
                    exchange.getRequestURI().getPath(), other -> other.sendResponseHeaders(204, -1))
                .handle(exchange);
          }
        });
    server.start();
  }

  public String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Another site to the browser, which full Chromium gives a process of its own. */
  public String stranger() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  /** Serves the home page and returns its URL. */
  public String home(String html) {
    return page("/", LANDMARK + html);
  }

  /** Serves a page, in which {@code STRANGER} and {@code OWNER} stand for the two origins. */
  public String page(String path, String html) {
    return route(
        path,
        exchange ->
            reply(
                exchange,
                200,
                "text/html; charset=utf-8",
                HEAD + html.replace("STRANGER", stranger()).replace("OWNER", origin())));
  }

  public String redirect(String path, String location) {
    return route(
        path,
        exchange -> {
          exchange.getResponseHeaders().add("Location", location);
          exchange.sendResponseHeaders(302, -1);
        });
  }

  public String route(String path, HttpHandler handler) {
    routes.put(path, handler);
    return origin() + path;
  }

  public static void reply(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", type);
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  /** For handlers: keeps the connection open until the site closes. */
  public void stall() {
    try {
      closed.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public List<Request> requests() {
    return requests;
  }

  public List<Request> requestsTo(String path) {
    return requests.stream()
        .filter(request -> URI.create(request.uri()).getPath().equals(path))
        .toList();
  }

  /** What was typed into the pages of one origin. */
  public List<String> typedAt(String origin) {
    return requestsTo("/typed").stream()
        .filter(request -> origin.endsWith("//" + request.host()))
        .map(Request::body)
        .toList();
  }

  @Override
  public void close() {
    closed.countDown();
    server.stop(0);
    threads.shutdownNow();
  }
}
