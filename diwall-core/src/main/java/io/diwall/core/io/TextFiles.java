package io.diwall.core.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;

/** Reads text as editors save it: UTF-8, UTF-16 or UTF-32, with or without a byte order mark. */
public final class TextFiles {
  /** The file is longer than its reader allows. */
  public static final class TooLargeException extends IOException {
    private static final long serialVersionUID = 1L;
  }

  private TextFiles() {}

  /**
   * Reads a file whose first character is ASCII or a byte order mark.
   *
   * @throws CharacterCodingException for a legacy encoding, where a guess could alter a value
   */
  public static String read(Path file, int maxBytes) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(maxBytes + 1);
    }
    if (bytes.length > maxBytes) {
      throw new TooLargeException();
    }
    String text = charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    return text.replaceFirst("^\uFEFF+", "").replaceFirst("\u001A\\z", "");
  }

  private static Charset charset(byte[] bytes) {
    String start = HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
    if (start.matches("fffe0000|..000000")) {
      return Charset.forName("UTF-32LE");
    } else if (start.startsWith("0000")) {
      return Charset.forName("UTF-32BE");
    } else if (start.matches("(fffe|..00).*")) {
      return StandardCharsets.UTF_16LE;
    } else if (start.matches("(feff|00).*")) {
      return StandardCharsets.UTF_16BE;
    }
    return UTF_8;
  }
}
