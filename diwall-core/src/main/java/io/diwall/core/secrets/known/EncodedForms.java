package io.diwall.core.secrets.known;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The forms, other than escaped ones, in which a page may repeat a value. */
final class EncodedForms {
  private static final int MIN_BASE64 = 5;
  private static final int LONGER_THAN_WORDS = 14;
  private static final Charset WINDOWS_LATIN = Charset.forName("windows-1252");

  private EncodedForms() {}

  static Set<String> plain(String value) {
    var forms =
        new LinkedHashSet<>(
            List.of(
                value,
                value.toUpperCase(Locale.ROOT),
                value.toLowerCase(Locale.ROOT),
                Normalizer.normalize(value, Normalizer.Form.NFC),
                Normalizer.normalize(value, Normalizer.Form.NFD),
                new String(value.getBytes(UTF_8), ISO_8859_1),
                new String(value.getBytes(UTF_8), WINDOWS_LATIN)));
    // File names and slugs lose their signs.
    String slug = value.replaceAll("[^\\p{L}\\p{N}]", "");
    if (tellingStart(slug, 8) <= slug.length()) {
      forms.add(slug);
    }
    forms.add(HexFormat.of().formatHex(value.getBytes(UTF_8)));
    forms.add(Base64.getEncoder().withoutPadding().encodeToString(value.getBytes(UTF_8)));
    return forms;
  }

  /** The characters that depend on the value alone, at each of base64's three alignments. */
  static Set<String> base64(String value) {
    var forms = new LinkedHashSet<String>();
    for (byte[] bytes :
        ISO_8859_1.newEncoder().canEncode(value)
            ? List.of(value.getBytes(UTF_8), value.getBytes(ISO_8859_1))
            : List.of(value.getBytes(UTF_8))) {
      for (int shift = 0; shift < 3; shift++) {
        byte[] shifted = new byte[shift + bytes.length];
        System.arraycopy(bytes, 0, shifted, shift, bytes.length);
        int start = (shift * 8 + 5) / 6;
        int end = shifted.length * 8 / 6;
        if (end - start >= MIN_BASE64) {
          forms.add(Base64.getEncoder().encodeToString(shifted).substring(start, end));
          forms.add(Base64.getUrlEncoder().encodeToString(shifted).substring(start, end));
        }
      }
    }
    return forms;
  }

  /**
   * Whether a piece of a secret is too irregular to be an ordinary word that it happens to contain.
   */
  static boolean isDistinctive(String piece) {
    int changes = 0;
    for (int i = 1; i < piece.length(); i++) {
      int before = classOf(piece.charAt(i - 1));
      int now = classOf(piece.charAt(i));
      if (before != now && !(before == 'A' && now == 'a')) {
        changes++;
      }
    }
    return changes >= 3;
  }

  /**
   * The length, at least {@code least}, from which a value's start is no ordinary word or number.
   */
  static int tellingStart(String value, int least) {
    int same = 0;
    while (same < value.length()
        && Character.isLetter(value.charAt(same)) == Character.isLetter(value.charAt(0))) {
      same++;
    }
    return Math.max(least, Math.min(same + 1, LONGER_THAN_WORDS));
  }

  private static int classOf(char c) {
    return Character.isDigit(c)
        ? '0'
        : Character.isUpperCase(c) ? 'A' : Character.isLetter(c) ? 'a' : '-';
  }
}
