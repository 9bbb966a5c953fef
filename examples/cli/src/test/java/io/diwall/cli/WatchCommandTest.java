package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.diwall.ErrorCodes;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.NtfyServer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code diwall watch} and the vision options, each call in a process of its own. */
@Tag("integration")
class WatchCommandTest {
  private final List<JsonNode> questions = new CopyOnWriteArrayList<>();
  @TempDir Path home;
  private volatile String page = "<p>Lamp: 18 EUR";
  private volatile int status = 200;
  private volatile String modelReply = "";
  private HttpServer server;
  private String url;

  private record Ran(int exit, String out) {
    JsonNode json() {
      return Output.parse(out);
    }

    String text(String pointer) {
      return json().at(pointer).asText();
    }
  }

  @BeforeEach
  void serveASiteAndAModel() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> reply(exchange, status, page));
    server.createContext(
        "/api/chat",
        exchange -> {
          questions.add(new ObjectMapper().readTree(exchange.getRequestBody()));
          ObjectNode answer = Output.object().put("done", true);
          answer.putObject("message").put("role", "assistant").put("content", modelReply);
          reply(exchange, 200, answer.toString());
        });
    server.start();
    url = "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aChangeAlertsOnceAcrossProcessesAndAnOutageExitsThree() throws IOException {
    Files.writeString(home.resolve("list"), "# Shop\r\n" + url + "/lamp\r\n");
    assertThat(diwall("watch --url URL/lamp --sauver-reference").exit()).isZero();
    page = "<p>Lamp: 19 EUR";
    try (var ntfy = new NtfyServer(home)) {
      Ran first = diwall("watch --url URL/lamp --comparer --ntfy-url " + ntfy.url() + "/shop");
      Ran second = diwall("watch --liste list --fail-on-change --ntfy-url " + ntfy.url() + "/shop");

      assertThat(List.of(first.exit(), second.exit())).containsExactly(0, 1);
      assertThat(first.text("/differences_texte/0/apres")).isEqualTo("Lamp: 19 EUR");
      assertThat(second.text("/0/changement_detecte")).isEqualTo("true");
      assertThat(ntfy.messages("shop")).hasSize(1);
    }
    assertThat(diwall("watch --url URL/lamp --accept").exit()).isZero();
    assertThat(diwall("watch --url URL/lamp --history").json()).hasSize(4);
    status = 503;
    assertThat(diwall("watch --url URL/lamp --comparer --sortie-json out.json"))
        .isEqualTo(new Ran(3, ""));
    assertThat(home.resolve("out.json")).content().contains("\"etat_veille\":\"indisponible\"");
    assertThat(questions).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "big.png --heatmap, 1, /verdict, regression",
    "'big.png --exclure-zone 0,0,100,19', 0, /verdict, drift",
    "wide.png, 2, /dimensions_capture/0, 120",
    "absent.png, 3, /erreur, capture_introuvable",
    "big.png --bogus, 3, /erreur, argument_invalide",
    "'big.png --exclure-zone 1,2,3', 1, /erreur, zone_invalide",
    "big.png --llm local --llm-url URL, 3, /erreur, vision_echouee"
  })
  void twoImagesGiveTheDocumentedExitStatus(String capture, int exit, String pointer, String value)
      throws IOException {
    image("reference.png", 100, 0);
    image("big.png", 100, 20);
    image("wide.png", 120, 0);

    Ran ran = diwall("watch --comparer-pixel reference.png --capture " + capture);

    assertThat(ran.exit()).as(ran.out()).isEqualTo(exit);
    assertThat(ran.text(pointer)).isEqualTo(value);
    assertThat(Files.exists(home.resolve("heatmap_big.png")))
        .isEqualTo(capture.contains("--heatmap"));
  }

  @Test
  void aSavedLoginIsDecryptedWithTheVaultThatTheEnvironmentNames() throws IOException {
    var cookies = new CopyOnWriteArrayList<String>();
    server.createContext(
        "/login",
        exchange -> {
          exchange.getResponseHeaders().add("Set-Cookie", "visitor=alice; Path=/");
          reply(exchange, 200, "<p>Welcome");
        });
    server.createContext(
        "/account",
        exchange -> {
          cookies.add(String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")));
          reply(exchange, 200, "<p>Your account");
        });
    Home elsewhere = new Home(home.resolve("elsewhere")).withLogin(url, "alice", "Qv7kX2mZ9wTn");
    var shell = new Shell(home);
    shell.environment.put("DIWALL_VAULT", elsewhere.vault().toString());
    shell.environment.put("DIWALL_KEY_FILE", elsewhere.keyFile().toString());
    shell.run("shot --no-capture --save-login login.json --url", url + "/login").succeeded();
    assertThat(home.resolve("login.json")).content().contains("chiffre").doesNotContain("visitor");

    shell
        .run("watch --save-reference --resume-login login.json --url", url + "/account")
        .succeeded();

    assertThat(cookies).containsOnly("visitor=alice");
  }

  @Test
  void acceptingTakesNoImage() throws IOException {
    image("other.png", 100, 0);

    Ran ran = diwall("watch --url URL --accept --capture other.png");

    assertThat(ran.exit()).as(ran.out()).isEqualTo(2);
    assertThat(ran.text("/message")).contains("--save-reference");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aListReadsAsEditorsSaveIt(String charset) throws IOException {
    Path list =
        Files.writeString(
            home.resolve("list"),
            "\uFEFFhttp://localhost/é#top  # ours\r\n\r\n #no\rhttp://localhost/b\u00a0",
            Charset.forName(charset));

    assertThat(UrlList.read(list)).containsExactly("http://localhost/é#top", "http://localhost/b");
  }

  @Test
  void theAccuracyCheckGivesCreditForRightAnswersAlone() throws IOException {
    modelReply = "{\"found\": false}";
    Ran blind = diwall("vision-check --pages 4 --llm-url URL");
    assertThat(List.of(blind.text("/justes"), blind.text("/par_genre/absent/justes")))
        .containsExactly("1", "1");

    JsonNode box = blind.json().at("/essais/0/cible");
    modelReply =
        "{\"point_2d\": [%d, %d]}"
            .formatted(
                (box.get(0).asInt() + 15) * 1000 / 1280, (box.get(1).asInt() + 15) * 1000 / 720);
    Ran fixed = diwall("vision-check --pages 4 --llm-url URL");
    assertThat(fixed.json().path("essais").findValuesAsText("juste"))
        .startsWith("true")
        .endsWith("false");
  }

  @Test
  void shotAsksTheChosenModelAndClaudeSaysWhatToAdd() throws IOException {
    page =
        "<button style='position:fixed;left:0;top:0;width:100%;height:100%'"
            + " onclick='document.title=\"Hit\"'>Go</button>";
    modelReply = "{\"point_2d\": [500, 500]}";
    String shot = "shot --url URL --action {\"type\":\"cliquer_visuel\",\"description\":\"go\"}";

    assertThat(diwall(shot + " --llm-url URL --llm-model mine:1b").text("/boussole/titre_page"))
        .isEqualTo("Hit");
    assertThat(questions.get(0).path("model").asText()).isEqualTo("mine:1b");
    assertThat(diwall(shot + " --llm claude --llm-url URL").text("/erreur"))
        .isEqualTo(ErrorCodes.DEPENDENCY_MISSING);
  }

  private Ran diwall(String arguments) throws IOException {
    Shell.Ended ended = new Shell(home).run(arguments.replace("URL", url));
    return new Ran(ended.exit(), ended.out());
  }

  private void image(String name, int width, int whiteRows) throws IOException {
    var image = new BufferedImage(width, 100, BufferedImage.TYPE_INT_RGB);
    IntStream.range(0, width * whiteRows)
        .forEach(i -> image.setRGB(i % width, i / width, 0xffffff));
    ImageIO.write(image, "png", home.resolve(name).toFile());
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/html");
    exchange.sendResponseHeaders(status, 0);
    try (var out = exchange.getResponseBody()) {
      out.write(body.getBytes(UTF_8));
    }
  }
}
