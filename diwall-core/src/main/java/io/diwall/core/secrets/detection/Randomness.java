package io.diwall.core.secrets.detection;

import java.util.List;
import java.util.regex.Pattern;

/** Tells generated strings from words, names and numbers. */
public final class Randomness {
  private static final Pattern WORD =
      Pattern.compile(
          "\\d++|(\\p{Ll}++|\\p{Lu}++|\\p{Lu}\\p{Ll}++)\\d{0,4}+|\\d{1,4}+\\p{L}{1,2}+|\\d++T\\d++Z?");
  private static final Pattern HASH_OR_UUID = Pattern.compile("[0-9a-fA-F-]++");
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "#?[0-9a-fA-F-]++|[A-Z]{2,5}[-/#][A-Z0-9/-]++|[a-z]{2,5}_[A-Za-z0-9]{14,24}+");
  private static final Pattern NAME_PART =
      Pattern.compile("[A-Za-z][a-z]++(?:[A-Z][a-z]{2,}+|[A-Z]?\\d{1,3}+(?![a-z]))++");
  private static final Pattern SLUG_PART =
      Pattern.compile("[a-z]{0,12}+\\d{0,2}+[a-z]{0,8}+|[A-Z]{0,12}+\\d{0,2}+[A-Z]{0,8}+");
  private static final Pattern HOST_NAME =
      Pattern.compile("[a-z][a-z0-9]{0,11}+([-.][a-z0-9]{1,12}+){1,8}+");
  private static final Pattern HOST_WORD =
      Pattern.compile("(?<![^-.])(?=[a-z]*[g-z])[a-z]{3,}+\\d{0,3}+[a-z]?(?![^-.])");
  private static final Pattern STATUS_WORD =
      Pattern.compile("(?!.*[^AEIOUY]{5})[A-Z]*(ED|ING|BLE|IVE|[AO]RY|IAL|NAL|ENT|IONS?|URE|ETE)");
  private static final Alphabet RUN = new Alphabet("[A-Za-z0-9+/=_-]");
  private static final int LONGEST_WORD = 24;

  private Randomness() {}

  /** Whether some piece between the signs is no word, number or camel-case name. */
  public static boolean looksGenerated(String text) {
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || !Character.isLetterOrDigit(text.charAt(i))) {
        if (i - start > 3 && !isWord(text.substring(start, i))) {
          return true;
        }
        start = i + 1;
      }
    }
    return false;
  }

  /** Whether a value that is already suspect for its name is safe to hide everywhere. */
  public static boolean isDistinctive(String value) {
    return value.length() >= 8
        && value.length() <= 8_192
        && (looksGenerated(value)
            || (value.length() >= LONGEST_WORD
                && value.chars().allMatch(Character::isLetterOrDigit)));
  }

  /**
   * Whether a password can be hidden on pages that have never seen it, without hiding their prose.
   */
  public static boolean isNoPlainWord(String value) {
    return value.length() >= 8 && !value.matches("\\p{L}\\p{Ll}{7,13}|\\p{Lu}{8,14}");
  }

  public static boolean isHashOrUuid(String text) {
    return HASH_OR_UUID.matcher(text).matches();
  }

  /** Whether it has the form of a hash, a UUID, an order number or an id such as {@code cus_…}. */
  public static boolean isIdentifier(String text) {
    return IDENTIFIER.matcher(text).matches();
  }

  /** Whether it is made of words in camel case, as {@code useFetchV2Data.ts} is. */
  static boolean readsAsName(String text) {
    return Pattern.compile("[^A-Za-z0-9]+")
        .splitAsStream(text)
        .allMatch(
            part ->
                part.length() < 4
                    || isWord(part)
                    || (NAME_PART.matcher(part).matches() && !isHashOrUuid(part)));
  }

  /** Whether a person could have joined it from words, as {@code oauth2proxy-prod} was. */
  static boolean readsAsSlug(String text) {
    List<String> parts = Pattern.compile("[-_]").splitAsStream(text).toList();
    return parts.stream().allMatch(SLUG_PART.asMatchPredicate())
        && parts.stream().anyMatch(part -> part.matches("[A-Za-z]{3,}"))
        && parts.stream().map(String::length).distinct().count() > 1;
  }

  /** Whether it could name a machine, as {@code runner-x7k2p} does. Codes have equal groups. */
  static boolean readsAsHostName(String text) {
    return HOST_NAME.matcher(text).matches()
        && HOST_WORD.matcher(text).find()
        && !text.matches("\\w{4}(-\\w{4})++|\\w{5}(-\\w{5})++");
  }

  /** A short key may have only capitals, by chance. But "INVALIDATED" is no key. */
  public static boolean mayBeKeyInCapitals(String text) {
    return text.matches("(?=.*[A-Z])[A-Z0-9]{10,64}+") && !STATUS_WORD.matcher(text).matches();
  }

  /**
   * Runs of 32 or more letters, digits and {@code +/=_-} that are no words and have high entropy.
   */
  public static List<Span> longRandomRuns(String text) {
    List<Span> runs = RUN.runsIn(text, 32);
    runs.removeIf(
        run ->
            entropy(text, run.start(), run.end()) < 3.5
                || !looksGenerated(text.substring(run.start(), run.end())));
    return runs;
  }

  private static boolean isWord(String piece) {
    return isLowerCase(piece)
        || WORD.matcher(piece).matches()
        || (piece.chars().allMatch(Character::isLetter)
            && piece.chars().filter(Character::isUpperCase).count() * 4 <= piece.length());
  }

  private static boolean isLowerCase(String piece) {
    for (int i = 0; i < piece.length(); i++) {
      if (piece.charAt(i) < 'a' || piece.charAt(i) > 'z') {
        return false;
      }
    }
    return true;
  }

  private static double entropy(String text, int start, int end) {
    int[] counts = new int[128];
    for (int i = start; i < end; i++) {
      counts[text.charAt(i)]++;
    }
    double bits = 0;
    for (int count : counts) {
      double share = (double) count / (end - start);
      bits -= count == 0 ? 0 : share * Math.log(share) / Math.log(2);
    }
    return bits;
  }
}
