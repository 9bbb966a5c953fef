package io.diwall.watch;

import io.diwall.Region;
import io.diwall.core.png.PngDecoder;
import io.diwall.core.png.PngFile;
import io.diwall.core.png.PngWriter;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Opaque RGB pixels, never changed once made. Equal neighbouring rows may share one array, which
 * makes the blank stretches of a page nearly free.
 */
final class PixelRows {
  /** Stands for a pixel that is left out. It shows as grey, and no real pixel has its top byte. */
  static final int IGNORED = 0xff808080;

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  final int width;
  final int height;
  final int[][] rows;

  PixelRows(int width, int[][] rows) {
    this.width = width;
    this.height = rows.length;
    this.rows = rows;
  }

  /** Transparency is laid over white. ImageIO reads the kinds of PNG that no browser writes. */
  static PixelRows decode(PngFile png) {
    int channels = png.plainChannels();
    if (channels == 0) {
      return new PixelRows(png.width, anyRows(png));
    }
    int[][] rows = new int[png.height][];
    PngDecoder.decode(
        png,
        (y, row, repeated) -> rows[y] = repeated ? rows[y - 1] : pixels(row, png.width, channels));
    return new PixelRows(png.width, rows);
  }

  byte[] png() {
    return PngWriter.write(
        width,
        height,
        3,
        new byte[0],
        (y, row) -> {
          int[] pixels = rows[y];
          if (y > 0 && pixels == rows[y - 1]) {
            return false;
          }
          for (int x = 0, i = 1; x < pixels.length; x++, i += 3) {
            row[i] = (byte) (pixels[x] >> 16);
            row[i + 1] = (byte) (pixels[x] >> 8);
            row[i + 2] = (byte) pixels[x];
          }
          return true;
        });
  }

  Region bounds() {
    return new Region(0, 0, width, height);
  }

  PixelRows ignoring(List<Region> areas) {
    int[][] painted = rows.clone();
    for (Region area : areas) {
      Region part = Regions.common(area, bounds());
      for (int y = part.y(); y < Regions.bottom(part); y++) {
        if (painted[y] == rows[y]) {
          painted[y] = rows[y].clone();
        }
        Arrays.fill(painted[y], part.x(), Regions.right(part), IGNORED);
      }
    }
    return new PixelRows(width, painted);
  }

  /** Returns {@code frame}, white where it is in none of the areas or off this picture. */
  PixelRows cut(Region frame, List<Region> areas) {
    int[][] cut = new int[frame.height()][frame.width()];
    for (int[] row : cut) {
      Arrays.fill(row, 0xffffff);
    }
    for (Region area : areas) {
      Region part = Regions.common(Regions.common(area, frame), bounds());
      for (int y = part.y(); y < Regions.bottom(part); y++) {
        System.arraycopy(rows[y], part.x(), cut[y - frame.y()], part.x() - frame.x(), part.width());
      }
    }
    return new PixelRows(frame.width(), cut);
  }

  /** Returns {@code count} rows from {@code top}, moved up if they would pass the bottom. */
  PixelRows band(int top, int count) {
    int from = Math.max(0, Math.min(top, height - count));
    return new PixelRows(width, Arrays.copyOfRange(rows, from, Math.min(height, from + count)));
  }

  /** The largest difference between the channels of two pixels. */
  static int distance(int a, int b) {
    int red = Math.abs(((a >> 16) & 255) - ((b >> 16) & 255));
    int green = Math.abs(((a >> 8) & 255) - ((b >> 8) & 255));
    return Math.max(Math.max(red, green), Math.abs((a & 255) - (b & 255)));
  }

  private static int[] pixels(byte[] row, int width, int channels) {
    int[] pixels = new int[width];
    if (channels == 3) {
      for (int x = 0; x < width; x++) {
        pixels[x] = (int) INT.get(row, 3 * x + 2) & 0xffffff;
      }
    } else if (channels == 4) {
      for (int x = 0; x < width; x++) {
        int rgba = (int) INT.get(row, 4 * x + 4);
        pixels[x] = overWhite(rgba >>> 8, rgba & 255);
      }
    } else {
      for (int x = 0, i = channels; x < width; x++, i += channels) {
        pixels[x] = overWhite((row[i] & 255) * 0x010101, channels == 2 ? row[i + 1] & 255 : 255);
      }
    }
    return pixels;
  }

  private static int overWhite(int rgb, int alpha) {
    if (alpha == 255) {
      return rgb;
    }
    int blended = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      blended |= (255 - (255 - ((rgb >> shift) & 255)) * alpha / 255) << shift;
    }
    return blended;
  }

  private static int[][] anyRows(PngFile png) {
    BufferedImage image;
    try {
      image = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png.bytes)));
    } catch (IOException | RuntimeException e) {
      throw png.corrupt();
    }
    int[][] rows = new int[png.height][];
    for (int y = 0; y < png.height; y++) {
      int[] argb = image.getRGB(0, y, png.width, 1, null, 0, png.width);
      Arrays.setAll(argb, x -> overWhite(argb[x] & 0xffffff, argb[x] >>> 24));
      rows[y] = argb;
    }
    return rows;
  }
}
