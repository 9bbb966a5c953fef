package io.diwall.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Region;
import io.diwall.Tolerance;
import io.diwall.Verdict;
import io.diwall.core.png.PngFile;
import io.diwall.core.png.PngWriter;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PixelPropertiesTest {
  @Property(tries = 100, seed = "1")
  void everyFilterDecodesAsImageIoDoes(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 30) int width, @ForAll boolean alpha)
      throws IOException {
    var random = new Random(seed);
    int channels = alpha ? 4 : 3;
    var data = new ByteArrayOutputStream();
    try (var out = new java.util.zip.DeflaterOutputStream(data)) {
      for (int y = 0; y < 20; y++) {
        byte[] row = new byte[width * channels];
        if (random.nextBoolean()) {
          random.nextBytes(row);
          int from = random.nextInt(row.length);
          Arrays.fill(row, from, from + random.nextInt(row.length - from + 1), (byte) 0);
        }
        out.write(random.nextInt(5));
        out.write(row);
      }
    }
    var file = new ByteArrayOutputStream();
    file.writeBytes(ByteBuffer.allocate(8).putLong(0x89504e470d0a1a0aL).array());
    PngWriter.chunk(
        file,
        "IHDR",
        ByteBuffer.allocate(13)
            .putInt(width)
            .putInt(20)
            .put((byte) 8)
            .put((byte) (alpha ? 6 : 2))
            .array());
    PngWriter.chunk(file, "IDAT", Arrays.copyOf(data.toByteArray(), 7));
    PngWriter.chunk(file, "IDAT", Arrays.copyOfRange(data.toByteArray(), 7, data.size()));
    PngWriter.chunk(file, "IEND", new byte[0]);

    BufferedImage ours = Images.read(PixelRows.decode(new PngFile(file.toByteArray(), "")).png());

    BufferedImage theirs =
        Images.draw(width, 20, g -> g.drawImage(Images.read(file.toByteArray()), 0, 0, null));
    for (int i = 0; i < width * 20; i++) {
      assertThat(
              PixelRows.distance(
                  ours.getRGB(i % width, i / width), theirs.getRGB(i % width, i / width)))
          .isLessThanOrEqualTo(alpha ? 1 : 0);
    }
  }

  @Property(tries = 40, seed = "2")
  void anInsertionBesideASidebarIsReportedAloneAndSoIsItsRemoval(
      @ForAll @IntRange(min = 0, max = 9) int place,
      @ForAll @IntRange(min = 20, max = 200) int height) {
    PixelRows before = page(place, 0);
    PixelRows after = page(place, height);

    ImageComparison inserted = PixelDiff.aligned(before, after, Tolerance.defaults(), false);
    ImageComparison removed = PixelDiff.aligned(after, before, Tolerance.defaults(), false);

    assertThat(inserted.verdict()).isNotEqualTo(Verdict.STABLE);
    assertThat(inserted.regions())
        .containsExactly(new Region(140, 10 + 30 * place, 200, height - 10));
    assertThat(removed.changedPixels()).isEqualTo(inserted.changedPixels());
    assertThat(removed.regions())
        .isNotEmpty()
        .allMatch(region -> region.height() < 30 && region.x() >= 128);
  }

  @Property(tries = 40, seed = "3")
  void aPlainBlockThatMovedAndChangedColourIsNotTakenForBlankSpace(
      @ForAll @IntRange(min = 0, max = 60) int push) {
    ImageComparison found =
        PixelDiff.aligned(
            button(0, Color.GREEN), button(push, Color.RED), Tolerance.defaults(), true);

    assertThat(found.changedPixels()).isGreaterThanOrEqualTo(240 * 48);
  }

  @Property(tries = 150, seed = "4")
  void aBannerIsFoundInTheRoomThatAnIgnoredAdvertGaveUp(
      @ForAll @IntRange(min = 40, max = 120) int was,
      @ForAll @IntRange(min = 40, max = 120) int is) {
    // If nothing moves, this looks just like a floating advert that uncovers the banner.
    Assume.that(Math.abs(was - is - 40) > Tolerance.defaults().height());

    assertThat(changedPixels(advert(was, 0), advert(is, 0))).isZero();
    assertThat(changedPixels(advert(was, 0), advert(is, 40))).isGreaterThan(256 * 10);
    assertThat(changedPixels(advert(is, 40), advert(was, 0))).isGreaterThan(256 * 10);
  }

  @Property(tries = 20, seed = "5")
  void aFloatingIgnoredAreaMayChangeSize(@ForAll @IntRange(min = 0, max = 120) int height) {
    PixelRows page = page(0, 0);

    assertThat(
            changedPixels(
                page.ignoring(List.of(new Region(0, 50, 400, 60))),
                page.ignoring(List.of(new Region(0, 50, 400, height)))))
        .isZero();
  }

  private static long changedPixels(PixelRows before, PixelRows after) {
    return PixelDiff.aligned(before, after, Tolerance.defaults(), true).changedPixels();
  }

  private static PixelRows advert(int height, int banner) {
    BufferedImage image =
        Images.draw(
            256,
            100 + height + banner,
            g -> {
              Images.speckle(g, new Region(0, height + banner + 20, 256, 60), 1);
              g.setColor(Color.RED);
              g.fillRect(0, height, 256, banner);
            });
    return PixelRows.decode(new PngFile(Images.png(image), ""))
        .ignoring(List.of(new Region(0, 0, 256, height)));
  }

  private static PixelRows button(int push, Color colour) {
    BufferedImage image =
        Images.draw(
            256,
            200 + push,
            g -> {
              Images.speckle(g, new Region(0, 20 + push, 256, 40), 1);
              Images.speckle(g, new Region(0, 140 + push, 256, 40), 2);
              g.setColor(colour);
              g.fillRect(8, 70 + push, 240, 48);
            });
    return PixelRows.decode(new PngFile(Images.png(image), ""));
  }

  private static PixelRows page(int place, int inserted) {
    BufferedImage image =
        Images.draw(
            400,
            340 + inserted,
            g -> {
              Images.speckle(g, new Region(10, 10, 100, 250), 99);
              for (int line = 0; line < 10; line++) {
                Images.speckle(
                    g,
                    new Region(140, 10 + 30 * line + (line >= place ? inserted : 0), 200, 20),
                    line);
              }
              if (inserted > 0) {
                Images.speckle(g, new Region(140, 10 + 30 * place, 200, inserted - 10), 50);
              }
            });
    return PixelRows.decode(new PngFile(Images.png(image), ""));
  }
}
