package io.diwall.core.bench;

import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import io.diwall.core.image.Box;
import io.diwall.core.image.Raster;
import io.diwall.core.png.BandedPng;
import io.diwall.core.support.Background;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.function.Supplier;

/** The least that a step costs, with the place of its button known beforehand. */
final class Floors {
  /** It trusts the order of the document, and stops at the first text below the viewport. */
  private static final String TEXTS_IN_VIEW =
      """
      (() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const range = document.createRange();
        const seen = [];
        while (texts.nextNode()) {
          if (!texts.currentNode.data.trim()) continue;
          range.selectNodeContents(texts.currentNode);
          const { x, y, width, height } = range.getBoundingClientRect();
          if (y > innerHeight) break;
          if (width) seen.push([texts.currentNode.data, x | 0, y | 0, width | 0, height | 0]);
        }
        return JSON.stringify(seen);
      })()
      """;

  private final Page page;
  private final CDPSession session;
  private final BoundingBox button;
  private final Path output;
  private final BandedPng encoder = new BandedPng();
  private int captures;

  Floors(Page page, Path output) {
    this.page = page;
    this.output = output;
    this.session = page.context().newCDPSession(page);
    this.button = page.locator("#next").boundingBox();
  }

  /** A mouse click and the fastest capture, with no text. */
  void unmasked() {
    click();
    capture();
  }

  /**
   * What a mask adds to that: the text in view is placed before and after the capture, and one box
   * is painted and saved. Nothing is searched for secrets, marked, described or journalled.
   */
  void masked() {
    click();
    String before = textsInView();
    byte[] png = Base64.getDecoder().decode(capture());
    Supplier<byte[]> painted = Background.start(() -> paint(png));
    Bench.require(before.contains("Clicks: ") && before.equals(textsInView()), "nothing moved");
    try {
      Files.write(output.resolve("floor-" + ++captures + ".png"), painted.get());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void click() {
    page.mouse().click(button.x + 5, button.y + 5);
  }

  private String textsInView() {
    var script = new JsonObject();
    script.addProperty("expression", TEXTS_IN_VIEW);
    return session
        .send("Runtime.evaluate", script)
        .getAsJsonObject("result")
        .get("value")
        .getAsString();
  }

  private String capture() {
    var options = new JsonObject();
    options.addProperty("optimizeForSpeed", true);
    return session.send("Page.captureScreenshot", options).get("data").getAsString();
  }

  private byte[] paint(byte[] png) {
    Raster raster = Raster.decode(png);
    raster.fill(new Box(0, 0, 100, 20), 0x808080);
    return raster.encode(encoder);
  }
}
