package io.diwall.core.png;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class BandedPngTest {
  @Test
  void eachOfASeriesOfCapturesHasItsOwnPixelsForAnotherDecoder() throws IOException {
    var random = new Random(48);
    var encoder = new BandedPng();
    byte[] rows = new byte[300 * 100 * 3];
    for (int round = 0; round < 30; round++) {
      int width = round % 10 < 8 ? 300 : 100;
      rows = rows.clone();
      // Noise of any length, so that some bands stay, and some outgrow the buffer.
      for (int at = random.nextInt(rows.length), left = random.nextInt(1 << round % 18);
          left >= 0 && at < rows.length;
          left--) {
        rows[at++] = (byte) random.nextInt();
      }

      byte[] png = encoder.write(rows, width, 3);

      BufferedImage read = ImageIO.read(new ByteArrayInputStream(png));
      byte[] back = new byte[rows.length];
      int[] samples = read.getRaster().getPixels(0, 0, width, read.getHeight(), (int[]) null);
      for (int i = 0; i < samples.length; i++) {
        back[i] = (byte) samples[i];
      }
      assertThat(back).isEqualTo(rows);
      // Reading to the end checks the stream's checksum, which ImageIO does not.
      PngFile.Chunk data = PngFile.ofCapture(png).chunks("IDAT").get(0);
      assertThat(
              new InflaterInputStream(new ByteArrayInputStream(png, data.offset(), data.length()))
                  .readAllBytes())
          .hasSize(rows.length + read.getHeight());
    }
  }
}
