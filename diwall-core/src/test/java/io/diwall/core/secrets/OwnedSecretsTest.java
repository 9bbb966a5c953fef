package io.diwall.core.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.VaultEntry;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OwnedSecretsTest {
  @Test
  void otherAccountsAndNoiseDoNotHideAnEscapedValue() {
    var random = new Random(1);
    String letters = "abcXYZ0123456789+/&!-_";
    List<String> values =
        Stream.generate(
                () ->
                    random
                        .ints(12, 0, letters.length())
                        .mapToObj(at -> letters.substring(at, at + 1))
                        .collect(Collectors.joining()))
            .limit(500)
            .toList();
    var owned = new OwnedSecrets();
    for (int i = 0; i < values.size(); i++) {
      owned.add(values.get(i), VaultEntry.of("https://own.example", "account" + i));
    }

    String octal =
        values.get(0).chars().mapToObj("\\%03o"::formatted).collect(Collectors.joining());
    String body = "[a][b](c)1".repeat(400) + "=" + octal;

    assertThat(owned.foreignIn(List.of(body), "https://other.example")).containsExactly("account0");
  }
}
