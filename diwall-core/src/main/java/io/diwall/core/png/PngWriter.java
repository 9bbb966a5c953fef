package io.diwall.core.png;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Writes PNGs for speed: lightly compressed, and filtered only where a row repeats. */
public final class PngWriter {
  /** Fills a row's bytes from index 1, or returns false if it repeats the row above. */
  public interface RowSource {
    boolean fill(int y, byte[] row);
  }

  private PngWriter() {}

  /** Writes RGB (3 channels), RGBA (4), or indexes into a palette of RGB triples (1). */
  public static byte[] write(
      int width, int height, int channels, byte[] palette, RowSource source) {
    return file(width, height, channels, palette, compressed(1 + width * channels, height, source));
  }

  static byte[] file(int width, int height, int channels, byte[] palette, byte[] data) {
    boolean indexed = channels == 1;
    var out = new ByteArrayOutputStream();
    out.writeBytes(ByteBuffer.allocate(8).putLong(PngFile.SIGNATURE).array());
    chunk(
        out,
        "IHDR",
        ByteBuffer.allocate(13)
            .putInt(width)
            .putInt(height)
            .put((byte) 8)
            .put((byte) (indexed ? 3 : channels == 3 ? 2 : 6))
            .array());
    if (indexed) {
      chunk(out, "PLTE", palette);
    }
    chunk(out, "IDAT", data);
    chunk(out, "IEND", new byte[0]);
    return out.toByteArray();
  }

  private static byte[] compressed(int rowBytes, int height, RowSource source) {
    var data = new ByteArrayOutputStream();
    var deflater = new Deflater(Deflater.BEST_SPEED);
    byte[] row = new byte[rowBytes];
    byte[] sameAsAbove = new byte[rowBytes];
    sameAsAbove[0] = 2;
    try (var out = new DeflaterOutputStream(data, deflater, 1 << 16)) {
      for (int y = 0; y < height; y++) {
        out.write(source.fill(y, row) ? row : sameAsAbove);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return data.toByteArray();
  }

  public static void chunk(ByteArrayOutputStream out, String type, byte[] data) {
    ByteBuffer chunk = ByteBuffer.allocate(data.length + 12);
    chunk.putInt(data.length).put(type.getBytes(ISO_8859_1)).put(data);
    var checksum = new CRC32();
    checksum.update(chunk.array(), 4, data.length + 4);
    out.writeBytes(chunk.putInt((int) checksum.getValue()).array());
  }
}
