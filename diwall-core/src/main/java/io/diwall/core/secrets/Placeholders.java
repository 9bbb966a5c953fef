package io.diwall.core.secrets;

import java.util.List;

/** What stands in for hidden text. */
public final class Placeholders {
  public static final String SECRET = "<secret_redige>";
  public static final String FILTERED = "<valeur_filtree>";
  public static final String TOO_DEEP = "<structure_tronquee>";
  public static final String WITHHELD = "<texte_retenu>";
  public static final String PARAMETER = "%3Credige%3E";

  private static final List<String> ALL = List.of(SECRET, FILTERED, TOO_DEEP, WITHHELD, PARAMETER);
  private static final int LONGEST = TOO_DEEP.length();

  private Placeholders() {}

  /** Drops what was found inside a placeholder, so that cleaning twice changes nothing. */
  static List<Span> outside(String text, List<Span> spans) {
    spans.removeIf(span -> span.end() - span.start() <= LONGEST && isInside(text, span));
    return spans;
  }

  private static boolean isInside(String text, Span span) {
    for (int start = span.start(); start >= Math.max(0, span.end() - LONGEST); start--) {
      if (text.charAt(start) == '<' || text.charAt(start) == '%') {
        for (String placeholder : ALL) {
          if (text.startsWith(placeholder, start) && span.end() <= start + placeholder.length()) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
