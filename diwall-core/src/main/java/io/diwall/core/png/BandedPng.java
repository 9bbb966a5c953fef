package io.diwall.core.png;

import java.io.ByteArrayOutputStream;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Adler32;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/**
 * Writes one page's captures. Each band of rows is compressed by itself, so that one which is as in
 * the last capture costs only a comparison. Thread-safe.
 */
public final class BandedPng {
  private static final int BAND_ROWS = 48;

  /** A whole page is seldom captured twice, and would hold much memory. */
  private static final int MAX_KEPT_BYTES = 16 << 20;

  private static final byte[] ZLIB_HEADER = {0x78, 0x01};
  private static final byte[] EMPTY_LAST_BLOCK = {0x03, 0x00};
  private static final byte SAME_AS_ABOVE = 2;

  @SuppressWarnings("ArrayRecordComponent") // A carrier that is never compared.
  private record Written(byte[] rows, int stride, List<byte[]> bands) {}

  private SoftReference<@Nullable Written> last = new SoftReference<>(null);

  /** Takes RGB or RGBA rows, which must not change afterwards. */
  public synchronized byte[] write(byte[] rows, int width, int channels) {
    int stride = width * channels;
    Written before = last.get();
    var bands = new ArrayList<byte[]>();
    var checksum = new Adler32();
    byte[] filtered = new byte[BAND_ROWS * (1 + stride)];
    for (int from = 0; from < rows.length; from += BAND_ROWS * stride) {
      int to = Math.min(rows.length, from + BAND_ROWS * stride);
      int length = filter(rows, from, to, stride, filtered);
      checksum.update(filtered, 0, length);
      boolean same =
          before != null
              && before.stride() == stride
              && before.rows().length == rows.length
              && Arrays.equals(rows, from, to, before.rows(), from, to);
      bands.add(
          same && before != null ? before.bands().get(bands.size()) : deflate(filtered, length));
    }
    if (rows.length <= MAX_KEPT_BYTES) {
      last = new SoftReference<>(new Written(rows, stride, bands));
    }
    var data = new ByteArrayOutputStream();
    data.writeBytes(ZLIB_HEADER);
    bands.forEach(data::writeBytes);
    data.writeBytes(EMPTY_LAST_BLOCK);
    data.writeBytes(ByteBuffer.allocate(4).putInt((int) checksum.getValue()).array());
    return PngWriter.file(width, rows.length / stride, channels, new byte[0], data.toByteArray());
  }

  /** A band's first row never refers to the one above, which belongs to another band. */
  private static int filter(byte[] rows, int from, int to, int stride, byte[] filtered) {
    int end = 0;
    for (int at = from; at < to; at += stride, end += 1 + stride) {
      if (at > from && Arrays.equals(rows, at - stride, at, rows, at, at + stride)) {
        filtered[end] = SAME_AS_ABOVE;
        Arrays.fill(filtered, end + 1, end + 1 + stride, (byte) 0);
      } else {
        filtered[end] = 0;
        System.arraycopy(rows, at, filtered, end + 1, stride);
      }
    }
    return end;
  }

  /** Ends on a whole byte, and without ending the stream, so that another band can follow. */
  private static byte[] deflate(byte[] filtered, int length) {
    var deflater = new Deflater(Deflater.BEST_SPEED, true);
    try {
      deflater.setInput(filtered, 0, length);
      var out = new ByteArrayOutputStream();
      byte[] buffer = new byte[1 << 15];
      for (int count = buffer.length; count == buffer.length; out.write(buffer, 0, count)) {
        count = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
      }
      return out.toByteArray();
    } finally {
      deflater.end();
    }
  }
}
