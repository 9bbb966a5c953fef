package io.diwall.core.handlers;

import io.diwall.core.text.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a field that sets a value in its own form from one that holds another value. */
final class Reformats {
  private static final Pattern NUMBER = Pattern.compile("-?(?!0\\d)(\\d[\\d.,' ]*+)");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** A figure with at most a currency or a unit around it. */
  private static final Pattern AMOUNT = Pattern.compile("[^\\d(+]{0,5}?(\\d[\\d.,' ’]*+)\\D{0,8}");

  /** An empty mask still draws its signs, a country code, zeros, or the letters of a date. */
  private static final Pattern EMPTY_MASK =
      Pattern.compile("(?i)(\\+\\d{1,3})?([^\\p{L}1-9]|\\b(dd|jj|tt|mm|hh|yy|aa){1,2}\\b)*+");

  private Reformats() {}

  static boolean isSameValue(String given, String held) {
    String wanted = Texts.squeeze(given);
    String shown = Texts.squeeze(held);
    if (wanted.isEmpty()) {
      return EMPTY_MASK.matcher(shown).matches();
    }
    Matcher amount = AMOUNT.matcher(shown);
    Matcher number = NUMBER.matcher(wanted);
    if (number.matches() && amount.matches()) {
      List<BigDecimal> meant = readings(number.group(1));
      List<BigDecimal> read = readings(amount.group(1));
      if (!meant.isEmpty() && !read.isEmpty()) {
        boolean negative = shown.substring(0, amount.start(1)).matches(".*[-−].*");
        return negative == wanted.startsWith("-") && !Collections.disjoint(meant, read);
      }
    }
    if (wanted.codePoints().anyMatch(Character::isLetter)) {
      // In words, an address or a path, a sign that is dropped changes the meaning.
      return letters(wanted).equals(letters(shown))
          && isSubsequence(wanted.replaceAll("[\\p{L}\\p{N} -]", ""), shown);
    }
    String digits = letters(wanted);
    boolean dialled =
        shown.startsWith("+")
            && digits.length() >= 7
            && letters(shown).matches("\\d{1,3}" + digits.replaceFirst("^0", "0?"));
    if (parts(wanted).size() == 3 && parts(shown).size() == 3 && digits.length() <= 8) {
      return parts(wanted).equals(parts(shown));
    }
    return (!digits.isEmpty() && digits.equals(letters(shown)))
        || dialled
        || (parts(wanted).size() == 2 && parts(wanted).equals(parts(shown)));
  }

  /** Its letters and digits, in lower case. */
  static String letters(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
  }

  /** The numbers that a figure can stand for; none if it is a date or the like. */
  private static List<BigDecimal> readings(String figure) {
    String bare = figure.replaceAll("[' ’]", "");
    var readings = new ArrayList<BigDecimal>();
    for (String signs : List.of(",.", ".,")) {
      String group = signs.substring(0, 1);
      String point = signs.substring(1);
      if (bare.matches(
          "(\\d+|[1-9]\\d{0,2}(\\"
              + group
              + "\\d{2,3})*\\"
              + group
              + "\\d{3})(\\"
              + point
              + "\\d*)?")) {
        readings.add(
            new BigDecimal(bare.replace(group, "").replace(point, ".")).stripTrailingZeros());
      }
    }

    return readings;
  }

  /** The numbers of a date or time, whichever end it starts from. */
  private static List<String> parts(String text) {
    var parts =
        new ArrayList<>(
            DIGITS
                .matcher(text)
                .results()
                .map(part -> part.group().replaceFirst("^0+(?=\\d)", ""))
                .toList());
    if (parts.size() == 3 && parts.get(0).length() == 4) {
      Collections.reverse(parts);
    }
    return parts;
  }

  private static boolean isSubsequence(String signs, String text) {
    int from = 0;
    for (int i = 0; i < signs.length() && from >= 0; i++) {
      int at = text.indexOf(signs.charAt(i), from);
      from = at < 0 ? at : at + 1;
    }
    return from >= 0;
  }
}
