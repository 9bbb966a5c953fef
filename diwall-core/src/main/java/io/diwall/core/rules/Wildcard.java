package io.diwall.core.rules;

import io.diwall.core.support.Glob;
import io.diwall.internal.Urls;
import java.util.Locale;

/** A word of a rule: percent escapes are undone, and {@code *} stands for any text. */
final class Wildcard {
  private Wildcard() {}

  static boolean matches(String pattern, String text, boolean anyCase) {
    Glob glob = Glob.of(pattern).map(Urls::decode);
    return anyCase
        ? glob.map(part -> part.toLowerCase(Locale.ROOT)).matches(text.toLowerCase(Locale.ROOT))
        : glob.matches(text);
  }
}
