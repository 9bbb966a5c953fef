package io.diwall.core.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.StrictSanitiser;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Forms that need no page to be tried. */
class SecretsInTextTest {
  private static final String KEY_LINE =
      "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";

  private final KnownSecrets secrets = new KnownSecrets(List.of());
  private final StrictSanitiser sanitiser = new StrictSanitiser(secrets);

  @ParameterizedTest
  @CsvSource({
    "'Temporary password: $', Sommer2031!",
    "'Store this single-use recovery key ($) in a safe place', KWMXRZDQBN",
    "'Your single-use recovery key is now $. Store it safely', KWMXRZDQ47",
    "'Votre clé de récupération est désormais $', 7f3a9c01be44d2",
    "'Or enter the secret: $', KRUGKIDROVUWGZAB",
    "'<apiToken>\n    $\n</apiToken>', 9fceb02d0ae598e95dc970b74767f193",
    "'Nieuw wachtwoord: $', Zomer2031!",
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
  void theSeedOfAUriIsHiddenOnItsOwn() {
    secrets.addSecret("otpauth://totp/Wiki:ana?issuer=Wiki&secret=KRUGKIDROVUWGZAB&digits=6");

    assertThat(sanitiser.vaultValuesOnly("krug kidr ovuw gzab")).isEqualTo("<secret_redige>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Password: argon2id",
        "Token\nci7x2.eu-west-1.example.org",
        "Your token is now INVALIDATED",
        "Revoked token (9fceb02d0ae598e9)",
        "<token/> 9fceb02d0ae598e9 </token> 9fceb02d0ae598e9"
      })
  void whatOnlyStandsNearASecretsNameStaysReadable(String text) {
    assertThat(sanitiser.pageText(text)).isEqualTo(text);
  }

  @Test
  void aLookalikeOfAnEscapedValueStaysReadable() {
    List.of("test_user", "1234", "letmein!").forEach(secrets::addSecret);
    String text = "test_admin_user paid 12.34 at /letmein/ for the latest, users say";

    assertThat(sanitiser.pageText(text)).isEqualTo(text);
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
