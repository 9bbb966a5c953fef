package io.diwall.core.secrets.detection;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The parts that words play in detection. {@code words.txt} has the words, and explains each. */
public enum Vocabulary {
  STEM,
  SHORT,
  LOOKALIKE,
  ABOUT,
  OF,
  NOT_BEFORE,
  PURPOSE,
  STAND_IN,
  ORDINARY_FIELD,
  KEY,
  LOGIN,
  MEMORISED,
  FILLER,
  VERB,
  OWNER,
  ALGORITHM,
  CSRF,
  EVENT,
  ADVICE,
  SHOWN_ONCE,
  ENROLMENT,
  CODES,
  BUTTON,
  VALUE_COLUMN;

  static final List<Table.Row> ROWS = Table.read("words.txt");

  private static final List<Pattern> PATTERNS =
      List.of(values()).stream()
          .map(
              part ->
                  Pattern.compile(part.source(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE))
          .toList();

  static Vocabulary of(Table.Row row) {
    return valueOf(row.name().split(" ", 2)[0].toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  List<String> entries() {
    return ROWS.stream()
        .filter(row -> of(row) == this)
        .flatMap(row -> row.entries().stream())
        .toList();
  }

  /** The entries as one pattern, which Java and JavaScript read alike. */
  public String source() {
    return String.join("|", entries());
  }

  @SuppressWarnings("EnumOrdinal") // The list is made from values().
  Pattern pattern() {
    return PATTERNS.get(ordinal());
  }

  boolean has(String word) {
    return pattern().matcher(word).matches();
  }

  boolean isIn(String text) {
    return pattern().matcher(text).find();
  }
}
