package io.diwall.core.secrets.known;

import io.diwall.Sanitiser;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.Randomness;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.detection.UrlSecrets;
import java.util.List;
import java.util.function.UnaryOperator;

/** Cleans errors, URLs and script results: what leaves the page without being part of its text. */
public final class StrictSanitiser implements Sanitiser {
  private static final int MAX_ROUNDS = 8;
  private static final int LONG_TEXT = 4_096;
  private static final int NEIGHBOURHOOD = 128;

  private final KnownSecrets secrets;
  private int redactions;

  public StrictSanitiser(KnownSecrets secrets) {
    this.secrets = secrets;
  }

  /** For messages: no secret, no query in a URL, no long random run. */
  @Override
  public String sanitise(String text) {
    return untilStable(
        text,
        current -> {
          String cleaned =
              UrlSecrets.dropQueries(
                  replace(current, secrets.findAll(current), Placeholders.SECRET));
          return replace(cleaned, Randomness.longRandomRuns(cleaned), Placeholders.FILTERED);
        });
  }

  /** For a page's own words, in which hashes and identifiers stay readable. */
  public String pageText(String text) {
    return untilStable(
        text, current -> replace(current, secrets.findAll(current), Placeholders.SECRET));
  }

  /** For a URL that keeps its harmless parameters. */
  public String link(String url) {
    String known =
        untilStable(
            url, current -> replace(current, secrets.findKnown(current), Placeholders.PARAMETER));
    return replace(known, secrets.findShapes(known), Placeholders.PARAMETER)
        .replaceFirst("(?<=://)[^/?#]*@", "");
  }

  /** What remains when the filters are off. */
  public String vaultValuesOnly(String text) {
    return untilStable(
        text, current -> replace(current, secrets.findVaultValues(current), Placeholders.SECRET));
  }

  /** How many parts have been replaced so far. */
  public int redactions() {
    return redactions;
  }

  public String replace(String text, List<Span> spans, String placeholder) {
    redactions += spans.isEmpty() ? 0 : Span.merge(spans).size();
    return Span.replace(text, spans, placeholder);
  }

  /** A replacement can leave a short secret beside it standing as a whole word. */
  private static String untilStable(String text, UnaryOperator<String> round) {
    String current = text;
    for (int i = 0; i < MAX_ROUNDS; i++) {
      String next = round.apply(current);
      if (next.equals(current)
          || (next.length() > LONG_TEXT && isStableAtPlaceholders(next, round))) {
        return next;
      }
      current = next;
    }
    return current;
  }

  /** In a long text, only the neighbourhood of a replacement is worth a second look. */
  private static boolean isStableAtPlaceholders(String text, UnaryOperator<String> round) {
    return Placeholders.neighbourhoods(text, NEIGHBOURHOOD).stream()
        .map(span -> text.substring(span.start(), span.end()))
        .allMatch(near -> round.apply(near).equals(near));
  }
}
