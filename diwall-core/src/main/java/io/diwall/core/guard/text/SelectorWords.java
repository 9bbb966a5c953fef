package io.diwall.core.guard.text;

import io.diwall.core.text.Texts;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the words that a selector looks for in a page's text and values. */
public final class SelectorWords {
  private static final Pattern TEST =
      Pattern.compile(
          "(?:text(?:-is|-matches)?\\s*[=(]|\\[\\s*value\\s*[*^$]=|(?:\\.|text\\(\\)|@value)\\s*[,=]|(?:^|>>)\\s*(?=['\"]))"
              + "\\s*(?:(['\"/])\\^?(.+?)\\1|([^\\])>]+))");

  private SelectorWords() {}

  public static List<String> of(String selector) {
    return TEST.matcher(selector)
        .results()
        .map(test -> Texts.squeeze(test.group(2) != null ? test.group(2) : test.group(3)))
        .toList();
  }
}
