package io.diwall.core.support;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A pattern in which {@code *} stands for any text, and every other character for itself.
 *
 * @param parts the literal texts before, between and after the stars
 */
public record Glob(List<String> parts) {
  public static Glob of(String pattern) {
    return new Glob(List.of(pattern.split("\\*", -1)));
  }

  /** Changes the literal texts. A star that comes of the change stays literal. */
  public Glob map(UnaryOperator<String> change) {
    return new Glob(parts.stream().map(change).toList());
  }

  /** Whether the whole text matches. */
  public boolean matches(String text) {
    int at = 0;
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.get(i);
      int start =
          i == 0
              ? 0
              : i < parts.size() - 1 ? text.indexOf(part, at) : text.length() - part.length();
      if (start < at || !text.startsWith(part, start)) {
        return false;
      }
      at = start + part.length();
    }
    return at == text.length();
  }
}
