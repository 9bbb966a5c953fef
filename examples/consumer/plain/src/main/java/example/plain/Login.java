package example.plain;

import static io.diwall.Target.role;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.VaultFile;
import io.diwall.Watch;
import io.diwall.Watcher;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.vision.VisionModels;
import io.diwall.watch.Watchers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;

/** Logs in to a site of its own, through each library that Diwall depends on. */
public final class Login {
  private static final String PASSWORD = "Qv7kX2mZ9wTn";
  private static final String FORM =
      "<form method=post><label>Password <input name=p type=password></label><button>Log"
          + " in</button>";
  private static final String MODELS = "{\"models\":[{\"name\":\"m:latest\",\"digest\":\"abc\"}]}";
  private static final String SCENARIO =
      """
      actions:
        - {type: remplir, cible: {etiquette: Password}, valeur: depuis_secrets, secret_cle: password}
      """;

  private Login() {}

  public static void main(String[] args) throws IOException {
    run(Diwall.runner(), Path.of(args[0]));
  }

  public static void run(RunnerBuilder builder, Path folder) throws IOException {
    Files.createDirectories(folder);
    var received = new AtomicReference<>("");
    HttpServer site = serve(received);
    String url = "http://127.0.0.1:" + site.getAddress().getPort();
    try (VaultFile vault =
            Diwall.createVault(folder.resolve("vault"), "a long passphrase".toCharArray());
        Runner runner = builder.vault(vault).outputDirectory(folder).build()) {
      vault.put(url, "password", Secret.copyOf(PASSWORD.toCharArray()));
      Scenario login =
          Diwall.readScenario(Files.writeString(folder.resolve("login.yaml"), SCENARIO))
              .startingAt(url)
              .click(role("button", "Log in"));

      RunResult result = runner.run(login).orThrow();

      require(received.get().equals("p=" + PASSWORD), "the site to receive the password");
      require(result.toJson().contains("Welcome, p=<secret_redige>"), "its echo to be hidden");
      require(!result.toJson().contains(PASSWORD), "a result without the password");
      require(Files.size(result.report()) > 0, "a report");
      Watcher watcher = Watchers.builder(runner).references(folder.resolve("references")).build();
      require(watcher.saveReference(Watch.of(url)).succeeded(), "a reference to be saved");
      String digest =
          VisionModels.ollamaBuilder().server(url).model("m").build().identity().digest();
      require(digest.equals("abc"), "Ollama's client to read the list of models");
      System.out.println("Logged in with Diwall " + Diwall.installation().version());
    } finally {
      site.stop(0);
    }
  }

  private static HttpServer serve(AtomicReference<String> received) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            received.accumulateAndGet(sent, String::concat);
            String html = sent.isEmpty() ? FORM : "<p>Welcome, " + sent;
            boolean ollama = exchange.getRequestURI().getPath().equals("/api/tags");
            byte[] page = (ollama ? MODELS : html).getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    server.start();
    return server;
  }

  private static void require(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError("Expected " + what);
    }
  }
}
