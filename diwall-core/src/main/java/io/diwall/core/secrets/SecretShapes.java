package io.diwall.core.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds secrets that no vault has seen, by their form or by the words in front of them. */
public final class SecretShapes {
  private static final Pattern JWT_REST = Pattern.compile("\\.eyJ[\\w-]{4,}+(\\.[\\w-]*+)?");
  private static final Pattern PREFIXED =
      Pattern.compile(
          "(?:(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])|AIza[\\w-]{30,}+|AGE-SECRET-KEY-1\\w{20,}+"
              + "|(?:gh[pousr]_|github_pat_|gl(?:pat|ptt|rt|dt|cbt|oas)-|gl(?:sa|c)_|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|sk-|npm_|pypi-|hf_"
              + "|do[opr]_v1_|shp(?:at|ss|ca|pa)_|dckr_pat_|lin_api_|GOCSPX-|ATATT|PMAK-|tskey-|sbp_|gsk_|tk_)([\\w-]{16,}+)"
              + "|(?:SG|ya29|hv[sb])\\.([\\w.-]{20,}+))");
  private static final Pattern PRIVATE_KEY =
      Pattern.compile("-----BEGIN [A-Z ]{0,30}PRIVATE KEY( BLOCK)?-----");
  private static final Pattern LOCATION =
      Pattern.compile(
          "^[~.]{0,2}/|^[A-Za-z]:\\\\|://|^[\\w.+-]{1,64}@[\\w-]{1,64}\\.[a-z]|^[\\w-]{1,64}\\.[a-z]{2,4}$");
  private static final Set<String> FILLERS =
      Set.of("is", "est", "es", "ist", "lautet", "value", "key", "code");
  private static final Alphabet RUN = new Alphabet("[!-~&&[^\"'<>`]]");
  private static final int SHORTEST_KEY = 19;
  private static final int MIN_LABELLED = 10;
  private static final int LABEL_REACH = 48;

  private final SensitiveWords words;

  public SecretShapes(SensitiveWords words) {
    this.words = words;
  }

  /** The spans may overlap. */
  public List<Span> find(String text) {
    var spans = new ArrayList<Span>();
    for (Span run : RUN.runsIn(text, MIN_LABELLED)) {
      if (isIrregular(text, run)) {
        inspectRun(text, run.start(), run.end(), spans);
      }
    }
    findPrivateKeys(text, spans);
    UrlSecrets.find(text, words, spans);
    return Placeholders.outside(text, spans);
  }

  /** A word with a capital first and a stop last cannot be a key. */
  private static boolean isIrregular(String text, Span run) {
    for (int i = run.start() + 1; i < run.end(); i++) {
      char c = text.charAt(i);
      if ((c < 'a' || c > 'z') && c != '.' && c != ',') {
        return true;
      }
    }
    return false;
  }

  /** The definition that scripts and their results are held to: a JWT or a long random run. */
  public static boolean hasSecretShape(String text) {
    return !jwts(text).isEmpty() || !Randomness.longRandomRuns(text).isEmpty();
  }

  /**
   * Searched from the second part backwards: from the first, repeats of "eyJ" would take quadratic
   * time.
   */
  private static List<Span> jwts(String text) {
    var spans = new ArrayList<Span>(0);
    for (int dot = text.indexOf(".eyJ"); dot >= 0; dot = text.indexOf(".eyJ", dot + 1)) {
      int start = -1;
      for (int i = dot - 1; i >= 0 && isBase64Url(text.charAt(i)); i--) {
        start = dot - i >= 7 && text.startsWith("eyJ", i) ? i : start;
      }
      Matcher rest = JWT_REST.matcher(text).region(dot, text.length());
      if (start >= 0 && rest.lookingAt()) {
        spans.add(new Span(start, rest.end()));
      }
    }
    return spans;
  }

  private static boolean isBase64Url(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || c == '_' || c == '-');
  }

  private void inspectRun(String text, int start, int end, List<Span> spans) {
    String run = text.substring(start, end);
    jwts(run).forEach(jwt -> spans.add(new Span(start + jwt.start(), start + jwt.end())));
    Matcher key = PREFIXED.matcher(run);
    for (int at = 0; at + SHORTEST_KEY <= run.length(); at++) {
      if (!Character.isLetter(run.charAt(at))
          || (at > 0 && Character.isLetterOrDigit(run.charAt(at - 1)))
          || !key.region(at, run.length()).lookingAt()) {
        continue;
      }
      at = key.end() - 1;
      String body = key.group(1) != null ? key.group(1) : key.group(2);
      if (body == null || Randomness.isWorthHunting(body)) {
        spans.add(new Span(start + key.start(), start + key.end()));
      }
    }
    checkLabelled(text, start, end, spans);
    // In name=value and name:value the label is part of the run.
    for (int i = start + 1; i + MIN_LABELLED < end && i < start + LABEL_REACH; i++) {
      if (text.charAt(i) == '=' || text.charAt(i) == ':') {
        int stop = i + 1;
        while (stop < end && text.charAt(stop) != '&' && text.charAt(stop) != ';') {
          stop++;
        }
        checkLabelled(text, i + 1, stop, spans);
      }
    }
  }

  private void checkLabelled(String text, int start, int end, List<Span> spans) {
    while (end > start && ".,;:)]}".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    String value = text.substring(start, end);
    if (value.length() >= MIN_LABELLED
        && Randomness.isWorthHunting(value)
        && followsASecretsLabel(text, start)
        && !value.contains(Placeholders.PARAMETER)
        && !LOCATION.matcher(value).find()) {
      spans.add(new Span(start, end));
    }
  }

  private boolean followsASecretsLabel(String text, int start) {
    String before = text.substring(Math.max(0, start - LABEL_REACH), start);
    // A placeholder, or a full stop, ends the label before it.
    List<String> label =
        SensitiveWords.words(
            before.substring(Math.max(before.lastIndexOf('>'), before.lastIndexOf(". ")) + 1));
    label = label.subList(Math.max(0, label.size() - 5), label.size());
    boolean basic = before.endsWith("Basic ") && before.contains("uthorization");
    for (int dropped = 0; dropped < 3 && !label.isEmpty(); dropped++) {
      if (basic || words.endsSensitive(label)) {
        return true;
      }
      label =
          FILLERS.contains(label.get(label.size() - 1))
              ? label.subList(0, label.size() - 1)
              : List.of();
    }
    return false;
  }

  private static void findPrivateKeys(String text, List<Span> spans) {
    for (int at = text.indexOf("-----BEGIN "); at >= 0; at = text.indexOf("-----BEGIN ", at + 1)) {
      Matcher header = PRIVATE_KEY.matcher(text).region(at, text.length());
      if (header.lookingAt()) {
        int footer = text.indexOf("-----END", header.end());
        int close = footer < 0 ? -1 : text.indexOf("-----", footer + 8);
        int end = close < 0 ? endOfBase64Lines(text, header.end()) : close + 5;
        spans.add(new Span(at, end));
        at = footer < 0 ? text.length() : end;
      }
    }
  }

  private static int endOfBase64Lines(String text, int from) {
    Matcher line =
        Pattern.compile("\\G\\s*+[A-Za-z0-9+/=]{16,}+").matcher(text).region(from, text.length());
    int end = from;
    while (line.find()) {
      end = line.end();
    }
    return end;
  }
}
