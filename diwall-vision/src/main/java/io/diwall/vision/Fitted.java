package io.diwall.vision;

import io.diwall.MaskedImage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A capture of a size that the server will not change, which would shift coordinates. */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
record Fitted(byte[] png, int width, int height) {
  // Claude's limits. Two such images also fit the context that is asked of Ollama.
  private static final int MAX_SIDE = 1_568;
  private static final int MAX_PATCHES = 1_568;
  private static final int PATCH = 28;

  static Fitted of(MaskedImage image, Backend backend) {
    int multiple = backend.sideMultiple();
    int longSide = Math.max(image.width(), image.height());
    int start = Math.min(longSide, MAX_SIDE);
    while (patches(scaled(image.width(), start, longSide, multiple))
            * patches(scaled(image.height(), start, longSide, multiple))
        < backend.fewestPatches()) {
      start++;
    }
    for (int side = start; ; side--) {
      int width = scaled(image.width(), side, longSide, multiple);
      int height = scaled(image.height(), side, longSide, multiple);
      if (patches(width) * patches(height) <= MAX_PATCHES) {
        boolean same = width == image.width() && height == image.height();
        return new Fitted(same ? image.png() : resized(image.png(), width, height), width, height);
      }
    }
  }

  private static int scaled(int length, int side, int longSide, int multiple) {
    return Math.max(1, (int) Math.round((double) length * side / longSide / multiple)) * multiple;
  }

  private static int patches(int length) {
    return (length + PATCH - 1) / PATCH;
  }

  /** Works in memory, where ImageIO would use a temporary file by default. */
  private static byte[] resized(byte[] png, int width, int height) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      BufferedImage source =
          ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
      ImageIO.write(averaged(source, width, height), "png", out);
    } catch (IOException e) {
      throw Backend.failed("The capture could not be resized for the model.");
    }
    return bytes.toByteArray();
  }

  /** Averages the covered pixels, which keeps thin text legible and needs no graphics toolkit. */
  private static BufferedImage averaged(BufferedImage source, int width, int height) {
    int sourceWidth = source.getWidth();
    var target = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    double stepX = (double) sourceWidth / width;
    double stepY = (double) source.getHeight() / height;
    for (int y = 0; y < height; y++) {
      int top = (int) (y * stepY);
      int rows = Math.min((int) Math.ceil((y + 1) * stepY), source.getHeight()) - top;
      int[] band = source.getRGB(0, top, sourceWidth, rows, null, 0, sourceWidth);
      for (int x = 0; x < width; x++) {
        double red = 0.5;
        double green = 0.5;
        double blue = 0.5;
        for (int row = 0; row < rows; row++) {
          for (int column = (int) (x * stepX);
              column < Math.min((x + 1) * stepX, sourceWidth);
              column++) {
            double weight = share(column, x, stepX) * share(top + row, y, stepY);
            int rgb = band[row * sourceWidth + column];
            red += weight * ((rgb >> 16) & 255);
            green += weight * ((rgb >> 8) & 255);
            blue += weight * (rgb & 255);
          }
        }
        target.setRGB(x, y, ((int) red << 16) | ((int) green << 8) | (int) blue);
      }
    }
    return target;
  }

  /** The part of a target pixel that one source pixel covers, along one axis. */
  private static double share(int source, int target, double step) {
    return (Math.min(source + 1, (target + 1) * step) - Math.max(source, target * step)) / step;
  }
}
