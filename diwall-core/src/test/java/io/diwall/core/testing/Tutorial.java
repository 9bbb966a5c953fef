package io.diwall.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** A tutorial's own text, so that a test runs what a reader would copy. */
public record Tutorial(String text) {
  /** Reads the page, with the test's own site in place of the practice site's usual address. */
  public static Tutorial read(String page, String usualOrigin, String origin) throws IOException {
    String text = Files.readString(Repository.file("docs/tutorials/" + page));
    assertThat(text).contains(usualOrigin);
    return new Tutorial(text.replace(usualOrigin, origin));
  }

  /** Returns the one fenced block in this language that has these words. */
  public String block(String language, String words) {
    List<String> found = blocks(language).stream().filter(code -> code.contains(words)).toList();
    assertThat(found).as("%s blocks with %s", language, words).hasSize(1);
    return found.get(0);
  }

  /** Returns every line that the tutorial shows as output. */
  public List<String> shownOutput() {
    List<String> lines = blocks("text").stream().flatMap(String::lines).toList();
    assertThat(lines).isNotEmpty();
    return lines;
  }

  private List<String> blocks(String language) {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(text)
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
