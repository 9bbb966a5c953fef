package io.diwall.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells from a name or label, in English, French, Spanish or German, whether it stands for a
 * secret.
 */
public final class SensitiveWords {
  /** What sites call their anti-forgery tokens, as a pattern that page scripts read too. */
  public static final String CSRF = "csrf|xsrf|sectok";

  /** These match inside a word, or across words from the start of one. */
  private static final List<String> STEMS =
      List.of(
          """
          password passwd pwd passphrase passcode secret token credential apikey privatekey
          accesskey appkey applicationkey authkey signingkey encryptionkey masterkey licensekey
          licencekey setupkey recoverykey sharedkey seedphrase recoveryphrase onetimecode
          verificationcode securitycode recoverycode backupcode authcode authenticationcode
          authenticatorcode accesscode twofactor cardnumber ccnumber socialsecurity motdepasse
          phrasedepasse jeton cleapi cledapi clefapi cleprivee cledacces codedeverification
          codedesecurite codeconfidentiel codedacces codedesecours codesdesecours
          codederecuperation codesderecuperation usageunique numerodecarte cryptogramme contrasena
          contrasenia codigodeverificacion codigodeseguridad codigodeacceso codigoderecuperacion
          codigosderecuperacion codigoderespaldo codigosderespaldo numerodetarjeta llaveprivada
          passwort kennwort geheim apischlussel apischluessel privaterschlussel zugangsschlussel
          zugriffsschlussel zugangscode sicherheitscode bestatigungscode einmalcode
          wiederherstellungscode wiederherstellungsschlussel kartennummer
          """
              .split("\\s+"));

  private static final Pattern SHORT =
      Pattern.compile(
          "(user|new|old|db|admin|smtp|ftp|confirm|my|re)?(pass|pw)|mdp|t?otp|mfa|cvv|cvc|csc|pan|ssn|iban|pin|psk|jwt|bearer|clave");

  /** Ordinary words that begin like a stem. */
  private static final Pattern LOOKALIKE =
      Pattern.compile("secreta[ir]|secretion|tokeni[sz]|tokens$|passwordless|geheimtipp");

  /**
   * After a stem, or before it and "of", these make a field about the secret rather than the
   * secret.
   */
  private static final Pattern ABOUT =
      Pattern.compile(
          "names?|label|title|description|notes?|id|type|scopes?|expir.*|validity|lifetime|ttl|age|length|policy|hint|question|strength"
              + "|count|limit|budget|usage|url|uri|endpoint|path|file|prefix|header|reset|manager|method|provider|rate|mark|date|holder|link"
              + "|nom|duree|longueur|indice|nombre|caducidad|duracion|longitud|pista|tipo|ablauf.*|lange|hinweis|richtlinie|bezeichnung|dauer");

  private static final Set<String> OF =
      Set.of("of", "the", "your", "this", "du", "de", "la", "le", "d", "del", "des", "der");
  private static final Set<String> NOT_BEFORE =
      Set.of(
          "forgot",
          "delivery",
          "postal",
          "boarding",
          "day",
          "season",
          "max",
          "map",
          "search",
          "filter",
          "palabra",
          "palabras");

  /** In "Enter your address to reset your password", the password is only the purpose. */
  private static final Pattern PURPOSE =
      Pattern.compile(
          ".+ (to (reset|recover)|pour reinitialiser|para (restablecer|recuperar))( \\w+)?");

  private static final Set<String> STAND_INS =
      Set.of("unchanged", "redacted", "hidden", "masked", "placeholder", "dummy");
  private static final Pattern MARKS = Pattern.compile("\\p{M}+");

  private static final int MAX_LENGTH = 200;

  private final List<String> extra;
  private final Map<String, Boolean> verdicts = new HashMap<>();

  public SensitiveWords(List<String> extra) {
    this.extra =
        extra.stream()
            .map(word -> String.join("", words(word)))
            .filter(word -> !word.isEmpty())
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
  static boolean isStandIn(String value) {
    String word = value.toLowerCase(Locale.ROOT).replaceAll("^[_*(<\\[]|[ _*)>\\]]", "");
    return STEMS.contains(word) || STAND_INS.contains(word);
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
    if (word.equals("2fa") || SHORT.matcher(word).matches() || extra.contains(word)) {
      return first;
    }
    for (List<String> stems : List.of(STEMS, extra)) {
      for (String stem : stems) {
        int at = stem.length() > 4 || stem.equals("pwd") ? word.indexOf(stem) : -1;
        if (at >= 0
            && !LOOKALIKE.matcher(word.substring(at)).lookingAt()
            && !ABOUT.matcher(word.substring(at + stem.length())).matches()) {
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
    while (before >= 0 && OF.contains(words.get(before))) {
      before--;
    }
    return (last + 1 < words.size() && ABOUT.matcher(words.get(last + 1)).matches())
        || (first > 0 && NOT_BEFORE.contains(words.get(first - 1)))
        || (first > 2 && PURPOSE.matcher(String.join(" ", words.subList(0, first))).matches())
        || (before >= 0
            && before < first - 1
            && !words.get(before + 1).matches("the|your|this")
            && ABOUT.matcher(words.get(before)).matches());
  }
}
