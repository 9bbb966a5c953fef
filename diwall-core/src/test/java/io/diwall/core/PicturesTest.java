package io.diwall.core;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Observation;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.QrPictures;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets that are drawn rather than written. */
class PicturesTest extends BrowserTest {
  private static final String SEED = "K5RXG4DJOZSWY3TBMN2GK4TTGE2DQ7ZV";
  private static final String URI = "otpauth://totp/Shop:ada?secret=" + SEED;
  private static final String MENU = "https://shop.example/menu";

  static Stream<Named<BiFunction<String, String, String>>> waysToDrawACode() {
    return Stream.of(
        Named.of("svg", QrPictures::svg),
        Named.of(
            "image",
            (content, colour) -> "<img src='" + QrPictures.dataUrl(content, colour) + "'>"),
        Named.of(
            "background",
            (content, colour) ->
                "<div style='width:200px;height:200px;display:inline-block;background:url("
                    + QrPictures.dataUrl(content, colour)
                    + ")'></div>"),
        Named.of(
            "frame",
            (content, colour) ->
                "<iframe width=240 height=240 srcdoc=\""
                    + QrPictures.svg(content, colour)
                    + "\"></iframe>"),
        Named.of(
            "canvas",
            (content, colour) ->
                "<canvas width=400 height=300></canvas><img hidden"
                    + " onload=\"this.previousSibling.getContext('2d').drawImage(this, 90, 60, 150,"
                    + " 150)\" src='"
                    + QrPictures.dataUrl(content, colour)
                    + "'>"));
  }

  @ParameterizedTest
  @MethodSource("waysToDrawACode")
  void aCodeWithASeedIsMaskedAndAHarmlessOneStays(BiFunction<String, String, String> draw) {
    try (Session session = open(draw.apply(URI, "#f0f") + draw.apply(MENU, "#000"))) {
      Observation seen = session.observe();
      Path page = session.perform(Action.capture("page")).orThrow().capture().orElseThrow();

      assertThat(seen.text()).containsOnlyOnce("secret (QR code)");
      assertThat(QrPictures.readFrom(page)).containsExactly(MENU);
      assertClean(session.directory(), SEED);
    }
  }

  @Test
  void aCodeIsMaskedWhileOnlyAPartOfItIsInView() {
    try (Session session =
        open(
            "<div style=height:420px></div>"
                + QrPictures.svg(URI, "#f0f")
                + "<div style=height:900px></div>")) {
      assertThat(session.observe().text()).contains("secret (QR code)");
      perform(session, Action.scroll(620));

      assertThat(Evidence.captures(session.directory()))
          .hasSize(2)
          .allSatisfy(
              png -> {
                assertThat(Evidence.magenta(png)).isZero();
                assertThat(Evidence.grey(png)).isGreaterThan(10_000);
              });
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<canvas id=c width=600></canvas><script>x = c.getContext('2d'); x.font = 'bold 20px"
            + " monospace'; x.fillStyle = '#f0f'; show = v => x.fillText(v, 20, 50)</script>",
        "<canvas id=c width=600 style=width:900px></canvas><script>x = c.getContext('2d'); x.font ="
            + " 'bold 20px monospace'; x.fillStyle = '#f0f'; x.translate(30, 9); show = v =>"
            + " [...v].forEach((k, i) => x.fillText(k, 12 * i, 50))</script>",
        "<p id=o class=ink style='text-shadow: 40px 90px #f0f'></p>",
        "<div style='filter: drop-shadow(200px 120px 0 #f0f)'><p id=o class=ink></p></div>",
        "<div style='-webkit-box-reflect: below 70px'><p id=o class=ink></p></div>"
      })
  void aSecretIsMaskedOnACanvasAndWhereStyleCopiesIt(String drawing) {
    String url =
        site.home(
            PASSWORD_FIELD
                + "<script>show = v => o.textContent = v</script>"
                + drawing
                + "<button onclick='show(pw.value)'>Show</button>");

    RunResult result =
        runner()
            .run(Scenario.at(url).fillSecret(css("#pw"), "password").click(css("button")))
            .orThrow();

    assertArrived(SECRET);
    assertClean(result.directory(), SECRET);
    // Without the secret, the same page does draw in that colour.
    RunResult harmless = runner().run(Scenario.at(url).evaluate("show('Plain words')")).orThrow();
    assertThat(Evidence.captures(harmless.directory())).anyMatch(png -> Evidence.magenta(png) > 0);
  }
}
