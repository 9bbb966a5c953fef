package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Gives each visitor a password, a cookie and storage of their own, and counts any mix-up. */
final class SoakSite implements AutoCloseable {
  static final String PASSWORD_START = "Canary";

  final AtomicInteger crossings = new AtomicInteger();
  final AtomicInteger logins = new AtomicInteger();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  SoakSite() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            // Idle connections would count as the host's open files.
            exchange.getResponseHeaders().add("Connection", "close");
            Site.reply(exchange, 200, "text/html", "<!doctype html>" + page(exchange));
          }
        });
    server.start();
  }

  static String passwordOf(int visitor) {
    return PASSWORD_START + visitor + "xQv7kZ";
  }

  String origin() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private String page(HttpExchange exchange) throws IOException {
    String visitor = exchange.getRequestURI().getQuery();
    String cookie = exchange.getRequestHeaders().getFirst("Cookie");
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    return switch (exchange.getRequestURI().getPath()) {
      case "/login" -> {
        expect(null, cookie);
        exchange.getResponseHeaders().add("Set-Cookie", "visitor=" + visitor);
        yield """
        <form method=post action=/account?%s><input id=pw name=pw type=password>
        <input id=stored name=stored type=hidden><button>Log in</button></form>
        <script>stored.value = localStorage.length + sessionStorage.length; localStorage.a = sessionStorage.a = 1</script>
        """
            .formatted(visitor);
      }
      case "/account" -> {
        String password = passwordOf(Integer.parseInt(visitor));
        expect("visitor=" + visitor, cookie);
        expect("pw=" + password + "&stored=0", body);
        logins.incrementAndGet();
        yield "<h1>Visitor %s.</h1><p>You typed %s</p>".formatted(visitor, password) + desk();
      }
      default -> desk();
    };
  }

  /** Like an application, it replaces its rows, calls its server and logs as it goes. */
  private static String desk() {
    return """
    <input id=search aria-label=Search><button id=next>Next</button><table id=rows></table>
    <script>
      let page = 0;
      next.onclick = () => fetch('/rows').then(reply => reply.text()).then(() => {
        console.log('page', {page: ++page});
        rows.innerHTML = Array.from({length: 10}, (_, i) => `<tr><td>Order ${page}-${i}<td><button>Edit</button>`).join('');
      });
    </script>
    """;
  }

  private void expect(@Nullable String own, @Nullable String found) {
    if (!Objects.equals(own, found)) {
      crossings.incrementAndGet();
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
