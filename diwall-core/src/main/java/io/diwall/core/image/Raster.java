package io.diwall.core.image;

import io.diwall.core.png.BandedPng;
import io.diwall.core.png.PngDecoder;
import io.diwall.core.png.PngFile;
import java.nio.ByteBuffer;

/**
 * A capture's pixels, laid out as PNG rows so that they are read and written without conversion.
 */
public final class Raster {
  private final int width;
  private final int height;
  private final int channels;
  private final int stride;

  private final byte[] rows;

  private Raster(int width, int height, int channels) {
    this.width = width;
    this.height = height;
    this.channels = channels;
    this.stride = width * channels;
    this.rows = new byte[Math.multiplyExact(stride, height)];
  }

  public static int widthOf(byte[] png) {
    return ByteBuffer.wrap(png).getInt(16);
  }

  public static int heightOf(byte[] png) {
    return ByteBuffer.wrap(png).getInt(20);
  }

  /** Reads what Chromium writes: 8-bit RGB or RGBA, not interlaced. */
  public static Raster decode(byte[] png) {
    PngFile file = PngFile.ofCapture(png);
    var raster = new Raster(file.width, file.height, file.plainChannels());
    if (raster.channels < 3) {
      throw file.corrupt();
    }
    PngDecoder.decode(
        file,
        (y, row, repeated) ->
            System.arraycopy(row, raster.channels, raster.rows, y * raster.stride, raster.stride));
    return raster;
  }

  public Box bounds() {
    return new Box(0, 0, width, height);
  }

  /** The brightness of an area that lies within the bounds, row by row. */
  public byte[] grey(Box area) {
    byte[] grey = new byte[area.width() * area.height()];
    for (int y = 0, i = 0; y < area.height(); y++) {
      int at = (area.top() + y) * stride + area.left() * channels;
      for (int x = 0; x < area.width(); x++, at += channels) {
        grey[i++] =
            (byte) (((rows[at] & 0xFF) + 2 * (rows[at + 1] & 0xFF) + (rows[at + 2] & 0xFF)) >> 2);
      }
    }
    return grey;
  }

  /** Paints an opaque rectangle. */
  public void fill(Box box, int rgb) {
    Box area = box.within(bounds());
    if (area.area() == 0) {
      return;
    }
    int first = area.top() * stride + area.left() * channels;
    int length = area.width() * channels;
    for (int i = 0; i < length; i++) {
      rows[first + i] = (byte) (i % channels == 3 ? 0xFF : rgb >> (16 - 8 * (i % channels)));
    }
    for (int y = 1; y < area.height(); y++) {
      System.arraycopy(rows, first, rows, first + y * stride, length);
    }
  }

  /**
   * Counts the sharp changes along the rows of an area: few on a plain background, many on text.
   */
  int detail(Box box) {
    Box area = box.within(bounds());
    int edges = 0;
    for (int y = area.top(); y < area.bottom(); y++) {
      int green = y * stride + 1 + area.left() * channels;
      for (int x = 1; x < area.width(); x++, green += channels) {
        edges += Math.abs((rows[green] & 0xFF) - (rows[green + channels] & 0xFF)) > 24 ? 1 : 0;
      }
    }
    return edges;
  }

  /** It must not be painted on afterwards. */
  public byte[] encode(BandedPng encoder) {
    return encoder.write(rows, width, channels);
  }
}
