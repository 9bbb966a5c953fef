package io.diwall.vision;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.MaskedImage;
import io.diwall.VisionModel;
import io.diwall.VisionModel.Point;
import io.diwall.core.testing.LocalServer;
import io.diwall.internal.Specs;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VisionModelsTest {
  private static final MaskedImage PAGE = image(1280, 720);
  private final StandIn server = new StandIn();

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"found\": true, \"point_2d\": [250, 500]}",
        "Here {it} is: ```json\n[{\"bbox_2d\": [200, 400, 300, 600], \"label\": \"a } b\"}]\n```",
        "<think>Maybe {\"point_2d\": [9, 9]}</think>{\"point_2d\": [250.0, 500]}"
      })
  void thousandthsBecomePixels(String reply) {
    server.content = reply;

    assertThat(server.ollama().locate(PAGE, "the \"Save\" button")).contains(new Point(320, 360));
    JsonNode request = server.requests.get(0);
    assertThat(request.path("model").asText()).isEqualTo("qwen3-vl:2b");
    assertThat(request.at("/options/num_ctx").asInt()).isEqualTo(8192);
    assertThat(request.at("/format/required").toString()).isEqualTo("[\"found\",\"point_2d\"]");
    assertThat(request.at("/messages/0/content").asText()).contains("the \"Save\" button");
    assertThat(server.images()).containsExactly(PAGE.png());
  }

  @Test
  void anAnswerLeftAmongTheThoughtsCountsUnlessTheyWereCutShort() {
    server.thinking =
        "First {\"point_2d\": [9, 9]}, no: {\"found\": true, \"point_2d\": [1000, 1000]}";
    assertThat(server.ollama().locate(PAGE, "x")).contains(new Point(1279, 719));

    server.stopReason = "length";
    assertThatThrownBy(() -> server.ollama().locate(PAGE, "x")).hasMessageContaining("2b-instruct");
  }

  @Test
  void notFoundIsEmpty() {
    server.content = "{\"found\": false, \"point_2d\": [500, 500]}";

    assertThat(server.ollama().locate(PAGE, "x")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "canary",
        "{\"found\": true}",
        "{\"found\": \"no\", \"point_2d\": [5, 5]}",
        "{\"point_2d\": [1001, 5]}",
        "{\"point_2d\": [-1, 5]}",
        "{\"point_2d\": [0, 0]}",
        "{\"found\": true, \"point_2d\": [0, 5]}",
        "{\"point_2d\": [0.4, 0.6]}",
        "{\"point_2d\": [\"canary\", 5]}",
        "{\"point_2d\": [5, 5",
        "[{\"point_2d\": [5, 5]}, {\"point_2d\": [9, 9]}]",
        "<think>{\"point_2d\": [5, 5]}",
        "{\"changement_detecte\": \"maybe\", \"analyse\": \"canary\"}"
      })
  void anUnusableReplyIsAnErrorThatDoesNotQuoteIt(String reply) {
    server.content = reply;
    VisionModel model = server.ollama();

    assertThatThrownBy(() -> model.locate(PAGE, "x"))
        .hasMessageStartingWith("The model's reply")
        .hasMessageNotContaining("canary");
    assertThatThrownBy(() -> model.compare(PAGE, PAGE, ""))
        .hasMessageStartingWith("The model's reply");
  }

  @Test
  void aComparisonSendsTheReferenceFirst() {
    server.content =
        "{\"changement_detecte\": true, \"analyse\": \"Red.\", \"priorite\": \"haute\"}";
    MaskedImage after = image(800, 600);

    assertThat(server.ollama().compare(PAGE, after, "In French."))
        .isEqualTo(new VisionModel.Comparison(true, "Red.", true));
    assertThat(server.images()).containsExactly(PAGE.png(), after.png());
    assertThat(server.requests.get(0).toString()).contains("In French.");
  }

  @Test
  void theIdentitySaysWhereImagesGo() {
    assertThat(server.ollama().identity())
        .isEqualTo(new VisionModel.Identity("qwen3-vl:2b", "0635d9d8", "Q4_K_M", server.url()));
    assertThat(server.ollama().identity().external()).isFalse();
    assertThat(
            VisionModels.ollamaBuilder()
                .server(server.url())
                .model("qwen3-vl:235b-cloud")
                .build()
                .identity()
                .external())
        .isTrue();
  }

  @Test
  void aModelThatTheServerForwardsIsExternalWhateverItsName() {
    server.remoteHost = "https://models.example:443";

    assertThat(server.ollama().identity().external()).isTrue();
    assertThat(server.ollama().identity().endpoint()).isEqualTo("https://models.example");
  }

  @ParameterizedTest
  @CsvSource({"400,300", "1000,600", "300,2000", "1920,1080"})
  void aModelThatAnswersInPixelsGetsAnImageThatTheServerLeavesAsItIs(int width, int height)
      throws IOException {
    server.content = "{\"found\": true, \"point_2d\": [140, 280]}";

    Point point =
        VisionModels.ollamaBuilder()
            .server(server.url())
            .model("qwen2.5vl:3b")
            .build()
            .locate(image(width, height), "x")
            .orElseThrow();

    BufferedImage sent = ImageIO.read(new ByteArrayInputStream(server.images().get(0)));
    assertThat(List.of(sent.getWidth() % 28, sent.getHeight() % 28)).containsOnly(0);
    assertThat(sent.getWidth() / 28 * (sent.getHeight() / 28)).isBetween(1_024, 1_568);
    assertThat(point)
        .isEqualTo(
            new Point(
                Math.round(140f * width / sent.getWidth()),
                Math.round(280f * height / sent.getHeight())));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "model requires more system memory (9 GiB) than is available",
        "llama-server reported out-of-memory during startup: canary"
      })
  void aModelThatDoesNotFitIsNamedAsSuch(String error) {
    server.status = 500;
    server.error = error;

    assertThatThrownBy(() -> server.ollama().locate(PAGE, "x"))
        .hasMessageContaining("does not fit")
        .hasMessageNotContaining("canary");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"429|{\"error\": \"canary\"}", "502|<html>canary</html>", "401|canary"})
  void aRefusalKeepsItsStatus(int status, String page) {
    server.status = status;
    server.errorPage = page;

    assertThatThrownBy(() -> server.ollama().locate(PAGE, "x"))
        .hasMessageContaining("HTTP " + status)
        .hasMessageNotContaining("canary");
  }

  /** simplelogger.properties has Ollama4j log everything. */
  @Test
  void ollama4jsLogGetsNeitherTheImageNorThePrompt() {
    server.content = "{\"found\": false}";
    var log = new ByteArrayOutputStream();
    PrintStream standardError = System.err;
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      server.ollama().locate(PAGE, "the canary button");
    } finally {
      System.setErr(standardError);
    }

    String image = Base64.getEncoder().encodeToString(PAGE.png()).substring(0, 40);
    assertThat(server.requests.get(0).toString()).contains("canary", image);
    assertThat(log.toString(UTF_8))
        .contains("Asking model", "Model response")
        .doesNotContain("canary", image);
  }

  @Test
  void aReplyHasALimit() {
    server.content = "x".repeat(5 << 20);

    assertThatThrownBy(() -> server.ollama().locate(PAGE, "x"))
        .hasMessageContaining("more than 4 MB");
  }

  @Test
  void aServerThatStallsAfterItsHeadersMeetsTheDeadline() {
    server.stallsAfterHeaders = true;
    VisionModel model =
        VisionModels.ollamaBuilder().server(server.url()).timeout(Duration.ofSeconds(1)).build();

    assertThatThrownBy(() -> model.locate(PAGE, "x")).hasMessageContaining("within 1 s");
  }

  @Test
  @Tag("integration")
  void aRealOllamaWithoutTheModelAndThenNoneAtAllEachNameTheFix(@TempDir Path home) {
    VisionModel model;
    try (var ollama =
        new LocalServer(
            "ollama",
            home,
            List.of("serve"),
            Map.of("OLLAMA_HOST", "127.0.0.1:PORT", "OLLAMA_NO_CLOUD", "1"))) {
      model = VisionModels.ollamaBuilder().server(ollama.url()).build();
      assertThatThrownBy(() -> model.locate(PAGE, "x"))
          .hasMessageEndingWith("ollama pull qwen3-vl:2b");
      assertThat(model.identity().digest()).isEmpty();
    }
    assertThatThrownBy(() -> model.locate(PAGE, "x")).hasMessageEndingWith("ollama serve");
  }

  @ParameterizedTest
  @CsvSource({"1280,720", "1920,1080", "1500,1500", "1280,8000"})
  void claudeGetsAnImageWithinItsLimitsAndItsPixelsAreMappedBack(int width, int height)
      throws IOException {
    server.content = "{\"found\": true, \"point_2d\": [100, 200]}";

    Point point = server.claude().locate(image(width, height), "x").orElseThrow();

    BufferedImage sent = ImageIO.read(new ByteArrayInputStream(server.images().get(0)));
    assertThat(Math.max(sent.getWidth(), sent.getHeight())).isBetween(1000, 1568);
    assertThat(Math.ceil(sent.getWidth() / 28.0) * Math.ceil(sent.getHeight() / 28.0))
        .isLessThanOrEqualTo(1568);
    assertThat(sent.getRGB(sent.getWidth() - 1, sent.getHeight() - 1)).isEqualTo(0xffff8001);
    assertThat(point)
        .isEqualTo(
            new Point(
                Math.round(100f * width / sent.getWidth()),
                Math.round(200f * height / sent.getHeight())));
    assertThat(server.authorization).isEqualTo("Bearer canary-key");
    assertThat(server.requests.get(0).path("model").asText()).isEqualTo("claude-haiku-5-5");
    assertThat(server.requests.get(0).at("/messages/0/content/1/text").asText())
        .contains(sent.getWidth() + "x" + sent.getHeight());
  }

  @ParameterizedTest
  @CsvSource({
    "200,refusal,declined",
    "200,max_tokens,tokens",
    "401,end_turn,API key",
    "402,end_turn,billing"
  })
  void claudesFailuresAreNamed(int status, String stopReason, String words) {
    server.content = "{\"found\": true, \"point_2d\": [100, 200]}";
    server.status = status;
    server.stopReason = stopReason;

    assertThatThrownBy(() -> server.claude().locate(PAGE, "x"))
        .hasMessageContaining(words)
        .hasMessageNotContaining("canary")
        .hasNoCause();
  }

  @Test
  void withoutTheSdkTheMessageSaysWhatToAdd() throws IOException {
    URL[] withoutSdk =
        Stream.of(VisionModels.class, VisionModel.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (var loader = new URLClassLoader(withoutSdk, ClassLoader.getPlatformClassLoader())) {
      assertThatThrownBy(
              () -> loader.loadClass(VisionModels.class.getName()).getMethod("claude").invoke(null))
          .cause()
          .hasMessageContaining("com.anthropic:anthropic-java");
    }
  }

  private static MaskedImage image(int width, int height) {
    var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Arrays.fill(
        ((java.awt.image.DataBufferInt) image.getRaster().getDataBuffer()).getData(), 0xff8001);
    var png = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", png);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Specs.maskedImage(png.toByteArray(), width, height);
  }
}
