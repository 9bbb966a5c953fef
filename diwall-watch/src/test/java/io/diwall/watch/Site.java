package io.diwall.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** A loopback site whose pages a test replaces as it goes. */
final class Site implements AutoCloseable {
  record Reply(int status, String type, ByteBuffer body) {
    static Reply html(int status, String body) {
      return new Reply(
          status,
          "text/html; charset=utf-8",
          UTF_8.encode("<!doctype html><title>Site</title>" + body));
    }
  }

  private final Map<String, Supplier<Reply>> pages = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  Site() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          Reply reply =
              pages
                  .getOrDefault(
                      exchange.getRequestURI().getPath(), () -> Reply.html(404, "No page"))
                  .get();
          exchange.getResponseHeaders().set("Content-Type", reply.type());
          exchange.getResponseHeaders().set("Cache-Control", "no-store");
          exchange.sendResponseHeaders(reply.status(), 0);
          try (var out = exchange.getResponseBody()) {
            out.write(reply.body().array(), 0, reply.body().limit());
          }
        });
    server.start();
  }

  /** Returns the page's URL. */
  String serve(String path, Supplier<Reply> reply) {
    pages.put(path, reply);
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  String serve(String path, int status, String html) {
    return serve(path, () -> Reply.html(status, html));
  }

  String serve(String path, String html) {
    return serve(path, 200, html);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
