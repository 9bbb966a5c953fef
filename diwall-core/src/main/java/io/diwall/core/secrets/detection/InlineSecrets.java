package io.diwall.core.secrets.detection;

import static io.diwall.core.secrets.detection.Labels.MIN_PASSWORD;
import static io.diwall.core.secrets.detection.Labels.REACH;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values in running text that the words before them show to be secrets. */
record InlineSecrets(Labels labels) {
  /** A run of characters that is shorter is only found after a colon or an equals sign. */
  static final int MIN_RUN = 10;

  private static final Pattern OPENING_TAG = Pattern.compile("<\\w[^<>]*+(?<!/)>$");

  /** Looks at a run of characters between spaces or quotes. */
  void findInRun(String text, Span run, List<Span> spans) {
    int bracket = text.charAt(run.start()) == '(' ? 1 : 0;
    checkGenerated(text, run.start() + bracket, run.end(), spans);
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
        if (!mayAssign(text, at) || !labels.mayBeLabelled(text, at)) {
          continue;
        }
        int start = at + 1;
        while (start < Math.min(text.length(), at + 4) && endsAValue(text.charAt(start))) {
          start++;
        }
        Matcher seed =
            CaptionedSecrets.SEED
                .matcher(text)
                .region(start, Math.min(text.length(), start + 2 * REACH));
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
          if (labels.isChosen(value, labelBefore(text, at + 1))) {
            spans.add(new Span(start, start + value.length()));
          }
        }
      }
    }
  }

  private void checkGenerated(String text, int start, int end, List<Span> spans) {
    int last = withoutPunctuation(text, start, end);
    if (last - start >= MIN_RUN && labels.mayBeLabelled(text, start)) {
      String value = text.substring(start, last);
      String label = labelBefore(text, start);
      boolean basic = label.endsWith("Basic ") && label.contains("uthorization");
      // In a table, the cell after "Token" may well say where it is used.
      boolean nextCell =
          Randomness.readsAsHostName(value) && label.matches("(?s).*\\p{L}\\s*[\\n\\t]\\s*");
      if (!nextCell
          && Labels.isGenerated(value, basic ? Labels.Naming.NAMES : labels.naming(label, value))) {
        spans.add(new Span(start, start + value.length()));
      }
    }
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
        || (!text.startsWith(Placeholders.SECRET, offset - Placeholders.SECRET.length())
            && (offset == value
                || (text.substring(offset, value).isBlank()
                    && OPENING_TAG
                        .matcher(text)
                        .region(Math.max(0, offset - REACH), offset)
                        .find())));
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
