package io.diwall.core.journal;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.diwall.Action;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.core.Diwall;
import io.diwall.core.result.RunStart;
import io.diwall.core.support.Json;
import io.diwall.core.wire.StepJson;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens reports in a real browser. */
@Tag("integration")
class ReportTest {
  private static final String HOSTILE =
      "</pre></title>\"'><img src=/hit><script>document.title='owned'</script>%s&lt;";

  @TempDir Path folder;

  @Test
  void aPagesWordsStayTextAndTheReportLoadsItsCapturesAlone() throws IOException {
    Optional<String> text = Optional.of(HOSTILE);
    RunRecord run =
        Runs.archive(folder, null)
            .begin(new RunStart(HOSTILE, text, HOSTILE, text, text, List.of(), List.of(HOSTILE)));
    Path capture = run.directory().resolve("step.png");
    ImageIO.write(new BufferedImage(64, 36, BufferedImage.TYPE_INT_RGB), "png", capture.toFile());
    ObjectNode step = Runs.step(HOSTILE).put("capture", capture.toString()).put("succes", false);
    Stream.of("type", "url", "script", "valeur", "erreur", "attendu", "obtenu", "suite")
        .forEach(key -> step.put(key, HOSTILE));
    step.putArray("effets").addObject().put("type", HOSTILE).put("description", HOSTILE);
    run.step(StepJson.read(step));
    run.shown("seen " + HOSTILE, null);
    ObjectNode result = Json.object().put("succes", false);
    Stream.of("erreur", "message", "url_finale", "a11y_tree")
        .forEach(key -> result.put(key, HOSTILE));
    Stream.of("avertissements", "erreurs_js", "erreurs_console")
        .forEach(key -> result.putArray(key).add(HOSTILE));
    run.finish(result, null);

    var requests = new CopyOnWriteArrayList<String>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String path = exchange.getRequestURI().getPath();
            requests.add(path);
            byte[] page =
                Files.readAllBytes(
                    path.equals("/")
                        ? folder.resolve("operations.index.html")
                        : folder.resolve(path.substring(1)));
            exchange
                .getResponseHeaders()
                .set("Content-Type", path.endsWith(".png") ? "image/png" : "text/html");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    server.start();
    try (Runner runner = Diwall.runner().outputDirectory(folder.resolve("viewer")).build()) {
      runner
          .run(
              Scenario.at("http://127.0.0.1:" + server.getAddress().getPort())
                  .expectText(css(".run b"), HOSTILE)
                  .click(css(".run"))
                  .expectTitle(HOSTILE)
                  .expectText(css(".shown pre"), "seen " + HOSTILE)
                  .click(css(".step figure"))
                  .then(
                      Action.evaluate(
                              "[document.scripts.length, ...[...document.images].map(image =>"
                                  + " image.naturalWidth)]")
                          .expectingJson("[0,64]")))
          .orThrow();
    } finally {
      server.stop(0);
    }

    assertThat(requests)
        .filteredOn(path -> !path.equals("/favicon.ico"))
        .containsExactly(
            "/", "/" + folder.relativize(run.report()), "/" + folder.relativize(capture));
    assertThat(run.report()).content().doesNotContain("base64");
  }
}
