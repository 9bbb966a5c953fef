package io.diwall.core.secrets.known;

import io.diwall.ErrorCodes;
import io.diwall.core.secrets.detection.Unescaped;
import io.diwall.core.support.Fault;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a model has written so far. If its guess at a piece of a secret came back hidden only when
 * right, it could spell the rest one character at a time. So such a piece is not hunted.
 */
final class ModelWords {
  private static final int MAX_LENGTH = 4_000_000;

  /** As written, and under each layer of escapes. Texts are joined, since keys add up to words. */
  private final List<StringBuilder> layers = Stream.generate(StringBuilder::new).limit(4).toList();

  void add(String text) {
    if (layers.get(0).length() + text.length() > MAX_LENGTH) {
      throw new Fault(
          ErrorCodes.LIMIT_EXCEEDED,
          "at most " + MAX_LENGTH + " characters from a model in one session",
          "more",
          "Nothing was done. Start a new session.");
    }
    String plain = text;
    for (StringBuilder layer : layers) {
      layer.append(new Folded(plain));
      Unescaped inner = Unescaped.of(plain);
      plain = inner == null ? plain : inner.text();
    }
  }

  boolean contain(String folded) {
    return layers.stream().anyMatch(layer -> layer.indexOf(folded) >= 0);
  }
}
