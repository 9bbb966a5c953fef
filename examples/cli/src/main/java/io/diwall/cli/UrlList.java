package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;

/** Reads a file with a URL a line. */
final class UrlList {
  private UrlList() {}

  static List<String> read(Path file) {
    List<String> lines = text(file).lines().toList();
    var urls = new LinkedHashSet<String>();
    for (int i = 0; i < lines.size(); i++) {
      // A # inside a URL starts its fragment, not a comment.
      String url =
          lines
              .get(i)
              .replaceAll("[\\uFEFF\\u200B\\u001A]", "")
              .replaceFirst("(^|\\h)#.*", "")
              .replaceAll("^\\h+|\\h+$", "");
      if (!url.isEmpty()) {
        try {
          urls.add(Scenario.at(url).url().orElseThrow());
        } catch (DiwallException e) {
          throw new DiwallException(e.code(), file + ", line " + (i + 1) + ": " + e.getMessage());
        }
      }
    }
    if (urls.isEmpty()) {
      throw new Refusal(Refusal.MISSING_ARGUMENT, 1, file + " has no URL. Write one a line.");
    }
    return List.copyOf(urls);
  }

  private static String text(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      return charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new Refusal(
          Refusal.INVALID_ARGUMENT, 3, file + " is not in a Unicode encoding. Save it as UTF-8.");
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.FILE_NOT_FOUND, "The list " + file + " cannot be read. Check the path.");
    }
  }

  private static Charset charset(byte[] bytes) {
    String start = HexFormat.of().formatHex(bytes, 0, Math.min(2, bytes.length));
    return start.matches("fffe|..00")
        ? StandardCharsets.UTF_16LE
        : start.matches("feff|00..") ? StandardCharsets.UTF_16BE : UTF_8;
  }
}
