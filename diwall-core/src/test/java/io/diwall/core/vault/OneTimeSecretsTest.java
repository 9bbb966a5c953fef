package io.diwall.core.vault;

import static io.diwall.core.testing.Refusals.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import io.diwall.PasswordRules;
import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bouncycastle.util.encoders.Base32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OneTimeSecretsTest {
  private static String uri(String algorithm, int keyBytes) {
    String seed =
        Base32.toBase32String("1234567890".repeat(7).substring(0, keyBytes).getBytes(UTF_8));
    return "otpauth://totp/Wiki:alice?digits=8&secret="
        + seed.replace("=", "%3D")
        + "&algorithm="
        + algorithm;
  }

  @ParameterizedTest
  @CsvSource({
    "59,94287082,46119246,90693936",
    "1111111109,07081804,68084774,25091201",
    "1111111111,14050471,67062674,99943326",
    "1234567890,89005924,91819424,93441116",
    "2000000000,69279037,90698825,38618901",
    "20000000000,65353130,77737706,47863826"
  })
  void codesMatchRfc6238(long seconds, String sha1, String sha256, String sha512) {
    Instant time = Instant.ofEpochSecond(seconds);

    assertThat(Totp.code(uri("SHA1", 20), time)).isEqualTo(sha1);
    assertThat(Totp.code(uri("SHA256", 32), time)).isEqualTo(sha256);
    assertThat(Totp.code(uri("sha512", 64), time)).isEqualTo(sha512);
    assertThat(Totp.code("gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n", time))
        .isEqualTo(sha1.substring(2));
  }

  @ParameterizedTest
  @CsvSource({
    "SHA-1,20,94287082",
    "HmacSHA1,20,94287082",
    "'',20,94287082",
    "SHA-256,32,46119246",
    "sha_256,32,46119246",
    "SHA2-256,32,46119246",
    "HMAC-SHA-256,32,46119246",
    "SHA%2D512,64,90693936"
  })
  void anAlgorithmIsReadAsIssuersSpellIt(String algorithm, int keyBytes, String code) {
    assertThat(Totp.code(uri(algorithm, keyBytes), Instant.ofEpochSecond(59))).isEqualTo(code);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SHA3-256", "SHA-512/256", "SHA224"})
  void anotherAlgorithmIsRefusedWithoutAdvisingTheBareKey(String algorithm) {
    refused(ErrorCodes.SECRETS_ERROR, () -> Totp.seed(uri(algorithm, 32)))
        .contains("wrong codes")
        .doesNotContain("Copy the key");
  }

  @Test
  void aUriGivesItsSeedAndPeriod() {
    assertThat(Totp.seed(uri("SHA1", 20))).isEqualTo("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ");
    assertThat(Totp.code(uri("SHA1", 20) + "&period=60", Instant.ofEpochSecond(119)))
        .isEqualTo("94287082");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CANARY01",
        "otpauth://hotp/x?secret=CANARYAA",
        "otpauth://totp/CANARY",
        "otpauth://totp/x?secret=CANARY%zz",
        "otpauth://totp/x?secret=CANARYAA&period=0",
        "otpauth://totp/x?secret=CANARYAA&algorithm=MD5"
      })
  void aBadSeedIsRefusedWithoutBeingQuoted(String seed) {
    refused(ErrorCodes.SECRETS_ERROR, () -> Totp.seed(seed)).doesNotContain("CANARY");
  }

  @Property(seed = "1", tries = 200)
  void generatedPasswordsPassCompositionRules(@ForAll @IntRange(min = 12, max = 128) int length) {
    PasswordRules rules = PasswordRules.defaults().length(length);
    assertThat(new String(Passwords.generate(rules)))
        .hasSize(length)
        .matches("(?=.*[a-z])(?=.*[A-Z])(?=.*\\d)(?=.*[-_.@])[A-Za-z].*")
        .isNotEqualTo(new String(Passwords.generate(rules)));
    assertThat(new String(Passwords.generate(rules.alphabet("A-F0-9!#"))))
        .matches("(?=.*\\d)(?=.*[!#])[A-F][A-F0-9!#]{" + (length - 1) + "}");
  }
}
