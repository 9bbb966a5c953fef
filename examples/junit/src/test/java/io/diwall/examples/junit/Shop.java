package io.diwall.examples.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.UUID;

/** The application under test: a login form and an order page, on loopback. */
final class Shop implements AutoCloseable {
  private static final String FORM =
      """
      <form method="post" action="/login">
        <label>Password <input type="password" name="password"></label>
        <button>Log in</button>
      </form>
      """;
  private static final String ORDER =
      """
      <h1>Your order</h1>
      <p>Logged in</p>
      <button onclick="setTimeout(() => total.textContent = 'Total: 18 €', 300)">Add a lamp</button>
      <p id="total">Total: 0 €</p>
      """;

  private final String password;
  private final String cookie = "login=" + UUID.randomUUID();
  private final HttpServer server;

  Shop(String password) throws IOException {
    this.password = password;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      var headers = exchange.getResponseHeaders();
      if (new String(exchange.getRequestBody().readAllBytes(), UTF_8)
          .equals("password=" + password)) {
        headers.set("Set-Cookie", cookie);
        headers.set("Location", "/");
        exchange.sendResponseHeaders(303, -1);
        return;
      }
      String page = cookie.equals(exchange.getRequestHeaders().getFirst("Cookie")) ? ORDER : FORM;
      headers.set("Content-Type", "text/html; charset=utf-8");
      exchange.sendResponseHeaders(200, 0);
      exchange
          .getResponseBody()
          .write(("<!doctype html><title>Shop</title>" + page).getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
