package io.diwall.core.guard.request;

import io.diwall.core.text.RawRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Undoes what a page's {@code CompressionStream} does, which it need not declare. */
final class Compressed {
  private Compressed() {}

  /** The bytes as they were before gzip or deflate; empty if they are too many or unreadable. */
  static Optional<byte[]> unpack(byte[] bytes) {
    if (startsWith(bytes, 0x28, 0xB5, 0x2F, 0xFD)) {
      return Optional.empty(); // Zstandard
    }
    if (startsWith(bytes, 0x1F, 0x8B)) {
      try (var in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
        return bounded(in);
      } catch (IOException damaged) {
        return Optional.empty();
      }
    }
    for (boolean bare : new boolean[] {false, true}) {
      var inflater = new Inflater(bare);
      try (var in = new InflaterInputStream(new ByteArrayInputStream(bytes), inflater)) {
        Optional<byte[]> plain = bounded(in);
        // Text can pass for a short deflate stream with more text behind it.
        if (plain.isEmpty()
            || (plain.get().length > 0 && inflater.getBytesRead() == bytes.length)) {
          return plain;
        }
      } catch (IOException notThisFormat) {
        // Most bodies are not compressed.
      } finally {
        inflater.end();
      }
    }
    return Optional.of(bytes);
  }

  private static Optional<byte[]> bounded(InputStream in) throws IOException {
    return Optional.of(in.readNBytes(RawRequest.MAX_BODY + 1))
        .filter(plain -> plain.length <= RawRequest.MAX_BODY);
  }

  private static boolean startsWith(byte[] bytes, int... magic) {
    return bytes.length >= magic.length
        && IntStream.range(0, magic.length).allMatch(i -> (bytes[i] & 0xFF) == magic[i]);
  }
}
