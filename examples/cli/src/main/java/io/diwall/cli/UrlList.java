package io.diwall.cli;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.core.UserFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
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
      return UserFiles.read(file, 4 << 20);
    } catch (CharacterCodingException e) {
      throw new Refusal(
          Refusal.INVALID_ARGUMENT, 3, file + " is not in a Unicode encoding. Save it as UTF-8.");
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.FILE_NOT_FOUND, "The list " + file + " cannot be read. Check the path.");
    }
  }
}
