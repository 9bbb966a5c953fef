package io.diwall.core.mail;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What in a letter could be its code, or its sign-in link. */
final class Candidates {
  private static final Pattern CODE_WORD =
      Pattern.compile(
          "(?iu)(?<!zip |post|postal |promo |error"
              + " )(code|c[oó]digo|codice|\\botp\\b|\\bpin\\b|one.time password)(?! postal)");

  /** Digits, perhaps in two groups, or capitals with a digit; no piece of a date or an address. */
  private static final Pattern CODE =
      Pattern.compile(
          "(?<![\\p{L}\\d@#©+/-]|\\d[.:, ]|© )(\\d{3}[ -]\\d{3}|\\d{4}[ -]\\d{4}|\\d{4,10}"
              + "|(?=[A-Z-]{0,9}\\d)(?=[\\d-]{0,9}[A-Z])(?:[A-Z\\d]{3,5}-[A-Z\\d]{3,5}|[A-Z\\d]{5,10}))(?![\\p{L}\\d@/]|[.:,"
              + " -]\\d|[.-]\\p{L})");

  /** A run of characters that is too long to be a word, with a digit or a capital inside. */
  private static final Pattern TOKEN =
      Pattern.compile("[/=#](?=[\\w.%~-]{1,200}?[\\dA-Z])[\\w.%~-]{16}");

  private static final Pattern OTHER_PURPOSE =
      Pattern.compile("(?i)unsubscribe|preferences|wasn.t (me|you)|not.(me|you)\\b|revoke|delete");

  /** Its code or link would let a model choose the account's password. */
  private static final Pattern RESET =
      Pattern.compile(
          "(?iu)reset|recover|forg[eo]t|(new|change\\W+(\\w+\\W+)?)\\W?password|réinitialis|zurücksetzen|restablec");

  private Candidates() {}

  /** A code is in a sentence that speaks of one, or on a line of its own in a letter that does. */
  static Set<String> codes(Letter letter) {
    var codes = new LinkedHashSet<String>();
    if (!isAReset(letter) && CODE_WORD.matcher(letter.text()).find()) {
      for (String sentence : letter.text().split("\\n|(?<=[.!?]) ", -1)) {
        boolean named = CODE_WORD.matcher(sentence).find();
        CODE.matcher(sentence)
            .results()
            .filter(code -> named || sentence.replaceAll("[*.]", "").strip().equals(code.group()))
            .map(
                code ->
                    code.group().matches("[\\d -]+")
                        ? code.group().replaceAll("\\D", "")
                        : code.group())
            .forEach(codes::add);
      }
    }
    return codes;
  }

  /** Leaves out a site's plain pages, and the links that act on an account in another way. */
  static List<String> links(Letter letter) {
    List<String> others =
        letter.links().stream()
            .filter(
                link ->
                    isAReset(letter)
                        || RESET
                            .matcher(link.label() + " " + link.url().replaceAll("[\\w-]{24,}", ""))
                            .find()
                        || OTHER_PURPOSE
                            .matcher(link.label() + " " + link.url().replaceFirst("\\?.*", ""))
                            .find())
            .map(Letter.Link::url)
            .toList();
    return letter.links().stream()
        .map(Letter.Link::url)
        .filter(url -> TOKEN.matcher(url.replaceFirst("^\\w+://[^/?#]*", "")).find())
        .filter(url -> url.matches("(?is)https?://.*") && !others.contains(url))
        .distinct()
        .toList();
  }

  /** The subject says so. The rest of a sign-in mail often advises a reset. */
  private static boolean isAReset(Letter letter) {
    return letter.text().lines().limit(1).anyMatch(subject -> RESET.matcher(subject).find());
  }
}
