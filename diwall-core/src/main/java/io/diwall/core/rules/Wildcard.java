package io.diwall.core.rules;

import io.diwall.internal.Urls;
import java.util.Locale;

/** A word of a rule: percent escapes are undone, and {@code *} stands for any text. */
final class Wildcard {
  private Wildcard() {}

  static boolean matches(String pattern, String text, boolean anyCase) {
    String[] parts = pattern.split("\\*", -1);
    String whole = anyCase ? text.toLowerCase(Locale.ROOT) : text;
    int at = 0;
    for (int i = 0; i < parts.length; i++) {
      String part =
          anyCase ? Urls.decode(parts[i]).toLowerCase(Locale.ROOT) : Urls.decode(parts[i]);
      int start =
          i == 0
              ? 0
              : i < parts.length - 1 ? whole.indexOf(part, at) : whole.length() - part.length();
      if (start < at || !whole.startsWith(part, start)) {
        return false;
      }
      at = start + part.length();
    }
    return at == whole.length();
  }
}
