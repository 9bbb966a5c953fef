package io.diwall.core.secrets.detection;

import java.util.ArrayList;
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

  public static boolean isIn(String text) {
    return ALL.stream().anyMatch(text::contains);
  }

  /** Drops what was found inside a placeholder, so that cleaning twice changes nothing. */
  public static List<Span> outside(String text, List<Span> spans) {
    spans.removeIf(span -> span.end() - span.start() <= LONGEST && isInside(text, span));
    return spans;
  }

  /**
   * The stretches of a text that lie within {@code reach} of a placeholder, widened to whole words.
   */
  public static List<Span> neighbourhoods(String text, int reach) {
    var near = new ArrayList<Span>();
    for (String placeholder : List.of(SECRET, FILTERED, PARAMETER)) {
      int end = 0;
      for (int at = text.indexOf(placeholder); at >= 0; at = text.indexOf(placeholder, at + 1)) {
        int start = Math.max(0, at - reach);
        while (start > end && text.charAt(start) > ' ') {
          start--;
        }
        end = Math.max(end, Math.min(text.length(), at + reach));
        while (end < text.length() && text.charAt(end) > ' ') {
          end++;
        }
        near.add(new Span(start, end));
      }
    }
    return Span.merge(near);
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
