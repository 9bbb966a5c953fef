package io.diwall.core.secrets.known;

import io.diwall.ErrorCodes;
import io.diwall.core.secrets.detection.Unescaped;
import io.diwall.core.support.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a model has written so far. Thread-safe. If its guess at a piece of a secret came back
 * hidden only when right, it could spell the rest one character at a time. So such a piece is not
 * hidden.
 */
final class ModelWords {
  private static final int MAX_LENGTH = 4_000_000;
  private static final int LAYERS = 4;

  /** As written, and under each layer of escapes. Texts are joined, since keys add up to words. */
  private final List<StringBuilder> layers =
      Stream.generate(StringBuilder::new).limit(LAYERS).toList();

  synchronized void add(String text) {
    if (layers.get(0).length() + text.length() > MAX_LENGTH) {
      throw new Fault(
          ErrorCodes.LIMIT_EXCEEDED,
          "at most " + MAX_LENGTH + " characters from a model in one session",
          "more",
          "Nothing was done. Start a new session.");
    }
    List<String> plain = layersOf(text);
    for (int i = 0; i < LAYERS; i++) {
      layers.get(i).append(new Folded(plain.get(Math.min(i, plain.size() - 1))));
    }
  }

  /** A text as it is written, and under each layer of escapes that it has. */
  static List<String> layersOf(String text) {
    var found = new ArrayList<>(List.of(text));
    for (Unescaped inner = Unescaped.of(text);
        inner != null && found.size() < LAYERS;
        inner = Unescaped.of(inner.text())) {
      found.add(inner.text());
    }
    return found;
  }

  synchronized boolean contain(String folded) {
    return layers.stream().anyMatch(layer -> layer.indexOf(folded) >= 0);
  }
}
