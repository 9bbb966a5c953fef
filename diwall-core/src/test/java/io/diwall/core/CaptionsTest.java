package io.diwall.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Observation;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which values the words around them make secrets. In each page, $ stands for the value. */
class CaptionsTest extends BrowserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          7b1e4c9a2f6d8e0b3a5c7d9f1e2b4a6c | <p>Your token has been generated. It will not be shown again.</p><p>$</p>
          Qp9Zx7Vb3Nt6Jd82 | <h2>API key created</h2><p>Copy this key and keep it safe.</p><p>$</p>
          Nc4Bt9Rw1KyZq8Lm | <p>Token created: $</p>
          Gx4!nB8@wZ1c | <p>New password for ana: $</p>
          Hy5pLs82Kd | <p>The password has been reset to $</p>
          Xy28Q~kL9mN3pQ7r | <div role=grid><p role=row><b role=columnheader>Secret</b><b role=columnheader>Use</b><p role=row><i role=cell>$</i></div>
          JBSWY3DPEHPK3PXP | <p>Scan the QR code, or enter this:</p>$
          gezd gnbv gy3t qojq | <p>Key: $</p>
          kqzmwxrtpl&#10;h7d2k9s4m1 | <h2>Recovery codes</h2><pre>$</pre>
          Xk29dLq8Zm4Pw | <pre>&lt;password>$&lt;/password></pre>
          Pq4Wm8Zr2Xc6Vn | <pre>'secret' => '$',</pre>
          9a8b7c6d5e4f3a2b1c0d | <pre>SECRET_KEY_BASE=$</pre>
          KWMXRZDQBN | <p>Store this single-use recovery key ($) in a safe place.</p>
          Sommer2031 | <pre>PASS: $</pre>
          Rw1KyZq8Lm2Xv7Nc | <pre>PAYMENT_KEY=$</pre>
          f0e1d2c3b4a5968778695a4b | <div>Client secret</div><div>Keep this value safe</div><div>$</div>
          qwer<b> tzui</b> opas dfgh | <h3>Your app password for your device</h3><div>$</div>
          Sommer2031 | <table><tr><th>Id<th>Name<th>Value<tr><td>1<td>Password<td>$</table>
          """)
  void aSecretIsHidden(String value, String page) {
    try (Session session = open(page.replace("$", "<span class=ink>" + value + "</span>"))) {
      Observation seen = session.observe();

      assertThat(seen.text())
          .contains("<secret_redige>")
          .doesNotContain(value.replaceAll("<.*?>", "").substring(0, 8));
      assertThat(Evidence.magenta(seen.capture().orElseThrow())).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v2.14.3-rc1 | <label>Password <input type=password></label><button>Sign in</button><footer>$</footer>
          oauth2proxy-prod | <table><tr><th>Token<th>Scopes<tr><td>$<td>repo</table>
          web01-prod | <table><tr><th>User<th>Method<th>Host<tr><td>ana<td>Password<td>$</table>
          runner-x7k2p9 | <table><tr><td>ana<td>Token<td>$</table>
          ci7x2.eu-west-1.example.org | <table><tr><td>ana<td>Token<td>$</table>
          argon2id | <p>Password: <b>$</b></p>
          12 Elm Road | <label>Street <input autocomplete=new-password value="$"></label>
          bob002 | <table><tr><td>ana001<td>Password<tr><td>$<td>SSO</table>
          TestLogin2FA | <pre>--- PASS: $ (0.02s)</pre>
          1204/1210 | <p>Tests pass: $</p>
          c0ffee12ab34 | <p>feat: add JWT <code>$</code></p>
          Rw1KyZq8Lm2Xv7Nc | <pre>CAPTCHA_SITE_KEY=$</pre>
          jdoe1984 | <p>Change password for user: <b>$</b></p>
          01HZX3K9Q7M2V5B8N4C6T1R0WY | <table><tr><td>Token created<td>$</table>
          two-factor | <h2>Backup codes</h2><p>iPhone15 is your device for $ sign-in</p>
          """)
  void aHarmlessValueStaysReadable(String value, String page) {
    try (Session session = open(page.replace("$", value))) {
      assertThat(session.observe().text()).contains(value);
    }
  }
}
