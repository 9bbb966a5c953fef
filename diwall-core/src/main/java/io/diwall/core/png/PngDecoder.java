package io.diwall.core.png;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Decodes the kinds of PNG that browsers write, row by row, faster than ImageIO. */
public final class PngDecoder {
  /** Takes a row's bytes, which start after one pixel of zeros and are only valid in the call. */
  public interface RowSink {
    void accept(int y, byte[] row, boolean repeatsRowAbove);
  }

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private PngDecoder() {}

  public static void decode(PngFile png, RowSink sink) {
    int channels = png.plainChannels();
    if (channels == 0) {
      throw png.corrupt();
    }
    // A row starts with one pixel of zeros, the left neighbour of its first pixel.
    int end = (png.width + 1) * channels;
    byte[] row = new byte[end];
    byte[] above = new byte[end];
    byte[] zeros = new byte[end];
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
          sink.accept(y, above, true);
          continue;
        }
        unfilter(filter, row, above, channels);
        sink.accept(y, row, y > 0 && Arrays.equals(row, above));
        byte[] spare = above;
        above = row;
        row = spare;
      }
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
}
