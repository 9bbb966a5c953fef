package io.diwall.quickstart;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;

/** A loopback site with a login, which then shows the password in its text and in a field. */
public final class CarelessSite implements AutoCloseable {
  static final int PRACTICE_PORT = 8642;

  /** Where the manual's tutorials expect the site, and the login that they use. */
  public static final String PRACTICE_ORIGIN = "http://127.0.0.1:" + PRACTICE_PORT;

  public static final String USER = "alice";
  public static final String PASSWORD = "blue-otter-42";

  private static final String PAGE =
      """
      <!doctype html><html lang="en"><meta charset="utf-8"><title>Careless Hosting</title>
      <style>
        body { max-width: 34rem; margin: 4rem auto; font: 18px/1.6 system-ui, sans-serif }
        label, input { display: block; width: 100%; margin-bottom: .6rem; font: inherit }
        button { margin-right: 1.5rem; padding: .3rem 1.2rem; font: inherit }
      </style>
      """;
  private static final String LOGIN =
      """
      <h1>Careless Hosting</h1>
      <form method="post">
        <label>Username <input name="username"></label>
        <label>Password <input name="password" type="password"></label>
        <button>Log in</button>
      </form>
      """;
  private static final String ACCOUNT =
      """
      <h1>Welcome, %1$s</h1>
      <p>You logged in with the password %2$s. Keep it safe!</p>
      <label>Database address <input value="postgres://db.example/shop?p=%2$s"></label>
      <p>Last deployment: commit 9fceb02d0ae598e95dc970b74767f19372d61af8</p>
      <form method="post" action="/deploy"><input type="hidden" name="commit" value="9fceb02">
      <button>Deploy again</button> <a href="/">Log out</a></form>
      """;

  private final HttpServer server;

  /** Starts the site with the tutorials' login. Port 0 is any free port. */
  public static CarelessSite forPractice(int port) throws IOException {
    return new CarelessSite(USER, PASSWORD, port);
  }

  CarelessSite(String user, String password) throws IOException {
    this(user, password, 0);
  }

  private CarelessSite(String user, String password, int port) throws IOException {
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String form =
                URLDecoder.decode(
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8), UTF_8);
            boolean known = form.equals("username=" + user + "&password=" + password);
            String other = form.startsWith("commit=") ? "<h1>Deployed</h1>" : LOGIN;
            byte[] page =
                (PAGE + (known ? ACCOUNT.formatted(user, password) : other)).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    server.start();
  }

  public String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
