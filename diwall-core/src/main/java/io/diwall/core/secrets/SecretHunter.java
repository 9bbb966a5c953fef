package io.diwall.core.secrets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds known values in text, in time linear in the text. Not thread-safe.
 *
 * <p>Text and values are compared folded: without case, white space or plus signs, so that
 * wrapping, spacing and form encoding change nothing. Each spelling is indexed by its first four
 * characters.
 */
public final class SecretHunter {
  /** Shorter values match as whole words only; distinctive pieces of this length match too. */
  private static final int WORD_LIMIT = 8;

  private static final int KEY = 4;
  private static final int FILTER_BITS = 20;
  private static final int MAX_LAYERS = 3;
  private static final int MAX_PIECES = 128;
  private static final char SKIP = 0;
  private static final char[] ASCII = new char[128];

  static {
    for (char c = '!'; c < 127; c++) {
      ASCII[c] = c == '+' ? SKIP : Character.toLowerCase(c);
    }
  }

  private enum Mode {
    WORD,
    ANYWHERE,
    BASE64,
    PIECE
  }

  /** {@code length} characters of {@code chars} from {@code offset} must match. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Needle(char[] chars, int offset, int length, Mode mode) {}

  private final Set<String> values = new HashSet<>();
  private final Set<String> tiny = new HashSet<>();
  private final Map<Integer, List<Needle>> index = new HashMap<>();
  private final BitSet filter = new BitSet();
  private boolean anyHasPlus;

  /**
   * Hunts a value from now on. With {@code pieces}, also what is left of it when it is cut short.
   */
  public void add(String value, boolean pieces) {
    if (value.isBlank() || (!values.add(value) && !pieces)) {
      return;
    }
    if (!value.equals(value.strip())) {
      // Pages trim what is typed before they encode it.
      add(value.strip(), pieces);
    }
    anyHasPlus |= value.contains("+");
    boolean word = value.length() < WORD_LIMIT;
    var seen = new HashSet<String>();
    for (String form : Spellings.plain(value)) {
      String folded = fold(form);
      if (folded.length() < KEY) {
        tiny.add(form.strip());
      } else if (seen.add(folded)) {
        index(
            new Needle(
                folded.toCharArray(),
                0,
                folded.length(),
                word && form.length() < Math.max(WORD_LIMIT, 2 * value.length())
                    ? Mode.WORD
                    : Mode.ANYWHERE));
      }
    }
    tiny.remove("");
    for (String form : Spellings.base64(value)) {
      char[] folded = fold(form).toCharArray();
      if (folded.length >= KEY) {
        index(new Needle(folded, 0, folded.length, Mode.BASE64));
      }
    }
    if (pieces) {
      indexPieces(value);
    }
  }

  private void indexPieces(String value) {
    var kept = new StringBuilder();
    value.chars().filter(c -> fold((char) c) != SKIP).forEach(kept::appendCodePoint);
    char[] folded = fold(value).toCharArray();
    for (int i = 0; i + WORD_LIMIT <= folded.length && i < MAX_PIECES; i++) {
      if (Spellings.isDistinctive(kept.substring(i, i + WORD_LIMIT))) {
        index(new Needle(folded, i, WORD_LIMIT, Mode.PIECE));
      }
    }
  }

  private void index(Needle needle) {
    int key = key(needle.chars(), needle.offset());
    List<Needle> needles = index.computeIfAbsent(key, unused -> new ArrayList<>(1));
    if (needles.stream()
        .noneMatch(
            known ->
                known.mode() == needle.mode()
                    && known.offset() == needle.offset()
                    && Arrays.equals(known.chars(), needle.chars()))) {
      needles.add(needle);
    }
    filter.set(key >>> (32 - FILTER_BITS));
  }

  /** How many values are hunted. */
  public int size() {
    return values.size();
  }

  /** Returns where the values stand, in any covered encoding. The spans may overlap. */
  public List<Span> find(String text) {
    return values.isEmpty()
        ? new ArrayList<>()
        : Placeholders.outside(text, findInLayers(text, MAX_LAYERS));
  }

  private List<Span> findInLayers(String text, int layers) {
    List<Span> spans = findFolded(text);
    findTiny(text, spans);
    Unescaped inner = layers == 0 ? null : Unescaped.of(text);
    if (inner != null) {
      for (Span span : findInLayers(inner.text(), layers - 1)) {
        spans.add(new Span(inner.sourceOffset(span.start()), inner.sourceOffset(span.end())));
      }
    }
    return spans;
  }

  private List<Span> findFolded(String text) {
    char[] chars = text.toCharArray();
    int length = 0;
    for (char c : chars) {
      char folded = fold(c);
      chars[length] = folded;
      length += folded == SKIP ? 0 : 1;
    }
    var matches = new Matches(text, chars, length, anyHasPlus);
    for (int i = 0; i + KEY <= length; i++) {
      int key = key(chars, i);
      if (filter.get(key >>> (32 - FILTER_BITS))) {
        for (Needle needle : index.getOrDefault(key, List.of())) {
          matches.check(needle, i);
        }
      }
    }
    return matches.spans;
  }

  /** Verifies candidates in one folded text, and maps the matches back to the original. */
  private static final class Matches {
    final List<Span> spans = new ArrayList<>();
    private final String text;
    private final char[] chars;
    private final int length;
    private final boolean takesPlus;
    private int coveredTo;
    private int base64To;
    private int foldedCursor;
    private int textCursor = -1;

    Matches(String text, char[] chars, int length, boolean takesPlus) {
      this.takesPlus = takesPlus;
      this.text = text;
      this.chars = chars;
      this.length = length;
    }

    void check(Needle needle, int at) {
      int start = at;
      int end = at + needle.length();
      char[] wanted = needle.chars();
      if (end > length
          || (end <= coveredTo && needle.mode() != Mode.BASE64)
          || !Arrays.equals(
              chars, at, end, wanted, needle.offset(), needle.offset() + needle.length())) {
        return;
      }
      int shift = needle.offset() - at;
      while (needle.mode() == Mode.PIECE
          && start > coveredTo
          && start + shift > 0
          && chars[start - 1] == wanted[start + shift - 1]) {
        start--;
      }
      while (needle.mode() == Mode.PIECE
          && end < length
          && end + shift < wanted.length
          && chars[end] == wanted[end + shift]) {
        end++;
      }
      int from = offsetInText(start);
      int to = offsetInText(end - 1) + 1;
      if (needle.mode() == Mode.WORD && !isWholeWord(text, from, to)) {
        return;
      }
      coveredTo = Math.max(coveredTo, end);
      if (needle.mode() == Mode.BASE64) {
        // The characters on either side carry bits of the value too.
        while (from > base64To && isBase64(text.charAt(from - 1))) {
          from--;
        }
        to = Math.max(to, base64To);
        while (to < text.length() && (isBase64(text.charAt(to)) || text.charAt(to) == '=')) {
          to++;
        }
        base64To = to;
      }
      // Folding skips plus signs, so those at a value's edge are not part of the match.
      while (takesPlus && from > 0 && text.charAt(from - 1) == '+') {
        from--;
      }
      while (takesPlus && to < text.length() && text.charAt(to) == '+') {
        to++;
      }
      spans.add(new Span(from, to));
    }

    /** Matches come nearly in order, so a cursor finds their place without a table. */
    private int offsetInText(int folded) {
      for (; foldedCursor <= folded; foldedCursor++) {
        do {
          textCursor++;
        } while (fold(text.charAt(textCursor)) == SKIP);
      }
      for (; foldedCursor > folded + 1; foldedCursor--) {
        do {
          textCursor--;
        } while (fold(text.charAt(textCursor)) == SKIP);
      }
      return textCursor;
    }
  }

  private void findTiny(String text, List<Span> spans) {
    for (String form : tiny) {
      for (int at = 0; at + form.length() <= text.length(); at++) {
        if (text.regionMatches(true, at, form, 0, form.length())
            && isWholeWord(text, at, at + form.length())) {
          spans.add(new Span(at, at + form.length()));
        }
      }
    }
  }

  private static boolean isWholeWord(String text, int from, int to) {
    return !joins(text, from) && !joins(text, to);
  }

  private static boolean joins(String text, int offset) {
    return offset > 0
        && offset < text.length()
        && Character.isLetterOrDigit(text.charAt(offset - 1))
        && Character.isLetterOrDigit(text.charAt(offset));
  }

  private static boolean isBase64(char c) {
    return c < 128
        && (Character.isLetterOrDigit(c) || c == '+' || c == '/' || c == '-' || c == '_');
  }

  private static int key(char[] chars, int at) {
    return (((chars[at] * 131 + chars[at + 1]) * 131 + chars[at + 2]) * 131 + chars[at + 3])
        * 0x9E3779B1;
  }

  private static String fold(String text) {
    var out = new StringBuilder();
    text.chars().map(c -> fold((char) c)).filter(c -> c != SKIP).forEach(out::appendCodePoint);
    return out.toString();
  }

  private static char fold(char c) {
    if (c < 128) {
      return ASCII[c];
    }
    return Character.isSpaceChar(c) || Character.getType(c) == Character.FORMAT
        ? SKIP
        : Character.toLowerCase(Character.toUpperCase(c));
  }
}
