package io.diwall.vision;

import static io.diwall.Target.label;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.StepResult;
import io.diwall.VisionModel;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A described click, from the scenario to the bytes that the model's server receives. */
@Tag("integration")
class ClickDescribedTest {
  private static final String PAGE =
      """
      <!doctype html><title>Form</title><body style="margin:0" onclick="fetch('/clicked')">
      <input aria-label="Note" style="position:absolute;left:100px;top:100px;width:300px;height:40px"
          oninput="fetch('/typed?' + this.value)">
      <button style="position:absolute;left:600px;top:340px;width:80px;height:40px"
          onclick="document.title = 'Saved'">Save</button>
      <div style="height:720px"></div>
      """;
  private static final StandIn model = new StandIn();
  private static final List<String> requests = new CopyOnWriteArrayList<>();
  private static final WritableVault vault = Diwall.inMemoryVault();
  @TempDir static Path runs;
  private static HttpServer site;
  private static String url;
  private static Runner runner;

  @BeforeAll
  static void start() throws IOException {
    site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          requests.add(exchange.getRequestURI().toString());
          exchange.getResponseHeaders().set("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, 0);
          try (var out = exchange.getResponseBody()) {
            out.write(PAGE.getBytes(UTF_8));
          }
        });
    site.start();
    url = "http://127.0.0.1:" + site.getAddress().getPort() + "/";
    runner = builder().vision(model.ollama()).build();
  }

  @AfterAll
  static void stop() {
    runner.close();
    site.stop(0);
    model.close();
  }

  @Test
  void theModelSeesAMaskedCaptureAndTheResultNamesModelAndElement() throws IOException {
    vault.put(url, "password", Secret.copyOf("canary-7f3a".toCharArray()));
    model.content = "{\"found\": true, \"point_2d\": [500, 500]}";

    RunResult result =
        runner
            .run(
                Scenario.at(url)
                    .fillSecret(label("Note"), "password")
                    .clickDescribed("the save button")
                    .expectTitle("Saved"))
            .orThrow();

    assertThat(requests).contains("/typed?canary-7f3a");
    BufferedImage sent = ImageIO.read(new ByteArrayInputStream(model.images().get(0)));
    assertThat(Arrays.stream(sent.getRGB(102, 110, 200, 24, null, 0, 200)).distinct())
        .hasSize(1)
        .doesNotContain(0xffffffff);
    StepResult click = result.steps().get(1);
    assertThat(click.effects())
        .anyMatch(effect -> effect.type().equals("hit") && effect.description().contains("Save"));
    BufferedImage shown = ImageIO.read(click.capture().orElseThrow().toFile());
    // A dot in a ring of its colour, on a button that is plain there.
    assertThat(shown.getRGB(640, 360))
        .isEqualTo(shown.getRGB(640, 351))
        .isNotEqualTo(sent.getRGB(640, 351));
    assertThat(result.toJson())
        .contains("qwen3-vl", "0635d9d8", model.url(), "localisation_clic")
        .doesNotContain("vision_externe");
    assertThat(runs.resolve("operations.jsonl")).content().contains("0635d9d8", model.url());
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"found\": true}", "{\"found\": false}", "{\"point_2d\": [1200, 500]}"})
  void aReplyWithoutAUsablePointClicksNothing(String reply) {
    model.content = reply;
    requests.clear();

    RunResult result = runner.run(Scenario.at(url).clickDescribed("the save button"));

    assertThat(result.failure().orElseThrow().code())
        .isIn(ErrorCodes.VISION_FAILED, ErrorCodes.TARGET_NOT_FOUND);
    assertThat(requests).contains("/").doesNotContain("/clicked");
  }

  @Test
  void aScaledScreenIsClickedAtTheRightPlaceAndAnOutsideModelIsFlagged() {
    model.content = "{\"found\": true, \"point_2d\": [500, 500]}";
    VisionModel relayed =
        VisionModels.ollamaBuilder().server(model.url()).model("qwen3-vl:235b-cloud").build();
    try (Runner scaled = builder().deviceScale(2).vision(relayed).build()) {
      RunResult result =
          scaled.run(Scenario.at(url).clickDescribed("save").expectTitle("Saved")).orThrow();

      assertThat(result.toJson()).contains("\"vision_externe\":true");
    }
  }

  private static RunnerBuilder builder() {
    return Diwall.runner().vault(vault).outputDirectory(runs);
  }
}
