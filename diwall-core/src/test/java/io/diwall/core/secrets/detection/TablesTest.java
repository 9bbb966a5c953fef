package io.diwall.core.secrets.detection;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.StrictSanitiser;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each row of the detection tables does what its samples say. */
class TablesTest {
  private static final Map<String, String> ALPHABETS =
      Map.of(
          "a", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
          "U", "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
          "h", "0123456789abcdef",
          "d", "0123456789");

  private final KnownSecrets secrets = new KnownSecrets(List.of());
  private final Random random = new Random(1);

  static Stream<Named<Table.Row>> shapes() {
    return KeyFormats.ROWS.stream().map(row -> Named.of(row.name(), row));
  }

  static Stream<Named<Table.Row>> words() {
    return Vocabulary.ROWS.stream().map(row -> Named.of(row.name(), row));
  }

  private String filled(String sample) {
    return Pattern.compile("\\{([aUhd])(\\d+)}")
        .matcher(sample)
        .replaceAll(
            blank -> {
              String alphabet = ALPHABETS.getOrDefault(blank.group(1), "");
              return random
                  .ints(Integer.parseInt(blank.group(2)), 0, alphabet.length())
                  .mapToObj(i -> alphabet.substring(i, i + 1))
                  .collect(Collectors.joining());
            });
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void aShapeHidesItsSamplesWholeAndSparesTheOthers(Table.Row row) {
    var sanitiser = new StrictSanitiser(secrets);

    assertThat(row.matches().stream().map(this::filled))
        .isNotEmpty()
        .allMatch(Pattern.compile(row.pattern()).asMatchPredicate())
        .allMatch(
            key -> sanitiser.pageText("See " + key + " here").equals("See <secret_redige> here"));
    assertThat(row.spares().stream().map(this::filled))
        .isNotEmpty()
        .allMatch(text -> sanitiser.pageText(text).equals(text));
  }

  @ParameterizedTest
  @MethodSource("words")
  void wordsMatchTheirSamplesAndSpareTheOthers(Table.Row row) {
    Vocabulary part = Vocabulary.of(row);
    Predicate<String> matches =
        EnumSet.of(Vocabulary.STEM, Vocabulary.SHORT).contains(part)
            ? secrets.words()::isSensitive
            : part.compareTo(Vocabulary.CSRF) < 0 ? part::has : part::isIn;

    assertThat(row.matches()).isNotEmpty().allMatch(matches);
    assertThat(row.spares()).isNotEmpty().noneMatch(matches);
  }

  @Test
  void everyPartHasWords() {
    assertThat(Vocabulary.ROWS.stream().map(Vocabulary::of)).contains(Vocabulary.values());
  }
}
