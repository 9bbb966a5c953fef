package io.diwall.core.secrets.known;

import io.diwall.core.secrets.detection.Alphabet;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds values under any escaping, without knowing which. Not thread-safe.
 *
 * <p>Every escape opens with a sign. So letters and digits must match as they stand, and each sign
 * is read in every way that it could be meant: as itself, as padding, as the start of a character's
 * number ({@code =2B}, {@code \053}, {@code _x002B_}), or of its name (<code>&amp;plus;</code>,
 * {@code [at]}).
 */
final class EscapedValues {
  private static final int SHORTEST = 4;
  private static final int LONGEST = 400;
  private static final int WORD_LIMIT = 8;
  private static final int MAX_PADDING = 6;
  private static final int MAX_NAME = 10;
  private static final int MAX_DIGITS = 8;

  /** A search earns steps as it advances, up to a reserve, so its time is linear in any text. */
  private static final int STEPS_A_CHARACTER = 6;

  /** A reading that goes on fitting earns more, or noise before a value could starve it. */
  private static final int STEPS_A_FIT = 32;

  private static final int RESERVE = 50_000;
  private static final int STEPS_TO_LENGTHEN = 100;
  private static final int[] RADIXES = {16, 10, 8};
  private static final Alphabet RUN = new Alphabet("\\S");

  /** Sorted, so that those with the same start are a range: a trie that takes no memory. */
  private final List<String> values = new ArrayList<>();

  /** Hashes of the first one, two and three characters of each value. */
  private final BitSet starts = new BitSet();

  /** An escape may end on a space, as those of CSS do. */
  private int shortestRun = 3;

  /** How far before a run a value with spaces in it can start. */
  private int reach;

  void add(String value) {
    var folded = new StringBuilder();
    value.chars().filter(c -> !isSpace(c)).forEach(c -> folded.append(fold(c)));
    // Padded, a short word or number is too often something else: 1234 is not 12.34.
    boolean plain =
        value.length() < WORD_LIMIT && value.chars().allMatch(Character::isLetterOrDigit);
    int place = Collections.binarySearch(values, folded.toString());
    if (place >= 0 || plain || folded.length() < SHORTEST || folded.length() > LONGEST) {
      return;
    }
    values.add(-place - 1, folded.toString());
    for (int i = 0, hash = 0; i < 3; i++) {
      hash = hash(hash, folded.charAt(i));
      starts.set(hash);
    }
    boolean spaced = folded.length() < value.length();
    shortestRun = spaced ? 2 : shortestRun;
    reach = Math.max(reach, spaced ? value.length() : 0);
  }

  void find(String text, List<Span> spans) {
    var search = new Search(text);
    int at = 0;
    for (Span run : values.isEmpty() ? List.<Span>of() : RUN.runsIn(text, shortestRun)) {
      int lastSign = run.end() - 1;
      while (lastSign >= run.start() && Character.isLetterOrDigit(text.charAt(lastSign))) {
        lastSign--;
      }
      if (lastSign < run.start()) {
        continue;
      }
      for (at = Math.max(at, run.start() - reach); at <= lastSign; ) {
        int end = mayStartAt(text, at) ? search.endOfValueAt(at) : at;
        if (end > at) {
          spans.add(new Span(at, end));
        }
        at = Math.max(end, at + 1);
      }
    }
  }

  private boolean mayStartAt(String text, int at) {
    int hash = 0;
    for (int i = at; i < Math.min(text.length(), at + 3); i++) {
      if (!Character.isLetterOrDigit(text.charAt(i))) {
        return true;
      }
      hash = hash(hash, fold(text.charAt(i)));
      if (!starts.get(hash)) {
        return false;
      }
    }
    return true;
  }

  /** The values from {@code low} up to {@code high}, whose first {@code length} characters fit. */
  private record Candidates(int low, int high, int length) {}

  /** Tries the readings of a text, depth first. */
  private final class Search {
    private final String text;
    private int start;
    private int end;
    private int steps = RESERVE;
    private int floor;

    /** How far into the text a fit of each length has been paid for. Long ones share the last. */
    private final int[] paidTo = new int[WORD_LIMIT];

    /** Many readings lead to the same place, and what follows it is the same for all. */
    private final Map<List<Integer>, Integer> leastPadding = new HashMap<>();

    Search(String text) {
      this.text = text;
    }

    /** Returns the offset itself if no value starts there. */
    int endOfValueAt(int offset) {
      steps = (int) Math.min(RESERVE, steps + (long) STEPS_A_CHARACTER * (offset - start));
      floor = steps - steps / 4 - 1;
      start = offset;
      end = offset;
      if (!leastPadding.isEmpty()) {
        leastPadding.clear();
      }
      read(offset, new Candidates(0, values.size(), 0), 0);
      return end;
    }

    private void read(int at, Candidates fit, int padding) {
      if (at >= text.length() || padding > MAX_PADDING || steps <= floor) {
        return;
      }
      char c = text.charAt(at);
      if (fit.length() > 1 && !Character.isLetterOrDigit(c)) {
        List<Integer> place = List.of(at, fit.low(), fit.length());
        if (leastPadding.getOrDefault(place, Integer.MAX_VALUE) <= padding) {
          return;
        }
        leastPadding.put(place, padding);
      }
      steps--;
      if (c == '<' && text.startsWith(Placeholders.SECRET, at)) {
        return;
      }
      take(fold(c), at + 1, fit, STEPS_A_FIT);
      if (!Character.isLetterOrDigit(c)) {
        skip(at + 1, fit, padding);
        if (c > ' ' && c < 128) {
          readNumber(at + 1, fit, padding);
          readName(at, fit, padding);
        }
      }
    }

    private void readNumber(int at, Candidates fit, int padding) {
      int first = text.startsWith("0x", at) ? at + 1 : at;
      first += first < text.length() && "xXuU".indexOf(text.charAt(first)) >= 0 ? 1 : 0;
      first += first > at && text.startsWith("{", first) ? 1 : 0;
      for (int radix : RADIXES) {
        int code = 0;
        for (int i = first; i < Math.min(text.length(), first + MAX_DIGITS); i++) {
          int digit = Character.digit(text.charAt(i), radix);
          code = code * radix + digit;
          if (digit < 0 || code > Character.MAX_VALUE) {
            break;
          } else if (i > first) {
            take(fold(code), i + 1, fit, STEPS_A_FIT);
            if (code == 0
                || Character.isWhitespace(code)
                || (code > ' ' && !Folded.keeps((char) code))) {
              skip(i + 1, fit, padding);
            }
          }
        }
      }
    }

    /** A name in brackets stands for nothing, or for any character that would need one. */
    private void readName(int at, Candidates fit, int padding) {
      int bracket = "&<[({".indexOf(text.charAt(at));
      int close = at + 1;
      while (bracket >= 0
          && close < Math.min(text.length(), at + 1 + MAX_NAME)
          && (Character.isLetterOrDigit(text.charAt(close)) || text.charAt(close) == '/')) {
        close++;
      }
      if (close == at + 1
          || close == text.length()
          || text.charAt(close) != ";>])}".charAt(bracket)) {
        return;
      }
      skip(close + 1, fit, padding);
      for (int i = firstFrom(0, fit); i < fit.high(); ) {
        char next = values.get(i).charAt(fit.length());
        if (next >= 128 || !Character.isLetterOrDigit(next)) {
          take(next, close + 1, fit, 0);
        }
        i = firstFrom(next + 1, fit);
      }
    }

    private void skip(int to, Candidates fit, int padding) {
      if (fit.length() > 0) {
        read(to, fit, padding + 1);
      }
    }

    private void take(char c, int to, Candidates fit, int pay) {
      if (fit.length() == 0 && !starts.get(hash(0, c))) {
        return;
      }
      int low = firstFrom(c, fit);
      if (low == fit.high() || values.get(low).charAt(fit.length()) != c) {
        return;
      }
      int length = Math.min(fit.length(), paidTo.length - 1);
      if (pay > 0 && to > paidTo[length]) {
        paidTo[length] = to;
        steps += pay;
      }
      var narrowed = new Candidates(low, firstFrom(c + 1, fit), fit.length() + 1);
      if (values.get(low).length() == narrowed.length()
          && !isChance(to, narrowed.length())
          && to > end) {
        end = to;
        // Only a longer value, or a longer reading of this one, is still worth a look.
        floor =
            narrowed.high() - low > 1
                ? floor
                : Math.max(0, steps - STEPS_TO_LENGTHEN - (STEPS_A_CHARACTER - 2) * (to - start));
      }
      read(to, narrowed, 0);
    }

    /** Prose can spell a short value inside a word, or a long one across several. */
    private boolean isChance(int to, int length) {
      return (SecretSearch.cutsLatinWord(text, start) || SecretSearch.cutsLatinWord(text, to))
          && (length < WORD_LIMIT || SecretSearch.hasSpace(text, start, to));
    }

    /** The first candidate that goes on with this character or a later one. */
    private int firstFrom(int c, Candidates fit) {
      int low = fit.low();
      for (int high = fit.high(); low < high; ) {
        int middle = (low + high) >>> 1;
        String value = values.get(middle);
        if (value.length() > fit.length() && value.charAt(fit.length()) >= c) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      return low;
    }
  }

  private static char fold(int c) {
    return (char) Character.toLowerCase(c < 128 ? c : Character.toUpperCase(c));
  }

  private static boolean isSpace(int c) {
    return c <= ' ' || Character.isSpaceChar(c);
  }

  private static int hash(int before, char next) {
    return (before * 131 + next) & 0xFFFF;
  }
}
