package io.diwall.core.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.VaultEntry;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.StrictSanitiser;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A name in brackets can stand for any sign, so a run of them reads like many secrets' start. */
class ManySecretsTest {
  private static final String LETTERS = "abcXYZ0123456789+/&!-_";

  private final Random random = new Random(1);
  private final List<String> values = Stream.generate(this::value).limit(500).toList();
  private final String firstInOctal =
      values.get(0).chars().mapToObj("\\%03o"::formatted).collect(Collectors.joining());

  private String value() {
    return random
        .ints(12, 0, LETTERS.length())
        .mapToObj(at -> LETTERS.substring(at, at + 1))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @ValueSource(strings = {"[a]", "&a;", "[a][b](c)1", "%2B=41[a]"})
  void noiseDoesNotShieldAnEscapedValueInAPage(String noise) {
    var known = new KnownSecrets(List.of());
    values.forEach(known::addSecret);

    assertThat(new StrictSanitiser(known).vaultValuesOnly(noise.repeat(400) + " " + firstInOctal))
        .endsWith("<secret_redige>");
  }

  @Test
  void noiseDoesNotShieldAnEscapedValueInARequest() {
    var known = new KnownSecrets(List.of());
    for (int i = 0; i < values.size(); i++) {
      known.addSecret(values.get(i), VaultEntry.of("https://own.example", "account" + i));
    }
    String body = "[a][b](c)1".repeat(400) + "=" + firstInOctal;

    assertThat(known.owned().foreignIn(List.of(body), "https://other.example"))
        .extracting(carried -> carried.entry().name())
        .containsExactly("account0");
  }
}
