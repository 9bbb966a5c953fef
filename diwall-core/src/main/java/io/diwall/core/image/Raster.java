package io.diwall.core.image;

import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * A capture's pixels, laid out as PNG rows so that they are read and written without conversion.
 * ImageIO takes several times as long, and would bring in the desktop module.
 */
public final class Raster {
  private static final long SIGNATURE = 0x89504E470D0A1A0AL;
  private static final int IHDR = 0x49484452;
  private static final int IDAT = 0x49444154;
  private static final int IEND = 0x49454E44;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  private final int width;
  private final int height;
  private final int channels;
  private final int stride;

  /** Each row starts with its filter byte, which is 0 once decoded. */
  private final byte[] rows;

  private Raster(int width, int height, int channels) {
    this.width = width;
    this.height = height;
    this.channels = channels;
    this.stride = width * channels + 1;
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
    ByteBuffer in = ByteBuffer.wrap(png);
    if (in.getLong() != SIGNATURE
        || png[24] != 8
        || (png[25] != 2 && png[25] != 6)
        || png[28] != 0) {
      throw new IllegalArgumentException("not an 8-bit colour PNG");
    }
    var raster = new Raster(widthOf(png), heightOf(png), png[25] == 2 ? 3 : 4);
    var inflater = new Inflater();
    int filled = 0;
    try {
      while (in.remaining() >= 12) {
        int length = in.getInt();
        if (in.getInt() == IDAT) {
          inflater.setInput(png, in.position(), length);
          filled += inflater.inflate(raster.rows, filled, raster.rows.length - filled);
        }
        in.position(in.position() + length + 4);
      }
    } catch (DataFormatException e) {
      throw new IllegalArgumentException("a damaged PNG", e);
    } finally {
      inflater.end();
    }
    if (filled != raster.rows.length) {
      throw new IllegalArgumentException("a truncated PNG");
    }
    for (int y = 0; y < raster.height; y++) {
      raster.unfilter(y);
    }
    return raster;
  }

  private void unfilter(int y) {
    int start = y * stride + 1;
    int end = start + stride - 1;
    int filter = rows[start - 1];
    rows[start - 1] = 0;
    if (filter == 2 && y > 0) {
      // Eight additions at once, each kept from carrying into the next.
      int i = start;
      for (; i + 8 <= end; i += 8) {
        long own = (long) LONGS.get(rows, i);
        long up = (long) LONGS.get(rows, i - stride);
        LONGS.set(rows, i, ((own & LOW_BITS) + (up & LOW_BITS)) ^ ((own ^ up) & ~LOW_BITS));
      }
      for (; i < end; i++) {
        rows[i] = (byte) (rows[i] + rows[i - stride]);
      }
    } else if (filter != 0) {
      for (int i = start; i < end; i++) {
        boolean first = i < start + channels;
        int left = first ? 0 : rows[i - channels] & 0xFF;
        int up = y == 0 ? 0 : rows[i - stride] & 0xFF;
        int predicted =
            switch (filter) {
              case 1 -> left;
              case 2 -> up;
              case 3 -> (left + up) / 2;
              default -> paeth(left, up, first || y == 0 ? 0 : rows[i - stride - channels] & 0xFF);
            };
        rows[i] = (byte) (rows[i] + predicted);
      }
    }
  }

  private static int paeth(int left, int up, int corner) {
    int fromLeft = Math.abs(up - corner);
    int fromUp = Math.abs(left - corner);
    int fromCorner = Math.abs(left + up - 2 * corner);
    return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
  }

  public Box bounds() {
    return new Box(0, 0, width, height);
  }

  /** Paints an opaque rectangle. */
  public void fill(Box box, int rgb) {
    Box area = box.within(bounds());
    if (area.area() == 0) {
      return;
    }
    int first = area.top() * stride + 1 + area.left() * channels;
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
      int green = y * stride + 2 + area.left() * channels;
      for (int x = 1; x < area.width(); x++, green += channels) {
        edges += Math.abs((rows[green] & 0xFF) - (rows[green + channels] & 0xFF)) > 24 ? 1 : 0;
      }
    }
    return edges;
  }

  public byte[] encode() {
    var png = new ByteArrayOutputStream(rows.length / 16);
    png.writeBytes(ByteBuffer.allocate(8).putLong(SIGNATURE).array());
    chunk(
        png,
        IHDR,
        ByteBuffer.allocate(13)
            .putInt(width)
            .putInt(height)
            .put((byte) 8)
            .put((byte) (channels == 3 ? 2 : 6))
            .array(),
        13);
    var deflater = new Deflater(Deflater.BEST_SPEED);
    try {
      deflater.setInput(rows);
      deflater.finish();
      byte[] buffer = new byte[1 << 17];
      while (!deflater.finished()) {
        chunk(png, IDAT, buffer, deflater.deflate(buffer));
      }
    } finally {
      deflater.end();
    }
    chunk(png, IEND, new byte[0], 0);
    return png.toByteArray();
  }

  private static void chunk(ByteArrayOutputStream png, int type, byte[] data, int length) {
    byte[] head = ByteBuffer.allocate(8).putInt(length).putInt(type).array();
    var crc = new CRC32();
    crc.update(head, 4, 4);
    crc.update(data, 0, length);
    png.writeBytes(head);
    png.write(data, 0, length);
    png.writeBytes(ByteBuffer.allocate(4).putInt((int) crc.getValue()).array());
  }
}
