package io.diwall.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.StoredFile;
import io.diwall.core.secrets.known.KnownSecrets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsInFilesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | keycloak.json             | {"realm": "shop", "credentials": {"secret": "Xr7Qm2Lp9Zt4Vb8Nc1Kd6Hs3Wy5Fg0Ja"}}
          true  | github-recovery-codes.txt | 4f9a1-c07be⏎91d3e-5a2f8⏎0be77-d41c9
          true  | codes.txt                 | Your backup codes⏎Keep them safe.⏎1. 4821 0937⏎2. 7714 2260⏎3. 9035 1182
          true  | accessKeys.csv            | User name,Secret access key⏎deploy,wJ9lrXUtnF3MI/K7MDeNG/bPxRf1CY2Q8zT5vLmK
          true  | app.env                   | HOST=db⏎DB_PASSWORD=Tq8vN2xLp4Zr
          false | orders.csv                | id,customer,total⏎4821,Acme Ltd,1250.00⏎4822,Globex,80.10
          false | notes.txt                 | How to reset your password⏎Open the settings.⏎Choose Security.
          false | realm.json                | {"realm": "shop", "auth-server-url": "https://sso.example/", "public-client": true}
          """)
  void aFileIsSearchedAsAPageIs(boolean secret, String name, String text) {
    assertThat(new KnownSecrets(List.of()).learnFile(name, text.replace('⏎', '\n')))
        .isEqualTo(secret);
  }

  @Test
  void aStoredFileComesBackByteForByte() {
    for (byte[] content : List.of("clé\r\n".getBytes(UTF_8), new byte[] {-1, -2, 65, 0})) {
      assertThat(StoredFile.insecureContent(StoredFile.of(content))).isEqualTo(content);
    }
  }
}
