package io.diwall.core.secrets.detection;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the keys whose form {@code shapes.txt} describes. */
final class KeyFormats {
  static final List<Table.Row> ROWS = Table.read("shapes.txt");

  private static final int SHORTEST = 19;
  private static final List<Pattern> PATTERNS =
      ROWS.stream().flatMap(row -> row.entries().stream()).map(Pattern::compile).toList();

  /** The patterns that two first characters leave possible, so that more rows cost no time. */
  private static final AtomicReferenceArray<List<Pattern>> BY_START =
      new AtomicReferenceArray<>(128 * 128);

  private KeyFormats() {}

  /** Looks at a run of ASCII characters. */
  static void find(String text, Span run, List<Span> spans) {
    for (int at = run.start(); at + SHORTEST <= run.end(); at++) {
      if (Character.isLetterOrDigit(text.charAt(at))
          && (at == run.start() || !Character.isLetterOrDigit(text.charAt(at - 1)))) {
        at = findAt(text, at, run.end(), spans);
      }
    }
  }

  /** Returns the last offset that needs no further look. */
  private static int findAt(String text, int start, int end, List<Span> spans) {
    int last = start;
    for (Pattern pattern : candidates(text, start)) {
      Matcher key = pattern.matcher(text).region(start, end);
      if (key.lookingAt()) {
        boolean real = key.groupCount() == 0 || Randomness.isDistinctive(key.group(1));
        if (real) {
          spans.add(new Span(start, key.end()));
        }
        // A name can hold a key, but looking again inside a very long one takes quadratic time.
        last = real || key.end() - start > 256 ? Math.max(last, key.end() - 1) : last;
      }
    }
    return last;
  }

  private static List<Pattern> candidates(String text, int at) {
    int slot = text.charAt(at) * 128 + text.charAt(at + 1);
    if (BY_START.get(slot) == null) {
      String start = text.substring(at, at + 2);
      BY_START.set(slot, PATTERNS.stream().filter(pattern -> mayStart(pattern, start)).toList());
    }
    return BY_START.get(slot);
  }

  private static boolean mayStart(Pattern pattern, String start) {
    Matcher matcher = pattern.matcher(start);
    return matcher.lookingAt() || matcher.hitEnd();
  }
}
