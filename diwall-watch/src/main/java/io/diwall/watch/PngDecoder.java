package io.diwall.watch;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Decodes the kinds of PNG that browsers write, row by row, several times faster than ImageIO,
 * which gets the other kinds. Transparency is laid over white.
 */
final class PngDecoder {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private PngDecoder() {}

  static Picture decode(PngFile png) {
    int channels =
        switch (png.bytes[25]) {
          case 0 -> 1;
          case 4 -> 2;
          case 2 -> 3;
          case 6 -> 4;
          default -> 0;
        };
    boolean plain =
        channels > 0 && png.bytes[24] == 8 && png.bytes[28] == 0 && png.chunks("tRNS").isEmpty();
    return new Picture(png.width, plain ? plainRows(png, channels) : anyRows(png));
  }

  private static int[][] plainRows(PngFile png, int channels) {
    // A row starts with one pixel of zeros, the left neighbour of its first pixel.
    int end = (png.width + 1) * channels;
    byte[] row = new byte[end];
    byte[] above = new byte[end];
    byte[] zeros = new byte[end];
    int[][] rows = new int[png.height][];
    Iterator<PngFile.Chunk> data = png.chunks("IDAT").iterator();
    var inflater = new Inflater();
    try {
      for (int y = 0; y < png.height; y++) {
        for (int at = channels - 1; at < end; ) {
          int count = inflater.inflate(row, at, end - at);
          at += count;
          if (count == 0) {
            if (!inflater.needsInput() || !data.hasNext()) {
              throw png.corrupt();
            }
            PngFile.Chunk chunk = data.next();
            inflater.setInput(png.bytes, chunk.offset(), chunk.length());
          }
        }
        int filter = row[channels - 1];
        row[channels - 1] = 0;
        if (filter < 0 || filter > 4) {
          throw png.corrupt();
        }
        if (y > 0 && (filter == 2 || filter == 4) && Arrays.equals(row, zeros)) {
          rows[y] = rows[y - 1];
          continue;
        }
        unfilter(filter, row, above, channels);
        rows[y] =
            y > 0 && Arrays.equals(row, above) ? rows[y - 1] : pixels(row, png.width, channels);
        byte[] spare = above;
        above = row;
        row = spare;
      }
      return rows;
    } catch (DataFormatException e) {
      throw png.corrupt();
    } finally {
      inflater.end();
    }
  }

  private static void unfilter(int filter, byte[] row, byte[] above, int step) {
    switch (filter) {
      case 1 -> {
        for (int i = step; i < row.length; i++) {
          row[i] += row[i - step];
        }
      }
      case 2 -> {
        for (int i = step; i < row.length; i++) {
          row[i] += above[i];
        }
      }
      case 3 -> {
        for (int i = step; i < row.length; i++) {
          row[i] += (byte) (((row[i - step] & 255) + (above[i] & 255)) >> 1);
        }
      }
      case 4 -> unfilterPaeth(row, above, step);
      default -> {}
    }
  }

  /** Most of a page repeats the row above, and there eight bytes are copied at a time. */
  private static void unfilterPaeth(byte[] row, byte[] above, int step) {
    for (int i = step; i < row.length; ) {
      if (i + 8 <= row.length
          && i >= 4
          && (long) LONG.get(row, i) == 0
          && (int) INT.get(row, i - 4) == (int) INT.get(above, i - 4)) {
        do {
          LONG.set(row, i, (long) LONG.get(above, i));
          i += 8;
        } while (i + 8 <= row.length && (long) LONG.get(row, i) == 0);
      }
      for (int end = Math.min(i + 8, row.length); i < end; i++) {
        row[i] += (byte) paeth(row[i - step] & 255, above[i] & 255, above[i - step] & 255);
      }
    }
  }

  private static int paeth(int left, int up, int corner) {
    if (left == corner) {
      return up;
    }
    int toLeft = Math.abs(up - corner);
    int toUp = Math.abs(left - corner);
    int toCorner = Math.abs(left + up - 2 * corner);
    return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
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
