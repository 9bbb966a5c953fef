package io.diwall.core.tools;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Models write {@code ctrl+a} and {@code return}; the browser knows Control+a and Enter. */
final class KeyNames {
  private static final Map<String, String> ALIASES =
      Map.of(
          "ctrl",
          "Control",
          "cmd",
          "Meta",
          "esc",
          "Escape",
          "return",
          "Enter",
          "del",
          "Delete",
          "up",
          "ArrowUp",
          "down",
          "ArrowDown",
          "left",
          "ArrowLeft",
          "right",
          "ArrowRight");
  private static final List<String> NAMES =
      List.of(
          ("Alt Control Meta Shift Enter Escape Tab Space Backspace Delete Home End PageUp PageDown"
                  + " ArrowUp ArrowDown ArrowLeft ArrowRight")
              .split(" "));
  private static final Pattern WORD = Pattern.compile("(?<![^+])[A-Za-z]{2,}(?![^+])");

  private KeyNames() {}

  static String standard(String chord) {
    return WORD.matcher(chord).replaceAll(word -> name(word.group()));
  }

  private static String name(String word) {
    return NAMES.stream()
        .filter(word::equalsIgnoreCase)
        .findFirst()
        .orElse(ALIASES.getOrDefault(word.toLowerCase(Locale.ROOT), word));
  }
}
