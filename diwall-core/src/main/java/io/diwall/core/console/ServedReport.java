package io.diwall.core.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends a report with its captures inside it, since its sandbox may load nothing. */
final class ServedReport {
  /** A page's words cannot pass for this, because their angle brackets are escaped. */
  private static final Pattern CAPTURE = Pattern.compile("<img [^>]*src=\"([\\w-]+\\.png)\"");

  /** A larger page would not open. */
  private static final long MAX_PICTURE_BYTES = 100 << 20;

  private ServedReport() {}

  static void send(Path report, OutputStream out) throws IOException {
    long room = MAX_PICTURE_BYTES;
    try (BufferedReader lines = Files.newBufferedReader(report)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int sent = 0;
        Matcher capture = CAPTURE.matcher(line);
        while (room > 0 && capture.find()) {
          Path file = report.resolveSibling(capture.group(1));
          if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            byte[] png = Files.readAllBytes(file);
            room -= png.length;
            out.write(
                (line.substring(sent, capture.start(1)) + "data:image/png;base64,")
                    .getBytes(UTF_8));
            out.write(Base64.getEncoder().encode(png));
            sent = capture.end(1);
          }
        }
        out.write((line.substring(sent) + "\n").getBytes(UTF_8));
      }
    }
  }
}
