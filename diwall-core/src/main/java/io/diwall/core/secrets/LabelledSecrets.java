package io.diwall.core.secrets;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds values that only their label shows to be secrets. */
final class LabelledSecrets {
  /** A run of characters that is shorter is only found after a colon or an equals sign. */
  static final int MIN_RUN = 10;

  private static final int MIN_PASSWORD = 6;
  private static final int REACH = 64;
  private static final int LONGEST_LABEL = 5;
  private static final Pattern LOCATION =
      Pattern.compile(
          "^[~.]{0,2}/|^[A-Za-z]:\\\\|://|^[\\w.+-]{1,64}@[\\w-]{1,64}\\.[a-z]|^[\\w-]{1,64}\\.[a-z]{2,4}$"
              + "|^\\d{1,3}(\\.\\d{1,3}){3}$");
  private static final Pattern DATE_OR_VARIABLE =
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

  private static final Pattern ADVICE =
      Pattern.compile("(?i)(keep|copy|store|save|treat|never|do not) .*");
  private static final Pattern APP_PASSWORD = Pattern.compile("[a-z]{4}( [a-z]{4}){3}");
  private static final Pattern VERDICT = Pattern.compile("(?<!\\w)PASS:?\\s*+$");
  private static final Pattern TEST_NAME = Pattern.compile("[Tt]est[A-Z_s/.]|[._]spec\\.|_test");

  private static final Pattern SHOWN_ONCE =
      Pattern.compile(
          "(?i)\\b(copy|copiez|copie|kopieren)\\b|\\b(see|show|view|display).{0,24}\\b(again|once)\\b");
  private static final Pattern ENROLMENT =
      Pattern.compile("(?i)\\bQR|authenticator|two-factor|2FA");
  private static final Set<String> FILLERS =
      Set.of("is", "est", "es", "ist", "lautet", "value", "key", "code", "base");
  private static final Set<String> OWNERS =
      Set.of("your", "votre", "vos", "su", "tu", "ihr", "ihre", "dein");

  /** What commit messages and audit logs say about secrets. */
  private static final Pattern EVENT =
      Pattern.compile(
          "(?i)\\b(fix|add|remov|rotat|updat|revok|chang|delet|handl|renew|forgot|expir|invalid|missing|wrong|bump|hash|feat|chor|refactor|validat|implement)(e?s|e?d|e)?\\b|reset"
              + " password");

  private static final Pattern MEMORISED =
      Pattern.compile(".*(pass|pwd|kennwort|contrase|clave|code|codigo).*|pin|otp|pw|mdp");
  private static final Pattern CODES = Pattern.compile("(?iu)codes|c[oó]digos");
  private static final Pattern CODE =
      Pattern.compile("(?=.*[\\d-])[A-Za-z0-9-]{6,}|\\w{4,5}( \\w{4,5})+(?<=\\d)");
  private static final Pattern SEED =
      Pattern.compile(
          "[A-Z2-7]{4}([ -][A-Z2-7]{4}){3,}+|(?=.*\\d)[a-z2-7]{4}([ -][a-z2-7]{4}){3,}+");

  private enum Naming {
    NONE,
    /** As in "Fix expired token": a hash or UUID that follows is an identifier. */
    MENTIONS,
    NAMES
  }

  private final SensitiveWords words;
  private final Map<String, Boolean> verdicts = new HashMap<>();

  LabelledSecrets(SensitiveWords words) {
    this.words = words;
  }

  /** Looks at a run of characters between spaces or quotes. */
  void findInRun(String text, Span run, List<Span> spans) {
    checkGenerated(text, run.start(), run.end(), spans);
    // In name=value and name:value the label is part of the run.
    for (int i = run.start() + 1; i + MIN_PASSWORD < run.end() && i < run.start() + REACH; i++) {
      if (text.charAt(i) == '=' || text.charAt(i) == ':') {
        int stop = i + 1;
        while (stop < run.end() && text.charAt(stop) != '&' && text.charAt(stop) != ';') {
          stop++;
        }
        checkGenerated(text, i + 1, stop, spans);
        if (text.charAt(i) == ':' && isCurlUser(text, run.start())) {
          spans.add(new Span(i + 1, run.end()));
        }
      }
    }
  }

  /** Finds passwords that a person could have chosen, as in {@code DB_PASSWORD=Summer2031!}. */
  void findAssigned(String text, List<Span> spans) {
    for (char sign : new char[] {':', '='}) {
      for (int at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) {
        if (!mayAssign(text, at) || !mayBeLabelled(text, at)) {
          continue;
        }
        int start = at + 1;
        while (start < Math.min(text.length(), at + 4) && endsAValue(text.charAt(start))) {
          start++;
        }
        Matcher seed = SEED.matcher(text).region(start, Math.min(text.length(), start + 2 * REACH));
        if (seed.lookingAt() && Randomness.looksGenerated(seed.group())) {
          spans.add(new Span(start, seed.end()));
        }
        int end = start;
        boolean digits = false;
        while (end < Math.min(text.length(), start + REACH) && !endsAValue(text.charAt(end))) {
          digits |= Character.isDigit(text.charAt(end++));
        }
        if (digits && end - start >= MIN_PASSWORD && end - start < REACH) {
          String value = text.substring(start, withoutPunctuation(text, start, end));
          if (isChosen(value, labelBefore(text, at + 1))) {
            spans.add(new Span(start, start + value.length()));
          }
        }
      }
    }
  }

  /** The secrets in a text that stands by itself on a page. */
  List<String> findUnder(Captions captions, String text) {
    String value = text.strip();
    String first = value.split("\\s", 2)[0];
    List<String> labels = List.of(captions.before(), captions.column());
    String heading =
        isSentence(captions.before()) || captions.before().equals(captions.heading())
            ? captions.heading()
            : "";
    if (Stream.concat(labels.stream(), Stream.of(heading))
        .anyMatch(label -> CODES.matcher(label).find() && words.isSensitive(label))) {
      return codesIn(value);
    }
    boolean mentioned = words.isSensitive(captions.before());
    boolean introduced = mentioned && isSentence(captions.before());
    if (value.matches("[A-Z2-7]{16,64}+")
        && Randomness.looksGenerated(value)
        && ENROLMENT.matcher(captions.before() + " " + captions.heading()).find()) {
      return List.of(value);
    }
    if (SEED.matcher(value).matches()
        && (Randomness.looksGenerated(value)
            || introduced
            || labels.stream().anyMatch(words::isSensitive))) {
      return List.of(value);
    }
    if (labels.stream().anyMatch(label -> isChosen(value, label))
        || (mentioned && APP_PASSWORD.matcher(value).matches())) {
      return List.of(value);
    }
    // A list of tokens shows their names.
    if (Randomness.readsAsSlug(first)) {
      return List.of();
    }
    boolean labelled = labels.stream().anyMatch(label -> isGenerated(first, naming(label, first)));
    // In an audit log, "Token created" is followed by an id.
    boolean announced =
        mentioned && (captions.before().endsWith(":") || captions.before().equals(heading));
    Naming distant = naming(heading);
    if ((mentioned || words.isSensitive(heading))
        && isSentence(captions.before())
        && SHOWN_ONCE.matcher(captions.before()).find()) {
      distant = Naming.NAMES;
    } else if (distant == Naming.NONE && (introduced || (announced && value.length() >= 16))) {
      distant = Naming.MENTIONS;
    }
    boolean alone = value.matches("[\\w+/=.-]{12,}+") && !Randomness.readsAsName(value);
    return labelled || (alone && isGenerated(value, distant)) ? List.of(first) : List.of();
  }

  /** The codes of a list. A sentence has none, or "two-factor" would be hunted everywhere. */
  private static List<String> codesIn(String text) {
    if (isCode(text)) {
      return List.of(text);
    }
    List<String> all =
        Pattern.compile("\\s+")
            .splitAsStream(text)
            .filter(word -> !word.matches("\\P{L}{1,3}"))
            .toList();
    Set<Integer> lengths =
        all.stream().filter(LabelledSecrets::isCode).map(String::length).collect(toSet());
    // Some codes of a list have no digit, by chance.
    List<String> codes =
        all.stream()
            .filter(
                word ->
                    isCode(word)
                        || (lengths.contains(word.length()) && word.matches("[a-z]{8,}|[A-Z]{8,}")))
            .toList();
    return codes.size() * 2 >= all.size() ? codes : List.of();
  }

  private static boolean isCode(String text) {
    return CODE.matcher(text).matches() && !DATE_OR_VARIABLE.matcher(text).find();
  }

  private void checkGenerated(String text, int start, int end, List<Span> spans) {
    int last = withoutPunctuation(text, start, end);
    if (last - start >= MIN_RUN && mayBeLabelled(text, start)) {
      String value = text.substring(start, last);
      String label = labelBefore(text, start);
      boolean basic = label.endsWith("Basic ") && label.contains("uthorization");
      if (isGenerated(value, basic ? Naming.NAMES : naming(label, value))) {
        spans.add(new Span(start, start + value.length()));
      }
    }
  }

  private static boolean isGenerated(String value, Naming naming) {
    return naming != Naming.NONE
        && Randomness.isWorthHunting(value)
        && (naming == Naming.NAMES || !Randomness.isIdentifier(value))
        && isLiteral(value);
  }

  private boolean isChosen(String value, String label) {
    return value.length() >= MIN_PASSWORD
        && naming(label, value) == Naming.NAMES
        && value.chars().noneMatch(Character::isWhitespace)
        && value.chars().anyMatch(Character::isDigit)
        && lastWords(BRIDGE.matcher(label).replaceFirst(":")).stream()
            .anyMatch(word -> MEMORISED.matcher(word).matches())
        && !DATE_OR_VARIABLE.matcher(value).find()
        && isLiteral(value);
  }

  private static boolean isLiteral(String value) {
    return !value.contains(Placeholders.PARAMETER) && !LOCATION.matcher(value).find();
  }

  /** In a test log, "PASS" is a verdict. */
  private Naming naming(String label, String value) {
    return VERDICT.matcher(label).find() && TEST_NAME.matcher(value).find()
        ? Naming.NONE
        : naming(label);
  }

  private Naming naming(String text) {
    if (text.contains("_KEY") && KEY_VARIABLE.matcher(text).find()) {
      return Naming.NAMES;
    }
    String label =
        BRIDGE
            .matcher(text.indexOf('(') < 0 ? text : ASIDE.matcher(text).replaceFirst(""))
            .replaceFirst(":");
    List<String> last = mayBeLabelled(label, label.length()) ? lastWords(label) : List.of();
    int dropped = 0;
    while (!last.isEmpty() && !words.endsSensitive(last)) {
      last =
          dropped++ < 2 && FILLERS.contains(last.get(last.size() - 1))
              ? last.subList(0, last.size() - 1)
              : List.of();
    }
    if (last.isEmpty()) {
      return Naming.NONE;
    }
    String line = label.strip().substring(label.strip().lastIndexOf('\n') + 1);
    List<String> all = SensitiveWords.words(line);
    boolean outright =
        dropped > 0
            || line.matches(".*:\\W*+|(?i).*authorization.*")
            || line.contains("=")
            || all.stream().anyMatch(OWNERS::contains);
    return outright || (all.size() <= LONGEST_LABEL && !EVENT.matcher(line).find())
        ? Naming.NAMES
        : Naming.MENTIONS;
  }

  /** Most values are ruled out by the word before them. */
  private boolean mayBeLabelled(String text, int offset) {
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
            .anyMatch(part -> FILLERS.contains(part) || words.mayEndAStem(part));
  }

  private static List<String> lastWords(String label) {
    List<String> all = SensitiveWords.words(label.substring(Math.max(0, label.length() - REACH)));
    return all.subList(Math.max(0, all.size() - LONGEST_LABEL), all.size());
  }

  private static String labelBefore(String text, int start) {
    int from = start;
    // A placeholder, or a full stop, ends the label before it.
    while (from > Math.max(0, start - REACH)
        && (text.charAt(from - 1) != '>' || leadsOn(text, from, start))
        && !(text.charAt(from - 1) == '.' && text.charAt(from) == ' ')) {
      from--;
    }
    return text.substring(from, start);
  }

  /** Whether the {@code >} before an offset is that of an arrow, or of the tag around a value. */
  private static boolean leadsOn(String text, int offset, int value) {
    return text.startsWith("=>", offset - 2)
        || (offset == value
            && !text.startsWith(Placeholders.SECRET, offset - Placeholders.SECRET.length()));
  }

  /** Spares times of day and URLs the search for a label. */
  private static boolean mayAssign(String text, int sign) {
    return sign > 0
        && !Character.isDigit(text.charAt(sign - 1))
        && !text.startsWith("//", sign + 1);
  }

  private static boolean isCurlUser(String text, int start) {
    return (text.startsWith(" -u ", start - 4) || text.startsWith(" --user ", start - 8))
        && text.substring(Math.max(0, start - 300), start).contains("curl ");
  }

  private static boolean isSentence(String text) {
    return text.matches("(?s).*[.!]\\s*")
        || SensitiveWords.words(text).size() > LONGEST_LABEL
        || ADVICE.matcher(text).matches();
  }

  private static boolean endsAValue(char c) {
    return c <= ' ' || c == '"' || c == '\'' || c == '<' || c == '`';
  }

  private static int withoutPunctuation(String text, int start, int end) {
    while (end > start && ".,;:)]}".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return end;
  }
}
