package io.diwall.watch;

import io.diwall.Region;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import javax.imageio.ImageIO;

/** Draws test images. */
final class Images {
  private Images() {}

  static BufferedImage draw(int width, int height, Consumer<Graphics2D> drawing) {
    var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D g = image.createGraphics();
    g.setColor(Color.WHITE);
    g.fillRect(0, 0, width, height);
    g.setColor(Color.BLACK);
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    drawing.accept(g);
    return image;
  }

  /** Fills a rectangle with dots, which like text have no two rows alike. */
  static void speckle(Graphics2D g, Region area, long seed) {
    var random = new Random(seed);
    for (int i = 0; i < area.width() * area.height() / 4; i++) {
      g.fillRect(
          area.x() + random.nextInt(area.width()), area.y() + random.nextInt(area.height()), 1, 1);
    }
  }

  static byte[] png(BufferedImage image) {
    var out = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  static BufferedImage read(byte[] png) {
    try {
      return ImageIO.read(new ByteArrayInputStream(png));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path save(Path folder, byte[] png) {
    try {
      return Files.write(Files.createTempFile(folder, "image", ".png"), png);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path save(Path folder, int width, int height, Consumer<Graphics2D> drawing) {
    return save(folder, png(draw(width, height, drawing)));
  }
}
