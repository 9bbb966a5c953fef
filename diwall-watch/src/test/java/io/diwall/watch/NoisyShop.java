package io.diwall.watch;

import static io.diwall.Target.css;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Watch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A page that is never served twice the same, and the real changes that can be made to it. */
final class NoisyShop {
  /** One edit of the page's source. {@code words} must show in the text changes, if any. */
  record Change(String name, String from, String to, String words) {}

  static final List<Change> CHANGES =
      List.of(
          new Change("one digit of a price", "18.90", "18.00", "18.00"),
          new Change("one word", "In stock", "No stock", "No stock"),
          new Change("a comma", "Yes, we ship", "Yes we ship", "Yes we ship"),
          new Change("a digit beside the clock", "Open until 19", "Open until 17", "until 17"),
          new Change("a digit beside ignored text", "4 left", "3 left", "3 left"),
          new Change(
              "a line far below the fold", "Returns within 30", "Returns within 14", "within 14"),
          new Change(
              "a new table row", "<tr><td>Desk", "<tr><td>Stool<td>9.00<tr><td>Desk", "Stool"),
          new Change("a removed paragraph", "<p>Free delivery</p>", "", "Free delivery"),
          new Change("a field's value", "value=\"2\"", "value=\"7\"", "7"),
          new Change(
              "a banner without text",
              "<h1>",
              "<div style='height:40px;background:crimson'></div><h1>",
              ""),
          new Change("a button's colour", "background: seagreen", "background: firebrick", ""),
          new Change("another picture, loaded lazily", "/slow.svg", "/other.svg", ""),
          new Change("a broken picture", "/slow.svg", "/missing.svg", ""),
          new Change(
              "a column that moved sideways", "margin-left: 220px", "margin-left: 260px", ""),
          new Change("a lost style sheet", "<style>", "<style media=print>", ""));

  private final Site site;
  private final String template;
  private final Random random = new Random(7);
  private volatile String source;
  private volatile boolean glitch;

  NoisyShop(Site site) throws IOException {
    this.site = site;
    template = Files.readString(Path.of("src/test/resources/noisy-shop.html"));
    source = template;
    byte[] font;
    try (Stream<Path> fonts = Files.walk(Path.of("/usr/share/fonts"))) {
      font =
          Files.readAllBytes(
              fonts
                  .filter(file -> file.toString().endsWith(".ttf"))
                  .sorted()
                  .findFirst()
                  .orElseThrow());
    }
    site.serve("/slow.ttf", () -> late("font/ttf", font));
    site.serve("/slow.svg", () -> picture("teal"));
    site.serve("/other.svg", () -> picture("orange"));
  }

  Watch watch() {
    return Watch.of(site.serve("/shop", this::page))
        .ignoring(css("#advert"))
        .ignoring(css("#clock"))
        .ignoringText("\\d+ people");
  }

  void apply(Change change) {
    assertThat(template).contains(change.from());
    source = template.replace(change.from(), change.to());
  }

  void reset() {
    source = template;
  }

  /** Shows an error on the next load alone. */
  void glitchOnce() {
    glitch = true;
  }

  private Site.Reply page() {
    String html =
        source
            .replace("GLITCH", glitch ? "<p>Could not load your basket</p>" : "")
            .replace("ADVERT_HEIGHT", "" + (40 + random.nextInt(80)))
            .replace("HUE", "" + random.nextInt(360))
            .replace("VIEWERS", "" + (1 + random.nextInt(2000)))
            .replace("NUDGE", "" + random.nextInt(4) / 10.0)
            .replace("SLACK", "" + random.nextInt(3));
    glitch = false;
    return Site.Reply.html(200, html);
  }

  private Site.Reply picture(String colour) {
    String svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='300' height='200'><circle cx='150' cy='100'"
            + " r='95' fill='"
            + colour
            + "'/></svg>";
    return late("image/svg+xml", svg.getBytes(UTF_8));
  }

  private Site.Reply late(String type, byte[] body) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(random.nextInt(400)));
    return new Site.Reply(200, type, ByteBuffer.wrap(body));
  }
}
