package io.diwall.core.secrets.detection;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A set of ASCII characters, and of all others or none, whose long runs are found without reading
 * every character.
 */
public final class Alphabet {
  private final boolean[] members = new boolean[129];

  public Alphabet(String characterClass) {
    Pattern pattern = Pattern.compile(characterClass);
    for (char c = 0; c < members.length; c++) {
      members[c] = pattern.matcher(String.valueOf(c)).matches();
    }
  }

  /** The longest runs that have at least {@code least} characters, in order. */
  public List<Span> runsIn(String text, int least) {
    var runs = new ArrayList<Span>();
    for (int start = 0; start + least <= text.length(); ) {
      // A stranger near the far end rules out every run that starts before it.
      int at = start + least - 1;
      while (at >= start && has(text.charAt(at))) {
        at--;
      }
      if (at < start) {
        at = start + least;
        while (at < text.length() && has(text.charAt(at))) {
          at++;
        }
        runs.add(new Span(start, at));
      }
      start = at + 1;
    }
    return runs;
  }

  private boolean has(char c) {
    return members[Math.min(c, members.length - 1)];
  }
}
