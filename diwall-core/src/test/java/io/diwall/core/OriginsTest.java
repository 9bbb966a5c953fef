package io.diwall.core;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.WritableVault;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Refusals;
import io.diwall.core.testing.Site;
import io.diwall.core.vault.QuickVaults;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An origin in a vault or an allow-list is the one that the browser makes of it. */
class OriginsTest extends BrowserTest {
  private static final List<String> HOSTS =
      List.of(
          "straße.localhost",
          "STRAẞE.example",
          "ΟΔΟΣ.example",
          "οδός.example",
          "Bücher.example",
          "例え.テスト",
          "ｅｘａｍｐｌｅ.org",
          "İstanbul.example",
          "example.org.",
          "127.1",
          "192.168.001.010",
          "0x7f.0.0.1",
          "2130706433",
          "1.2.3.4.",
          "[0:0:0:0:0:0:0:1]",
          "[2001:0DB8:0:0:1:0:0:1]",
          "[::ffff:1.2.3.4]",
          "[1:0:2:3:4:5:6:7]",
          "[::]");

  @Test
  void eachSpellingGivesTheBrowsersOwnOrigin() {
    try (Session session = open("")) {
      for (String host : HOSTS) {
        String url = "http://" + host + ":8080/";
        // Only parsed: the page asks for none of these.
        Action same =
            Action.evaluate(
                "new URL('"
                    + url
                    + "').origin == '"
                    + VaultEntry.of(url, "password").origin()
                    + "'");
        assertThat(session.perform(same).orThrow().value()).as(host).contains("true");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.2.3.4.5",
        "256.1.1.1",
        "08.1.1.1",
        "wiki.1",
        "[1::2::3]",
        "[1.2.3.4]",
        "a\u200db.example"
      })
  void aHostThatBrowsersRefuseOrMightReadOtherwiseIsRefusedWithTheFormToUse(String host) {
    Refusals.refused(ErrorCodes.URL_FORBIDDEN, () -> VaultEntry.of("http://" + host, "password"))
        .contains("location.origin");
  }

  @Test
  void aPasswordGoesToItsOwnSiteAndNotToTheLookalike() {
    site.home(PASSWORD_FIELD);
    String own = site.stranger().replace("localhost", "straße.localhost");
    WritableVault vault = Diwall.inMemoryVault();
    vault.put(own, "password", Secret.copyOf(SECRET.toCharArray()));
    Scenario login = Scenario.at(own).fillSecret(css("#pw"), "password");

    failureOf(
        runner().run(login.startingAt(own.replace("ß", "ss")), QUICK.vault(vault)),
        ErrorCodes.SECRETS_CLOSED);
    runner().run(login, QUICK.vault(vault)).orThrow();

    Eventually.holds(
        () ->
            assertThat(site.requestsTo("/typed"))
                .extracting(Site.Request::host)
                .singleElement()
                .asString()
                .startsWith("xn--strae-oqa.localhost"));
  }

  @Test
  void entriesThatWereStoredUnderOtherSpellingsAllOpen(@TempDir Path folder) {
    Path file = folder.resolve("vault");
    List<String> spellings =
        List.of("http://127.0.0.1", "http://127.1", "http://192.168.001.010", "http://wiki.1");
    try (VaultFile vault = QuickVaults.create(file, "a long passphrase")) {
      spellings.forEach(
          origin ->
              vault.put(
                  Specs.entry(
                      new Specs.StoredEntry(VaultEntry.of("http://localhost", "password"), origin)),
                  Secret.copyOf(origin.toCharArray())));
    }

    try (VaultFile vault = Diwall.openVault(file, "a long passphrase".toCharArray())) {
      assertThat(vault.entries())
          .extracting(VaultEntry::origin)
          .containsExactly(
              "http://127.0.0.1", "http://127.1", "http://192.168.1.8", "http://wiki.1");
      assertThat(vault.entries())
          .extracting(entry -> new String(vault.read(entry).orElseThrow().insecureReveal()))
          .isEqualTo(spellings);
    }
  }
}
