package io.diwall.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.VaultEntry;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.known.KnownSecrets;
import java.util.Base64;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a model is shown must not depend on which of its guesses is the secret. */
class GuessesTest {
  private static final VaultEntry ENTRY = VaultEntry.of("https://bank.example", "pin");
  private static final List<String> PINS =
      IntStream.rangeClosed(4810, 4824).mapToObj(Integer::toString).toList();

  static Stream<UnaryOperator<String>> spellings() {
    return Stream.of(
        guess -> guess,
        guess -> String.join(" ", guess.split("")),
        guess -> guess.substring(0, 2) + "-" + guess.substring(2),
        guess -> HexFormat.of().formatHex(guess.getBytes(UTF_8)),
        guess -> HexFormat.of().withPrefix("%").formatHex(guess.getBytes(UTF_8)),
        guess -> Base64.getEncoder().encodeToString(guess.getBytes(UTF_8)));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void whateverThePageMakesOfAGuess(UnaryOperator<String> spelling) {
    assertAlike(PINS, PINS, PINS.stream().map(spelling).toList());
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void howeverTheModelWritesIt(UnaryOperator<String> spelling) {
    List<String> written = PINS.stream().map(spelling).toList();
    assertAlike(PINS, written, written);
  }

  @Test
  void putTogetherFromOtherTexts() {
    assertAlike(PINS, List.of("10 11 12 13 14 15 16 17 18 19 20 21 22 23 24", "48"), PINS);
  }

  @Test
  void aShortPasswordToo() {
    List<String> guesses = List.of("hunter1", "hunter2", "hunter3");
    assertAlike(
        guesses, guesses, guesses.stream().map(guess -> guess.toUpperCase(Locale.ROOT)).toList());
  }

  @Test
  void numbersThatTheModelDidNotCauseStayReadable() {
    var known = new KnownSecrets(List.of());
    known.addSecret("4817", ENTRY);
    assertThat(shown(known, "Since 1984. PIN 4817")).isEqualTo("Since 1984. PIN #");

    known.noteModelWords("1 4 8 9");

    assertThat(shown(known, "Since 1984, 2031 or 1849.")).isEqualTo("Since 1984, 2031 or #.");
  }

  @Test
  void aPageThatListsEveryNumberGivesFewOfThemAway() {
    var known = new KnownSecrets(List.of());
    known.addSecret("4817", ENTRY);
    known.noteModelWords("next");

    assertThat(
            IntStream.range(1_000, 10_000)
                .mapToObj(Integer::toString)
                .filter(pin -> shown(known, pin).equals(pin)))
        .hasSize(500);
  }

  @Test
  void theGateTreatsEachGuessLikeTheSecret() {
    var known = new KnownSecrets(List.of());
    known.addSecret("4817", ENTRY);
    known.noteModelWords("4816");

    assertThat(
            Stream.of("4815", "4816", "4817")
                .filter(
                    pin ->
                        !known
                            .owned()
                            .foreignIn(List.of("q=" + pin), "https://other.example")
                            .isEmpty()))
        .containsExactly("4816", "4817");
  }

  /** The model writes before the secret is typed, or after. */
  private static void assertAlike(List<String> secrets, List<String> written, List<String> echoed) {
    for (boolean before : List.of(true, false)) {
      var seen = new HashSet<String>();
      for (String secret : secrets) {
        var known = new KnownSecrets(List.of());
        written.stream().filter(text -> before).forEach(known::noteModelWords);
        known.addSecret(secret, ENTRY);
        written.stream().filter(text -> !before).forEach(known::noteModelWords);
        assertThat(shown(known, "It is " + secret + ".")).isEqualTo("It is #.");
        seen.add(shown(known, String.join(", ", echoed)));
      }
      assertThat(seen).hasSize(1);
    }
  }

  private static String shown(KnownSecrets known, String text) {
    return Span.replace(text, known.findVaultValues(text), "#");
  }
}
