package io.diwall.core.secrets.known;

import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.Randomness;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.detection.Unescaped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/**
 * Finds known values in text, in time linear in the text. Not thread-safe.
 *
 * <p>Text and values are compared {@link Folded}. Each spelling is indexed by its first four
 * characters.
 */
public final class SecretSearch {
  /** Shorter values match as whole words only; distinctive pieces of this length match too. */
  private static final int WORD_LIMIT = 8;

  private static final int KEY = 4;
  private static final int FILTER_BITS = 18;
  private static final int MAX_LAYERS = 3;
  private static final int MAX_PIECES = 128;

  private enum Mode {
    WORD,
    ANYWHERE,
    /** Made of words, which prose can spell by chance: across a space, it must be whole words. */
    PHRASE,
    BASE64,
    PIECE,
    /** The start of a phrase, which across a space is mere prose. */
    PHRASE_START
  }

  /**
   * {@code length} characters of {@code chars} from {@code offset} must match.
   *
   * @param guessable whether a model could find it by trying, so that its own words must not count
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Needle(char[] chars, int offset, int length, Mode mode, boolean guessable) {}

  private final Set<String> values = new HashSet<>();
  private final Set<String> tiny = new HashSet<>();
  private final Map<Integer, List<Needle>> index = new HashMap<>();
  private final long[] filter = new long[1 << (FILTER_BITS - 6)];
  private final EscapedValues escaped = new EscapedValues();
  private final ModelWords modelWords;
  private int longest = KEY;

  /** What folding drops from the ends of values. */
  private String edges = "";

  public SecretSearch() {
    this(new ModelWords());
  }

  SecretSearch(ModelWords modelWords) {
    this.modelWords = modelWords;
  }

  /**
   * Hides a value from now on. With {@code pieces}, also what is left of it when it is cut short.
   */
  public void add(String value, boolean pieces) {
    if (value.isBlank() || (!values.add(value) && !pieces)) {
      return;
    }
    if (!value.equals(value.strip())) {
      // Pages trim what is typed before they encode it.
      add(value.strip(), pieces);
    }

    boolean word = value.length() < WORD_LIMIT;
    var seen = new HashSet<String>();
    for (String form : EncodedForms.plain(value)) {
      String folded = new Folded(form).toString();
      noteEdges(form.strip());
      boolean guessable = word && !folded.equals(new Folded(value).toString());
      if (!guessable) {
        escaped.add(form);
      }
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
                    : isPhrase(form) ? Mode.PHRASE : Mode.ANYWHERE,
                guessable));
      }
    }
    tiny.remove("");
    for (String form : EncodedForms.base64(value)) {
      char[] folded = new Folded(form).toString().toCharArray();
      if (folded.length >= KEY) {
        index(new Needle(folded, 0, folded.length, Mode.BASE64, word));
      }
    }
    if (pieces) {
      indexPieces(value);
    }
  }

  private void noteEdges(String form) {
    for (int step : new int[] {1, -1}) {
      for (int i = step > 0 ? 0 : form.length() - 1;
          i >= 0 && i < form.length() && !Folded.keeps(form.charAt(i));
          i += step) {
        edges += edges.indexOf(form.charAt(i)) < 0 ? String.valueOf(form.charAt(i)) : "";
      }
    }
  }

  private void indexPieces(String value) {
    var kept = new StringBuilder();
    value.chars().filter(c -> Folded.keeps((char) c)).forEach(kept::appendCodePoint);
    char[] folded = new Folded(value).toString().toCharArray();
    for (int i = 0; i + WORD_LIMIT <= folded.length && i < MAX_PIECES; i++) {
      if (EncodedForms.isDistinctive(kept.substring(i, i + WORD_LIMIT))) {
        index(new Needle(folded, i, WORD_LIMIT, Mode.PIECE, true));
      }
    }
    int start = EncodedForms.tellingStart(kept.toString(), WORD_LIMIT);
    if (start < folded.length) {
      index(new Needle(folded, 0, start, isPhrase(value) ? Mode.PHRASE_START : Mode.PIECE, true));
    }
  }

  private static boolean isPhrase(String value) {
    return !hasSpace(value, 0, value.length()) && !Randomness.looksGenerated(value);
  }

  static boolean hasSpace(String text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text.charAt(i) <= ' ' || Character.isSpaceChar(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private void index(Needle needle) {
    int key = 0;
    for (int i = 0; i < KEY; i++) {
      key = slide(key, needle.chars()[needle.offset() + i]);
    }
    longest = Math.max(longest, needle.chars().length);
    List<Needle> needles = index.computeIfAbsent(key, unused -> new ArrayList<>(1));
    if (needles.stream()
        .noneMatch(
            known ->
                known.mode() == needle.mode()
                    && known.offset() == needle.offset()
                    && known.length() == needle.length()
                    && Arrays.equals(known.chars(), needle.chars()))) {
      needles.add(needle);
    }
    filter[bitOf(key) >>> 6] |= 1L << bitOf(key);
  }

  /** How many values are hidden. */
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
    escaped.find(text, spans);
    for (Span stretch : layers == 0 ? List.<Span>of() : aroundEscapes(text)) {
      Unescaped inner = Unescaped.of(text.substring(stretch.start(), stretch.end()));
      if (inner != null) {
        for (Span span : findInLayers(inner.text(), layers - 1)) {
          spans.add(
              new Span(
                  stretch.start() + inner.sourceOffset(span.start()),
                  stretch.start() + inner.sourceOffset(span.end())));
        }
      }
    }
    return spans;
  }

  /** The stretches, from one space to another, that a value with an escape in it could lie in. */
  private List<Span> aroundEscapes(String text) {
    var stretches = new ArrayList<Span>();
    IntUnaryOperator next = Unescaped.starts(text);
    for (int at = next.applyAsInt(0); at < text.length(); at = next.applyAsInt(at)) {
      int floor = stretches.isEmpty() ? 0 : stretches.get(stretches.size() - 1).end();
      int start = at;
      for (int left = longest; start > floor && (left > 0 || text.charAt(start) > ' '); ) {
        left -= Folded.keeps(text.charAt(--start)) ? 1 : 0;
      }
      for (int left = longest; at < text.length() && (left > 0 || text.charAt(at) > ' '); at++) {
        char c = text.charAt(at);
        left =
            Unescaped.mayStart(c)
                ? longest + Unescaped.LONGEST_ESCAPE
                : left - (Folded.keeps(c) ? 1 : 0);
      }
      boolean joins = start == floor && !stretches.isEmpty();
      stretches.add(new Span(joins ? stretches.remove(stretches.size() - 1).start() : start, at));
    }
    return stretches;
  }

  private List<Span> findFolded(String text) {
    var folded = new Folded(text);
    char[] chars = folded.chars;
    int length = folded.length;
    var matches = new Matches(text, folded);
    long[] bits = filter;
    int window = 0;
    for (int i = 0; i < length; i++) {
      window = slide(window, chars[i]);
      int bit = bitOf(window);
      if ((bits[bit >>> 6] & (1L << bit)) != 0 && i >= KEY - 1) {
        for (Needle needle : index.getOrDefault(window, List.of())) {
          matches.check(needle, i - KEY + 1);
        }
      }
    }
    return matches.spans;
  }

  /** Verifies candidates in one folded text, and maps the matches back to the original. */
  private final class Matches {
    final List<Span> spans = new ArrayList<>();
    private final String text;
    private final char[] chars;
    private final int length;
    private int coveredTo;
    private int base64To;
    private final Folded folded;

    Matches(String text, Folded folded) {
      this.folded = folded;
      this.text = text;
      this.chars = folded.chars;
      this.length = folded.length;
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
      boolean piece = needle.mode() == Mode.PIECE || needle.mode() == Mode.PHRASE_START;
      while (piece
          && start > coveredTo
          && start + shift > 0
          && chars[start - 1] == wanted[start + shift - 1]) {
        start--;
      }
      while (piece
          && end < length
          && end + shift < wanted.length
          && chars[end] == wanted[end + shift]) {
        end++;
      }
      int from = folded.sourceOffset(start);
      int to = folded.sourceOffset(end - 1) + 1;
      boolean chance =
          switch (needle.mode()) {
            case WORD -> !isWholeWord(text, from, to);
            case PHRASE ->
                (cutsLatinWord(text, from) || cutsLatinWord(text, to)) && hasSpace(text, from, to);
            case PHRASE_START ->
                hasSpace(text, from, folded.sourceOffset(at + needle.length() - 1));
            case ANYWHERE, BASE64, PIECE -> false;
          };
      if (chance
          || (needle.guessable() && modelWords.contain(new String(chars, start, end - start)))) {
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
      // A value that is cut short may end on one of its joining signs.
      while (piece
          && end + shift < wanted.length
          && to < text.length()
          && "+-_:".indexOf(text.charAt(to)) >= 0) {
        to++;
      }
      // Folding skips joining signs, so those at a value's edge are not part of the match.
      while (from > 0 && edges.indexOf(text.charAt(from - 1)) >= 0) {
        from--;
      }
      while (to < text.length() && edges.indexOf(text.charAt(to)) >= 0) {
        to++;
      }
      spans.add(new Span(from, to));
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

  /** Other scripts may set no space between words. */
  static boolean cutsLatinWord(String text, int offset) {
    return joins(text, offset) && text.charAt(offset - 1) < 128 && text.charAt(offset) < 128;
  }

  static boolean joins(String text, int offset) {
    return offset > 0
        && offset < text.length()
        && Character.isLetterOrDigit(text.charAt(offset - 1))
        && Character.isLetterOrDigit(text.charAt(offset));
  }

  private static boolean isBase64(char c) {
    return c < 128
        && (Character.isLetterOrDigit(c) || c == '+' || c == '/' || c == '-' || c == '_');
  }

  /** A key is the low bytes of four characters in a row. */
  private static int slide(int key, char next) {
    return (key << 8) | (next & 0xFF);
  }

  private static int bitOf(int key) {
    return (key * 0x9E3779B1) >>> (32 - FILTER_BITS);
  }
}
