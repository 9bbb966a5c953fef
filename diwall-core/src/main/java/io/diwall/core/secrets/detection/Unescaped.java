package io.diwall.core.secrets.detection;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A text with one layer of percent, HTML and backslash escapes undone, and the way back. */
public final class Unescaped {
  public static final int LONGEST_ESCAPE = 12;

  private static final Map<String, String> ENTITIES =
      Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", "\u00a0");

  private final String source;
  private final StringBuilder out;

  /** Pairs of offsets, here and in the source, from which the two texts run in step. */
  private int[] anchors = new int[16];

  private int anchorCount;
  private int copied;

  private Unescaped(String source) {
    this.source = source;
    this.out = new StringBuilder();
  }

  public static boolean mayStart(char c) {
    return c == '%' || c == '&' || c == '\\';
  }

  /**
   * Gives the offset at which the next escape may start, or the text's length. It must be asked
   * with offsets that never go back.
   */
  public static IntUnaryOperator starts(String text) {
    int[] next = {-1, -1, -1};
    return from -> {
      for (int i = 0; i < next.length; i++) {
        if (next[i] < from) {
          int at = text.indexOf("%&\\".charAt(i), from);
          next[i] = at < 0 ? text.length() : at;
        }
      }
      return Math.min(next[0], Math.min(next[1], next[2]));
    };
  }

  /** Returns null if the text has no escape. */
  public static @Nullable Unescaped of(String text) {
    var result = new Unescaped(text);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (mayStart(c)) {
        int end = c == '%' ? result.percent(i) : c == '&' ? result.entity(i) : result.backslash(i);
        i = Math.max(i, end - 1);
      }
    }
    if (result.copied == 0) {
      return null;
    }
    result.out.append(text, result.copied, text.length());
    return result;
  }

  public String text() {
    return out.toString();
  }

  /** Maps an offset between two characters back to the source. */
  public int sourceOffset(int offset) {
    int low = -1;
    for (int high = anchorCount - 1; low < high; ) {
      int middle = (low + high + 1) / 2;
      if (anchors[2 * middle] <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low < 0 ? offset : anchors[2 * low + 1] + offset - anchors[2 * low];
  }

  private int emit(int start, int end, int codePoint) {
    if (!Character.isValidCodePoint(codePoint)) {
      return start;
    }
    out.append(source, copied, start).appendCodePoint(codePoint);
    copied = end;
    if (2 * anchorCount == anchors.length) {
      anchors = Arrays.copyOf(anchors, anchors.length * 2);
    }
    anchors[2 * anchorCount] = out.length();
    anchors[2 * anchorCount++ + 1] = end;
    return end;
  }

  private int percent(int at) {
    if (source.startsWith("%u", at)) {
      return emit(at, at + 6, number(at + 2, at + 6, 16));
    }
    int first = number(at + 1, at + 3, 16);
    int length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC2 ? 2 : 1;
    int codePoint = first & (0xFF >> (length + 1));
    for (int i = 1; i < length; i++) {
      int next =
          source.startsWith("%", at + 3 * i) ? number(at + 3 * i + 1, at + 3 * i + 3, 16) : -1;
      if ((next & 0xC0) != 0x80) {
        return emit(at, at + 3, first); // Not UTF-8, so Latin-1.
      }
      codePoint = codePoint << 6 | (next & 0x3F);
    }
    return emit(at, at + 3 * length, length == 1 ? first : codePoint);
  }

  private int entity(int at) {
    int end = at + 1;
    while (end < source.length()
        && end < at + LONGEST_ESCAPE - 1
        && (Character.isLetterOrDigit(source.charAt(end)) || source.charAt(end) == '#')) {
      end++;
    }
    if (!source.startsWith(";", end)) {
      return at;
    }
    if (source.startsWith("&#", at)) {
      boolean hex = source.regionMatches(true, at, "&#x", 0, 3);
      return emit(at, end + 1, number(at + (hex ? 3 : 2), end, hex ? 16 : 10));
    }
    String named = ENTITIES.get(source.substring(at + 1, end).toLowerCase(Locale.ROOT));
    return named == null ? at : emit(at, end + 1, named.charAt(0));
  }

  private int backslash(int at) {
    char kind = at + 1 < source.length() ? source.charAt(at + 1) : ' ';
    if (kind == 'u' || kind == 'U' || kind == 'x') {
      int end = at + (kind == 'x' ? 4 : 6);
      return emit(at, end, number(at + 2, end, 16));
    }
    int index = "nrtbf\\/\"'".indexOf(kind);
    return index < 0 ? at : emit(at, at + 2, "\n\r\t\b\f\\/\"'".charAt(index));
  }

  /** Returns -1 unless the range holds digits only. */
  private int number(int start, int end, int radix) {
    long value = 0;
    for (int i = start; i < end; i++) {
      int digit =
          i < source.length() && source.charAt(i) < 128
              ? Character.digit(source.charAt(i), radix)
              : -1;
      if (digit < 0) {
        return -1;
      }
      value = value * radix + digit;
    }
    return start == end || value > Character.MAX_CODE_POINT ? -1 : (int) value;
  }
}
