package io.diwall.core.text;

import java.util.Locale;

/** Small operations on text. Cut only what has been cleaned: half a secret is not recognised. */
public final class Texts {
  private Texts() {}

  /** Collapses runs of white space, drops invisible formatting characters, and trims. */
  public static String squeeze(String text) {
    var out = new StringBuilder(text.length());
    boolean space = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c <= ' ' || (c > '~' && (Character.isSpaceChar(c) || Character.isISOControl(c)))) {
        space = !out.isEmpty();
      } else if (c < 0xAD || c == 0x200D || Character.getType(c) != Character.FORMAT) {
        if (space) {
          out.append(' ');
        }
        out.append(c);
        space = false;
      }
    }
    return out.toString();
  }

  /** Shortens to {@code max} characters, the last of which is then an ellipsis. */
  public static String cut(String text, int max) {
    if (text.length() <= max) {
      return text;
    }
    return text.substring(0, Character.isHighSurrogate(text.charAt(max - 2)) ? max - 2 : max - 1)
        + "…";
  }

  /** Sets a page's words apart, on one line, so that they cannot pass for Diwall's own. */
  public static String quote(String text) {
    return '"' + squeeze(text).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** Like {@link #quote(String)} for one line of code, whose spaces and tabs all count. */
  public static String quoteExactly(String line) {
    var out = new StringBuilder("\"");
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '\t' || c == '"' || c == '\\') {
        out.append('\\').append(c == '\t' ? 't' : c);
      } else if (Character.isSpaceChar(c) || Character.isISOControl(c)) {
        out.append(' ');
      } else if (c == 0x200D || Character.getType(c) != Character.FORMAT) {
        out.append(c);
      }
    }
    return out.append('"').toString();
  }

  public static String quote(String text, int max) {
    return quote(cut(squeeze(text), max));
  }

  public static boolean containsIgnoringCase(String text, String part) {
    return text.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
  }

  /** Returns ASCII letters, digits, {@code _} and {@code -} only, 60 at most. */
  public static String fileStem(String text) {
    String stem = text.replaceAll("[^A-Za-z0-9_-]+", "_");
    return stem.substring(0, Math.min(stem.length(), 60));
  }

  /** Whether an offset cuts a word. Scripts that set no spaces have a word's edge anywhere. */
  public static boolean isInsideWord(String text, int offset) {
    return offset > 0
        && offset < text.length()
        && isSpacedLetter(text.codePointBefore(offset))
        && isSpacedLetter(text.codePointAt(offset));
  }

  private static boolean isSpacedLetter(int c) {
    return (Character.isLetterOrDigit(c) || Character.getType(c) == Character.NON_SPACING_MARK)
        && switch (Character.UnicodeScript.of(c)) {
          case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR, TIBETAN -> false;
          // The mark that lengthens a vowel in kana belongs to no one script.
          default -> c != 'ー';
        };
  }
}
