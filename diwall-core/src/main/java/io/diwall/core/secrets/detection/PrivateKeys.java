package io.diwall.core.secrets.detection;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds private keys in their armoured form. */
final class PrivateKeys {
  private static final Pattern HEADER =
      Pattern.compile("-----BEGIN [A-Z ]{0,30}PRIVATE KEY( BLOCK)?-----");
  private static final Pattern LINE = Pattern.compile("\\G\\s*+[A-Za-z0-9+/=]{16,}+");

  /** Two lines as wide as PEM or OpenSSH makes them, perhaps with a line number in between. */
  private static final Pattern BODY =
      Pattern.compile(
          "([A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6})?)\\s++(?:\\d{1,6}+\\s++)?[A-Za-z0-9+/]{62}");

  private PrivateKeys() {}

  static void find(String text, List<Span> spans) {
    for (int at = text.indexOf("-----BEGIN "); at >= 0; at = text.indexOf("-----BEGIN ", at + 1)) {
      Matcher header = HEADER.matcher(text).region(at, text.length());
      if (header.lookingAt()) {
        int footer = text.indexOf("-----END", header.end());
        int close = footer < 0 ? -1 : text.indexOf("-----", footer + 8);
        int end = close < 0 ? endOfLines(text, header.end()) : close + 5;
        spans.add(new Span(at, end));
        at = footer < 0 ? text.length() : end;
      }
    }
  }

  /**
   * Once its header has scrolled away, a key cannot be told from a certificate, so both are hidden.
   *
   * @return the offset up to which there is nothing more to find
   */
  static int findBody(String text, Span line, List<Span> spans) {
    if (line.end() - line.start() < 64) {
      return line.start();
    }
    Matcher body = BODY.matcher(text).region(line.start(), text.length());
    if (!body.lookingAt() || Randomness.isHashOrUuid(body.group(1))) {
      return line.start();
    }
    int end = endOfLines(text, body.end() - 62);
    String before = text.substring(Math.max(0, line.start() - 40), line.start()).strip();
    if (!before.endsWith("CERTIFICATE-----") && !before.endsWith("PUBLIC KEY-----")) {
      spans.add(new Span(line.start(), end));
    }
    // Among numbered lines, the second is also the first of the next pair.
    return body.group().matches("\\S+\\s+\\S+") ? end : line.end();
  }

  private static int endOfLines(String text, int from) {
    Matcher line = LINE.matcher(text).region(from, text.length());
    int end = from;
    while (line.find()) {
      end = line.end();
    }
    return end;
  }
}
