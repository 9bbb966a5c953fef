package io.diwall.core.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms that need no page to be tried. */
class SecretsInTextTest {
  private static final String KEY_LINE =
      "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";

  private final KnownSecrets secrets = new KnownSecrets(List.of());
  private final StrictSanitiser sanitiser = new StrictSanitiser(secrets);

  @ParameterizedTest
  @CsvSource({
    "'Temporary password: $', Sommer2031!",
    "'Code de secours : $', 48213377",
    "'App key (staging) $', 9fceb02d0ae598e95dc970b74767f19372d61af8",
    "'curl -u ana:$ https://api.example', correct-horse",
    "'https://shop.example/reset/MQ/$/', cb1x2y-0a1b9fceb02d0ae598e95dc970b74767",
    "'https://hooks.slack.example/services/T024BE7LD/B024BE7LH/$', Z8r2Lq7Xv4Nc1Bm6Ty3Wd9Kf",
    "'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0\n"
        + "$', NTY3ODkwIn0.dozjgNryP4J3jVmNHl0w5N_XgL0n3I9PlFUP0THsR8U",
    "'12\n$\n13\n$\n14\n$', " + KEY_LINE
  })
  void aSecretThatNoVaultHasSeenIsHidden(String text, String secret) {
    assertThat(sanitiser.pageText(text.replace("$", secret)))
        .contains("<secret_redige>")
        .doesNotContain(secret.substring(secret.length() - 8));
  }

  @Test
  void aCertificateStaysReadable() {
    String certificate = "-----BEGIN CERTIFICATE-----\n" + (KEY_LINE + "\n").repeat(3);

    assertThat(sanitiser.pageText(certificate)).isEqualTo(certificate);
  }

  @ParameterizedTest
  @CsvSource({
    "correcthorsebatterystaple, correcthorsebattery, correct",
    "Password2031!, Password20, Password"
  })
  void theStartOfAnOrdinaryPasswordIsHiddenButNotItsFirstWord(
      String secret, String start, String word) {
    secrets.addSecret(secret);

    assertThat(sanitiser.pageText(word + " or " + start + "…"))
        .isEqualTo(word + " or <secret_redige>…");
  }

  @Test
  void aTokenIsFoundInJsonThatAStoreKeepsInJsonStrings() {
    secrets.learnStored(
        "persist:root",
        "{\"auth\":\"{\\\"user\\\":{\\\"tokens\\\":{\\\"accessToken\\\":\\\"Hs5rB8cJ3yLd\\\"}}}\"}",
        false);

    assertThat(sanitiser.pageText("Hello Hs5rB8cJ3yLd")).isEqualTo("Hello <secret_redige>");
  }
}
