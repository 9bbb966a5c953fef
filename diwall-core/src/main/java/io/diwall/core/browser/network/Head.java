package io.diwall.core.browser.network;

import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The first line and the headers of an HTTP/1 request or answer. */
record Head(String text) {
  /** A browser's longest address, and its headers. */
  private static final int MAX_LENGTH = 3 << 20;

  private static final Pattern LENGTH = Pattern.compile("\\d{1,18}");
  private static final Pattern PROXY_FORM = Pattern.compile("^(\\S+ )http://[^/]*");
  private static final Pattern STATUS = Pattern.compile("HTTP/\\S+ (\\d{3})");

  static Head read(InputStream from) throws IOException {
    var text = new StringBuilder();
    while (text.indexOf("\r\n\r\n", Math.max(0, text.length() - 4)) < 0) {
      int next = from.read();
      if (next < 0 || text.length() > MAX_LENGTH) {
        throw new IOException("no complete header");
      }
      text.append((char) next);
    }
    return new Head(text.toString());
  }

  String method() throws IOException {
    return word(0);
  }

  String target() throws IOException {
    return word(1);
  }

  private String word(int index) throws IOException {
    String[] words = text.split(" ", 3);
    if (words.length < 3) {
      throw new IOException("no request");
    }
    return words[index];
  }

  /** Zero if this is no answer. */
  int status() {
    Matcher status = STATUS.matcher(text);
    return status.lookingAt() ? Integer.parseInt(status.group(1)) : 0;
  }

  /** By their names in lower case. */
  Map<String, String> headers() {
    return text.lines()
        .skip(1)
        .map(line -> line.split(":", 2))
        .filter(pair -> pair.length == 2)
        .collect(
            Collectors.toMap(
                pair -> pair[0].toLowerCase(Locale.ROOT),
                pair -> pair[1].trim(),
                (first, second) -> first + ", " + second));
  }

  /** Chromium sends no chunked body over HTTP/1. */
  long bodyLength() throws IOException {
    Map<String, String> headers = headers();
    String length = headers.getOrDefault("content-length", "0");
    if (headers.containsKey("transfer-encoding") || !LENGTH.matcher(length).matches()) {
      throw new IOException("a body of unknown length");
    }
    return Long.parseLong(length);
  }

  Head with(String name, String value) {
    return new Head(text.substring(0, text.length() - 2) + name + ": " + value + "\r\n\r\n");
  }

  /** A request to a proxy, as the browser would have sent it to the server. */
  String direct() {
    return PROXY_FORM
        .matcher(text)
        .replaceFirst("$1")
        .replace("\r\nProxy-Connection:", "\r\nConnection:");
  }

  @Override
  public String toString() {
    return "An HTTP head";
  }
}
