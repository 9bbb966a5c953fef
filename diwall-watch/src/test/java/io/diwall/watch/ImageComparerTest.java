package io.diwall.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.DiwallException;
import io.diwall.Region;
import io.diwall.Verdict;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageComparerTest {
  private final ImageComparer comparer = ImageComparer.defaults();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0,STABLE", "19,STABLE", "20,DRIFT", "499,DRIFT", "500,REGRESSION"})
  void theVerdictFollowsTheThresholds(int pixels, Verdict verdict) {
    ImageComparison found =
        comparer.compare(
            Images.save(folder, 1000, 10, g -> {}),
            Images.save(folder, 1000, 10, g -> g.fillRect(0, 5, pixels, 1)));

    assertThat(found.changedPixels()).isEqualTo(pixels);
    assertThat(found.verdict()).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"251,0", "250,100"})
  void aPixelChangesFromTheNoiseThreshold(int blue, int changed) {
    Path tinted =
        image(
            g -> {
              g.setColor(new Color(255, 255, blue));
              g.fillRect(0, 0, 10, 10);
            });

    assertThat(comparer.compare(image(g -> {}), tinted).changedPixels()).isEqualTo(changed);
  }

  @Test
  void changesAreBoxedAndDrawnAndIgnoredAreasStayInTheTotal() {
    Path changed =
        image(
            g -> {
              g.fillRect(10, 10, 30, 20);
              g.fillRect(150, 150, 5, 5);
              g.fillRect(10, 180, 9, 9);
            });

    ImageComparison found =
        comparer
            .ignoring(new Region(-5, 170, 50, Integer.MAX_VALUE))
            .compare(image(g -> {}), changed);

    assertThat(found.regions())
        .containsExactly(new Region(10, 10, 30, 20), new Region(150, 150, 5, 5));
    assertThat(found.changedRatio()).isEqualTo(625 / 40_000.0);
    BufferedImage difference = Images.read(found.differencePng());
    assertThat(List.of(difference.getRGB(10, 10), difference.getRGB(9, 10)))
        .containsExactly(0xffff0000, 0xffffffff);
    BufferedImage heat = Images.read(found.heatMapPng(10));
    assertThat(List.of(heat.getRGB(10, 10), heat.getRGB(159, 159), heat.getRGB(100, 100)))
        .startsWith(0xffff0000)
        .endsWith(0xffffffff)
        .doesNotHaveDuplicates();
  }

  @Test
  void aThinRingMovedByAFractionOfAPixelIsTheSameButNotInAnotherColourOrPlace() {
    Path ring = ring(0, Color.BLACK);

    assertThat(comparer.compare(ring, ring(0.3, Color.BLACK)).changedPixels()).isLessThan(10);
    assertThat(comparer.compare(ring, ring(0, new Color(140, 0, 0))).changedPixels())
        .isGreaterThan(300);
    assertThat(comparer.compare(ring, ring(3, Color.BLACK)).changedPixels()).isGreaterThan(300);
  }

  @ParameterizedTest
  @CsvSource({"200,201,STABLE", "200,196,STABLE", "200,205,SIZE_MISMATCH", "201,200,SIZE_MISMATCH"})
  void onlyASmallChangeInHeightIsTolerated(int width, int height, Verdict verdict) {
    Consumer<Graphics2D> content = g -> Images.speckle(g, new Region(0, 0, 200, 100), 1);

    assertThat(
            comparer.compare(image(content), Images.save(folder, width, height, content)).verdict())
        .isEqualTo(verdict);
  }

  @Test
  void aHugeOrBrokenFileIsRefused() {
    byte[] good =
        Images.png(Images.draw(200, 200, g -> Images.speckle(g, new Region(0, 0, 99, 99), 1)));
    byte[] flipped = good.clone();
    flipped[100] ^= 1;
    byte[] huge = good.clone();
    ByteBuffer.wrap(huge).putInt(16, 10_001).putInt(20, 10_000);
    Map.of(
            flipped,
            "corrupt",
            huge,
            "100 megapixels",
            Arrays.copyOf(good, 200),
            "cut short",
            new byte[0],
            "not a PNG")
        .forEach(
            (bytes, why) ->
                assertThatThrownBy(
                        () ->
                            comparer.compare(Images.save(folder, bytes), Images.save(folder, good)))
                    .isInstanceOf(DiwallException.class)
                    .hasMessageContaining(why));
  }

  private Path ring(double offset, Color colour) {
    return image(
        g -> {
          g.setColor(colour);
          g.draw(new Ellipse2D.Double(20 + offset, 20, 150, 150));
        });
  }

  private Path image(Consumer<Graphics2D> drawing) {
    return Images.save(folder, 200, 200, drawing);
  }
}
