package io.diwall.core.secrets.detection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Judges whether the words before a value name it as a secret. */
public final class Labels {
  static final int MIN_PASSWORD = 6;
  static final int REACH = 64;
  private static final int LONGEST_LABEL = 5;
  private static final Pattern LOCATION =
      Pattern.compile(
          "^[~.]{0,2}/|^[A-Za-z]:\\\\|://|^[\\w.+-]{1,64}@[\\w-]{1,64}\\.[a-z]|^[\\w-]{1,64}\\.[a-z]{2,4}$"
              + "|^\\d{1,3}(\\.\\d{1,3}){3}(:\\d++)?$|^([a-z0-9-]{1,24}+\\.){2,8}[a-z]{2,12}+(:\\d++)?$");
  static final Pattern DATE_OR_VARIABLE =
      Pattern.compile("^\\d{1,4}[-/.]\\d\\d[-/.]\\d|^[$%{][{(A-Z]|^[\\d.,]++(%|/\\d++)$");
  private static final Pattern ASIDE = Pattern.compile("\\([^()]*\\)(?=\\W*$)");

  /** What may stand between a label and its value, as in "New password for ana:". */
  private static final Pattern BRIDGE =
      Pattern.compile(
          " ((for|pour|para|für) (user )?(?!(user|account|login|host):)\\S++(?<=:)|(has"
              + " been|was|is) (re)?set to:?)\\s*+$");

  /** A variable such as {@code STRIPE_KEY}, unless its name says that the key is no secret. */
  private static final Pattern KEY_VARIABLE =
      Pattern.compile(
          "\\b(?!\\w*(PUBLI|SITE|PRIMARY|FOREIGN|SORT|PARTITION|CACHE|PROJECT))[A-Z][A-Z0-9_]*_KEY"
              + " ?=\\W*+$");

  private static final Pattern VERDICT = Pattern.compile("(?<!\\w)PASS:?\\s*+$");
  private static final Pattern TEST_NAME = Pattern.compile("[Tt]est[A-Z_s/.]|[._]spec\\.|_test");

  enum Naming {
    NONE,
    /** As in "Fix expired token": a hash or UUID that follows is an identifier. */
    MENTIONS,
    NAMES,
    /** As in "Your recovery key is now": what follows is the key, even if it has only capitals. */
    ANNOUNCES;

    boolean isOutright() {
      return this == NAMES || this == ANNOUNCES;
    }
  }

  private final SensitiveWords words;
  private final Map<String, Boolean> verdicts = new HashMap<>();

  public Labels(SensitiveWords words) {
    this.words = words;
  }

  static boolean isGenerated(String value, Naming naming) {
    return naming != Naming.NONE
        && (Randomness.isDistinctive(value)
            || (naming == Naming.ANNOUNCES && Randomness.mayBeKeyInCapitals(value)))
        && (naming.isOutright() || !Randomness.isIdentifier(value))
        && isLiteral(value);
  }

  boolean isChosen(String value, String label) {
    return value.length() >= MIN_PASSWORD
        && naming(label, value).isOutright()
        && value.chars().noneMatch(Character::isWhitespace)
        && value.chars().anyMatch(Character::isDigit)
        && lastWords(BRIDGE.matcher(label).replaceFirst(":")).stream()
            .anyMatch(Vocabulary.MEMORISED::has)
        && !DATE_OR_VARIABLE.matcher(value).find()
        && isLiteral(value);
  }

  private static boolean isLiteral(String value) {
    return !value.contains(Placeholders.PARAMETER)
        && !LOCATION.matcher(value).find()
        && !Vocabulary.ALGORITHM.has(value);
  }

  /** In a test log, "PASS" is a verdict. */
  Naming naming(String label, String value) {
    return VERDICT.matcher(label).find() && TEST_NAME.matcher(value).find()
        ? Naming.NONE
        : naming(label);
  }

  Naming naming(String text) {
    if (text.contains("_KEY") && KEY_VARIABLE.matcher(text).find()) {
      return Naming.NAMES;
    }
    String label =
        BRIDGE
            .matcher(text.indexOf('(') < 0 ? text : ASIDE.matcher(text).replaceFirst(""))
            .replaceFirst(":");
    List<String> last = mayBeLabelled(label, label.length()) ? lastWords(label) : List.of();
    int dropped = 0;
    boolean verb = false;
    while (!last.isEmpty() && !words.endsSensitive(last)) {
      String word = last.get(last.size() - 1);
      verb |= Vocabulary.VERB.has(word);
      last = dropped++ < 3 && isFiller(word) ? last.subList(0, last.size() - 1) : List.of();
    }
    if (last.isEmpty()) {
      return Naming.NONE;
    }
    String line = label.strip().substring(label.strip().lastIndexOf('\n') + 1);
    List<String> all = SensitiveWords.words(line);
    boolean owned = all.stream().anyMatch(Vocabulary.OWNER::has);
    boolean advised = Vocabulary.ADVICE.isIn(line.strip());
    if (verb || ((owned || advised) && line.matches(".*[(:]"))) {
      return Naming.ANNOUNCES;
    }
    boolean outright =
        dropped > 0
            || line.matches(".*:\\W*+|(?i).*authorization.*")
            || line.contains("=")
            || owned;
    return outright || (all.size() <= LONGEST_LABEL && !Vocabulary.EVENT.isIn(line))
        ? Naming.NAMES
        : Naming.MENTIONS;
  }

  /** Most values are ruled out by the word before them. */
  boolean mayBeLabelled(String text, int offset) {
    int floor = Math.max(0, offset - REACH);
    int end = offset;
    while (end > floor && !Character.isLetter(text.charAt(end - 1))) {
      if (text.charAt(--end) == ')') {
        return true;
      }
    }
    int start = end;
    while (start > floor && Character.isLetterOrDigit(text.charAt(start - 1))) {
      start--;
    }
    if (verdicts.size() > 5_000) {
      verdicts.clear();
    }
    return verdicts.computeIfAbsent(text.substring(start, end), this::mayEndALabel);
  }

  private boolean mayEndALabel(String word) {
    return word.equals("Basic")
        || SensitiveWords.words(word).stream()
            .anyMatch(part -> isFiller(part) || words.mayEndAStem(part));
  }

  private static boolean isFiller(String word) {
    return Vocabulary.FILLER.has(word) || Vocabulary.VERB.has(word);
  }

  private static List<String> lastWords(String label) {
    List<String> all = SensitiveWords.words(label.substring(Math.max(0, label.length() - REACH)));
    return all.subList(Math.max(0, all.size() - LONGEST_LABEL), all.size());
  }

  static boolean isSentence(String text) {
    return text.matches("(?s).*[.!]\\s*")
        || SensitiveWords.words(text).size() > LONGEST_LABEL
        || Vocabulary.ADVICE.isIn(text);
  }
}
