package io.diwall.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads text as editors save it: UTF-8, UTF-16 or UTF-32, with or without a byte order mark. */
public final class TextFiles {

  private TextFiles() {}

  /**
   * Reads a file whose first character is ASCII or a byte order mark.
   *
   * @throws CharacterCodingException for a legacy encoding, where a guess could alter a value
   */
  public static String read(Path file, int maxBytes) throws IOException {
    return new String(decode(bytes(file, maxBytes))).replaceFirst("\u001A\\z", "");
  }

  /** Reads any file, a pipe too, up to a limit. */
  public static byte[] bytes(Path file, int maxBytes) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) <= maxBytes) {
        byte[] bytes = in.readNBytes(maxBytes + 1);
        if (bytes.length <= maxBytes) {
          return bytes;
        }
      }
    }
    throw new DiwallException(
        ErrorCodes.LIMIT_EXCEEDED,
        file
            + " has more than "
            + (maxBytes < 1 << 20 ? (maxBytes >> 10) + " KB" : (maxBytes >> 20) + " MB")
            + ", the limit for such a file. Check the path, or make it smaller.");
  }

  /** A limit that leaves room to work on what was read: a share of the heap, within bounds. */
  public static int shareOfHeap(int divisor, int mostMegabytes) {
    return (int)
        Math.min(
            (long) mostMegabytes << 20,
            Math.max(8 << 20, Runtime.getRuntime().maxMemory() / divisor));
  }

  /** Reads and closes a resource of ours, which only its own module can open. */
  public static String resource(@Nullable InputStream resource) {
    try (InputStream in = requireNonNull(resource)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Leaves no other copy of the text, which may be a secret. */
  @SuppressWarnings("deprecation") // The only constructor that every Jackson from 2.15 on has.
  public static char[] decode(byte[] bytes) throws CharacterCodingException {
    CharBuffer text;
    try {
      var context = new IOContext(new BufferRecycler(), ContentReference.unknown(), false);
      var encoding =
          new ByteSourceJsonBootstrapper(context, bytes, 0, bytes.length).detectEncoding();
      text = Charset.forName(encoding.getJavaName()).newDecoder().decode(ByteBuffer.wrap(bytes));
    } catch (IOException e) {
      throw new CharacterCodingException();
    }
    int start = 0;
    while (start < text.limit() && text.get(start) == '\uFEFF') {
      start++;
    }
    char[] chars = Arrays.copyOfRange(text.array(), start, text.limit());
    Arrays.fill(text.array(), '\0');
    return chars;
  }
}
