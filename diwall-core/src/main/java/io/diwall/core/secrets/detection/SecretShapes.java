package io.diwall.core.secrets.detection;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds secrets that no vault has seen, by their form or by the words in front of them. */
public final class SecretShapes {
  private static final Pattern JWT_REST = Pattern.compile("\\.eyJ[\\w-]{4,}+(\\.[\\w-]*+)?");
  private static final Pattern NEXT_LINE =
      Pattern.compile("\\r?\\n[ \\t]*+([\\w.-]{8,}+)(?![^\\s\"'])");
  private static final Alphabet RUN = new Alphabet("[!-~&&[^\"'<>`]]");
  private static final int SHORTEST_SIGNATURE = 43;

  private final SensitiveWords words;
  private final InlineSecrets labelled;

  public SecretShapes(SensitiveWords words, Labels labels) {
    this.words = words;
    this.labelled = new InlineSecrets(labels);
  }

  /** The spans may overlap. */
  public List<Span> find(String text) {
    return find(text, true);
  }

  /** Leaves out what is hidden in a link but may well be the number of an order or a ticket. */
  public List<Span> findCertain(String text) {
    return find(text, false);
  }

  private List<Span> find(String text, boolean doubtfulToo) {
    var spans = new ArrayList<Span>();
    int bodyEnd = 0;
    for (Span run : RUN.runsIn(text, InlineSecrets.MIN_RUN)) {
      if (isIrregular(text, run)) {
        findJwts(text, run.start(), run.end(), spans);
        KeyFormats.find(text, run, spans);
        labelled.findInRun(text, run, spans);
        bodyEnd = run.start() < bodyEnd ? bodyEnd : PrivateKeys.findBody(text, run, spans);
      }
    }
    labelled.findAssigned(text, spans);
    PrivateKeys.find(text, spans);
    new UrlSecrets(words, doubtfulToo).find(text, spans);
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

  /** A log wraps a long token. */
  private static int endOfWrappedJwt(String text, int start, int end) {
    int signature = end - start - text.substring(start, end).lastIndexOf('.') - 1;
    boolean signed = text.substring(start, end).chars().filter(c -> c == '.').count() == 2;
    Matcher line = NEXT_LINE.matcher(text);
    while ((!signed || signature < SHORTEST_SIGNATURE)
        && line.region(end, text.length()).lookingAt()
        && Randomness.looksGenerated(line.group(1))
        && !line.group(1).contains(".eyJ")) {
      int dot = line.group(1).lastIndexOf('.');
      signature = (dot < 0 ? signature : -dot - 1) + line.group(1).length();
      signed |= dot >= 0;
      end = line.end();
    }
    return end;
  }

  private static void findJwts(String text, int start, int end, List<Span> spans) {
    String run = text.substring(start, end);
    jwts(run)
        .forEach(
            jwt ->
                spans.add(
                    new Span(
                        start + jwt.start(),
                        endOfWrappedJwt(text, start + jwt.start(), start + jwt.end()))));
  }
}
