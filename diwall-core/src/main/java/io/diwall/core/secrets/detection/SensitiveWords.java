package io.diwall.core.secrets.detection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from a name or label whether it stands for a secret. */
public final class SensitiveWords {

  private static final Pattern MARKS = Pattern.compile("\\p{M}+");

  private static final int MAX_LENGTH = 200;
  private static final List<String> STEMS = joined(Vocabulary.STEM.entries());

  private final List<String> extra;
  private final Map<String, Boolean> verdicts = new HashMap<>();

  public SensitiveWords(List<String> extra) {
    this.extra = joined(extra);
  }

  private static List<String> joined(List<String> names) {
    return names.stream()
        .map(name -> String.join("", words(name)))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** Splits at signs, digits and changes of case, and folds case and accents. */
  public static List<String> words(String text) {
    String plain = text.substring(0, Math.min(text.length(), MAX_LENGTH));
    if (plain.getBytes(UTF_8).length > plain.length()) {
      plain = MARKS.matcher(Normalizer.normalize(plain, Normalizer.Form.NFD)).replaceAll("");
    }
    var words = new ArrayList<String>();
    for (int start = 0; start < plain.length(); ) {
      int end = endOfWord(plain, start);
      if (end > start) {
        words.add(plain.substring(start, end).toLowerCase(Locale.ROOT));
      }
      start = Math.max(end, start + 1);
    }
    return words;
  }

  /** In "APIToken", the last capital belongs to the next word. */
  private static int endOfWord(String text, int start) {
    if (text.regionMatches(true, start, "2fa", 0, 3)) {
      return start + 3;
    }
    int end = start;
    while (end < text.length() && Character.isUpperCase(text.charAt(end))) {
      end++;
    }
    if (end > start + 1) {
      return end < text.length() && Character.isLowerCase(text.charAt(end)) ? end - 1 : end;
    }
    while (end < text.length()
        && Character.isLetter(text.charAt(end))
        && !Character.isUpperCase(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Whether a field's value is a word that forms show in place of the stored password. */
  public static boolean isStandIn(String value) {
    String word = value.toLowerCase(Locale.ROOT).replaceAll("^[_*(<\\[]|[ _*)>\\]]", "");
    return STEMS.contains(word) || Vocabulary.STAND_IN.has(word);
  }

  /** Whether a vault entry's name says that it is no login password. */
  public static boolean namesAKey(String name) {
    List<String> words = words(name);
    return words.stream().anyMatch(Vocabulary.KEY::has)
        && words.stream().noneMatch(Vocabulary.LOGIN::has);
  }

  public boolean isSensitive(String text) {
    if (verdicts.size() > 5_000) {
      verdicts.clear();
    }
    return !text.isEmpty()
        && verdicts.computeIfAbsent(
            text.substring(0, Math.min(text.length(), MAX_LENGTH)),
            key -> judge(words(key), false));
  }

  /** Whether the text's last words name a secret, as in "Your new API key". */
  boolean endsSensitive(List<String> words) {
    return judge(words, true);
  }

  boolean mayEndAStem(String word) {
    return endOfStem(List.of(word), 0) == 0
        || Stream.concat(STEMS.stream(), extra.stream())
            .anyMatch(stem -> stem.endsWith(word) || (stem + "s").endsWith(word));
  }

  private boolean judge(List<String> words, boolean lastOnly) {
    for (int i = 0; i < words.size(); i++) {
      int last = endOfStem(words, i);
      if (last >= 0 && (!lastOnly || last == words.size() - 1) && !isAbout(words, i, last)) {
        return true;
      }
    }
    return false;
  }

  /** The index of the word in which a stem that starts in word {@code first} ends, or -1. */
  private int endOfStem(List<String> words, int first) {
    String word = words.get(first);
    if (Vocabulary.SHORT.has(word) || extra.contains(word)) {
      return first;
    }
    for (List<String> stems : List.of(STEMS, extra)) {
      for (String stem : stems) {
        int at = word.indexOf(stem);
        // A host's short word counts only whole.
        if (at >= 0
            && (stem.length() > 4 || STEMS.contains(stem))
            && !Vocabulary.LOOKALIKE.has(word.substring(at))
            && !Vocabulary.ABOUT.has(word.substring(at + stem.length()))) {
          return first;
        }
        int end = at < 0 && stem.startsWith(word) ? spelledUpTo(stem, words, first) : -1;
        if (end >= 0) {
          return end;
        }
      }
    }
    return -1;
  }

  private static int spelledUpTo(String stem, List<String> words, int first) {
    var joined = new StringBuilder();
    for (int i = first; i < words.size() && stem.startsWith(joined.toString()); i++) {
      String spelled = joined.append(words.get(i)).toString();
      if (spelled.equals(stem) || spelled.equals(stem + "s")) {
        return i;
      }
    }
    return -1;
  }

  private static boolean isAbout(List<String> words, int first, int last) {
    int before = first - 1;
    while (before >= 0 && Vocabulary.OF.has(words.get(before))) {
      before--;
    }
    return (last + 1 < words.size() && Vocabulary.ABOUT.has(words.get(last + 1)))
        || (first > 0 && Vocabulary.NOT_BEFORE.has(words.get(first - 1)))
        || (first > 2 && Vocabulary.PURPOSE.has(String.join(" ", words.subList(0, first))))
        || (before >= 0
            && before < first - 1
            && !words.get(before + 1).matches("the|your|this")
            && Vocabulary.ABOUT.has(words.get(before)));
  }
}
