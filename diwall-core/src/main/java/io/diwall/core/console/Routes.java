package io.diwall.core.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.diwall.DiwallException;
import io.diwall.core.io.TextFiles;
import io.diwall.core.support.ConsoleAddress;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;

/** Answers the console's requests. Without a key there is only the page itself, which is empty. */
final class Routes implements HttpHandler {
  private static final int MAX_BODY = 1 << 20;
  private static final int MAX_STREAMS = 16;
  private static final String INERT = "sandbox; default-src 'none'; frame-ancestors 'none'";
  private static final String PAGE =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'";
  private static final Map<String, String> FILES =
      Map.of(
          "", "text/html",
          "console.css", "text/css",
          "console.js", "text/javascript",
          "connection.js", "text/javascript",
          "dom.js", "text/javascript",
          "cards.js", "text/javascript",
          "remote.js", "text/javascript");

  private final Entrance entrance;
  private final Board board;
  private final Deque<Thread> streams = new ArrayDeque<>();

  Routes(Entrance entrance, Board board) {
    this.entrance = entrance;
    this.board = board;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Security-Policy", INERT);
      headers.set("X-Frame-Options", "DENY");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("Cross-Origin-Opener-Policy", "same-origin");
      headers.set("Referrer-Policy", "same-origin");
      headers.set("Cache-Control", "no-store");
      try {
        route(exchange);
      } catch (JsonProcessingException | IllegalArgumentException e) {
        reply(exchange, 400, "The console does not understand that request.");
      } catch (DiwallException e) {
        reply(exchange, 500, e.getMessage());
      } catch (Fault e) {
        reply(exchange, 500, e.found());
      } catch (IllegalStateException e) {
        reply(exchange, 500, "That cannot be done any more. The vault may have been closed.");
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void route(HttpExchange exchange) throws IOException, InterruptedException {
    // As it was written: no other spelling of the path may get past the agent's browser and in
    // here.
    String target = exchange.getRequestURI().toString();
    if (!entrance.isOwn(exchange.getRequestHeaders()) || !target.startsWith(ConsoleAddress.PATH)) {
      reply(exchange, 403, "Refused.");
      return;
    }
    String path = target.substring(ConsoleAddress.PATH.length());
    boolean post = exchange.getRequestMethod().equals("POST");
    Optional<Integer> viewer = entrance.viewer(exchange.getRequestHeaders());
    if (!post && FILES.containsKey(path)) {
      exchange.getResponseHeaders().set("Content-Security-Policy", PAGE);
      String file = path.isEmpty() ? "index.html" : path;
      reply(
          exchange,
          200,
          FILES.get(path),
          TextFiles.resource(Routes.class.getResourceAsStream(file)));
    } else if (!post && path.startsWith("report/")) {
      report(exchange, path.substring("report/".length()));
    } else if (post && path.equals("enter")) {
      Optional<String> key = entrance.enter(bodyOf(exchange).path("token").asText());
      reply(exchange, key.isPresent() ? 200 : 401, key.orElse("This link has been used."));
    } else if (viewer.isEmpty()) {
      reply(exchange, 401, "Open the link that diwall console prints.");
    } else if (post) {
      command(exchange, path, viewer.get());
    } else if (path.startsWith("events/")) {
      stream(exchange, new EventStream(board, path.substring("events/".length()), viewer.get()));
    } else {
      reply(exchange, 404, "There is no such page.");
    }
  }

  private void command(HttpExchange exchange, String name, int viewer) throws IOException {
    JsonNode body = bodyOf(exchange);
    WatchedSession session =
        board.find(each -> each.hasId(body.path("session").asText())).orElse(null);
    if (session != null && name.equals("capture")) {
      reply(exchange, 200, session.questions.capture(body.path("id").asText()).dataUrl());
    } else if (session != null && Commands.run(name, body, session, viewer)) {
      exchange.sendResponseHeaders(204, -1);
    } else {
      reply(exchange, 409, "That came too late, so nothing was done.");
    }
  }

  /** A link cannot carry a header, so a report has a key of its own, which opens nothing else. */
  private void report(HttpExchange exchange, String key) throws IOException {
    Optional<Path> file =
        board
            .find(session -> session.reportFor(key).isPresent())
            .flatMap(session -> session.reportFor(key))
            .filter(Files::isRegularFile);
    if (file.isEmpty()) {
      reply(exchange, 404, "There is no such report.");
      return;
    }
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Security-Policy", INERT + "; style-src 'unsafe-inline'; img-src data:");
    // A browser shows no sandboxed page that has this one.
    headers.remove("Cross-Origin-Opener-Policy");
    headers.set("Content-Type", "text/html; charset=utf-8");
    exchange.sendResponseHeaders(200, 0);
    ServedReport.send(file.get(), exchange.getResponseBody());
  }

  /** The oldest stream makes room, since one that is stuck never ends by itself. */
  private void stream(HttpExchange exchange, EventStream events)
      throws IOException, InterruptedException {
    synchronized (streams) {
      streams.add(Thread.currentThread());
      if (streams.size() > MAX_STREAMS) {
        streams.remove().interrupt();
      }
    }
    try {
      exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
      exchange.sendResponseHeaders(200, 0);
      events.serve(exchange.getResponseBody());
      // A browser drops the last events of a stream that is cut off.
      exchange.close();
    } finally {
      synchronized (streams) {
        streams.remove(Thread.currentThread());
        streams.notifyAll();
      }
    }
  }

  /** Gives viewers a moment to hear that the console has closed. */
  void awaitStreams() throws InterruptedException {
    synchronized (streams) {
      for (int waits = 0; waits < MAX_STREAMS && !streams.isEmpty(); waits++) {
        streams.wait(20);
      }
    }
  }

  private static JsonNode bodyOf(HttpExchange exchange) throws IOException {
    return Json.MAPPER.readTree(exchange.getRequestBody().readNBytes(MAX_BODY));
  }

  private static void reply(HttpExchange exchange, int status, String text) throws IOException {
    reply(exchange, status, "text/plain", text);
  }

  private static void reply(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    boolean empty = bytes.length == 0 || exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(status, empty ? -1 : bytes.length);
    if (!empty) {
      exchange.getResponseBody().write(bytes);
    }
  }
}
