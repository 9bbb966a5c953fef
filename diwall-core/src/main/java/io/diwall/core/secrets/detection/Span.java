package io.diwall.core.secrets.detection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The characters of a text from {@code start} up to {@code end}. */
public record Span(int start, int end) {
  /** Sorts spans and joins those that overlap, so that the longest match wins. */
  public static List<Span> merge(List<Span> spans) {
    var sorted = new ArrayList<>(spans);
    sorted.sort(Comparator.comparingInt(Span::start));
    var merged = new ArrayList<Span>();
    for (Span span : sorted) {
      int last = merged.size() - 1;
      if (last >= 0 && span.start < merged.get(last).end) {
        merged.set(
            last, new Span(merged.get(last).start, Math.max(span.end, merged.get(last).end)));
      } else {
        merged.add(span);
      }
    }
    return merged;
  }

  public static String replace(String text, List<Span> spans, String placeholder) {
    if (spans.isEmpty()) {
      return text;
    }
    var out = new StringBuilder(text.length());
    int from = 0;
    for (Span span : merge(spans)) {
      out.append(text, from, span.start).append(placeholder);
      from = span.end;
    }
    return out.append(text, from, text.length()).toString();
  }
}
