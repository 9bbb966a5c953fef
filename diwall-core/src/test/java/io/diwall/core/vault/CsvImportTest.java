package io.diwall.core.vault;

import static io.diwall.ErrorCodes.SECRETS_ERROR;
import static io.diwall.core.testing.KeePassXc.entry;
import static io.diwall.core.testing.Refusals.refused;
import static io.diwall.core.vault.VaultFileTest.secret;
import static io.diwall.core.vault.VaultFileTest.value;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.CsvImport;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.testing.KeePassXc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvImportTest {
  private static final String WIKI = "https://wiki.example";
  private static final String GIT = "https://git.example:8443";
  private static final String AWKWARD = "canary,é;\"x\" ";
  private static final String HEADER = "name,url,username,password,totp\n";
  private static final Path CHROME = export("chrome");

  @TempDir Path folder;
  private VaultFile vault;

  @BeforeEach
  void createVault() {
    vault = QuickVaults.create(folder.resolve("own"), "p");
  }

  private static Path export(String manager) {
    return Path.of("src/test/resources/io/diwall/core/vault/exports", manager + ".csv");
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("export.csv"), text);
  }

  private List<String> everything() {
    return vault.entries().stream().map(entry -> entry + "=" + value(vault, entry)).toList();
  }

  private void assertHoldsTheThreeLogins(boolean withSeed) {
    assertThat(everything())
        .filteredOn(line -> !line.startsWith("totp"))
        .containsExactly(
            "username for " + WIKI + "=alice",
            "password for " + WIKI + "=" + AWKWARD,
            "username of bob for " + GIT + "=bob",
            "password of bob for " + GIT + "=canary-bob",
            "username of carol for " + GIT + "=carol",
            "password of carol for " + GIT + "=canary-carol");
    assertThat(
            vault
                .read(VaultEntry.of(WIKI, "totp"))
                .map(seed -> Totp.seed(Contents.reveal(seed)))
                .orElse(""))
        .isEqualTo(withSeed ? "JBSWY3DPEHPK3PXP" : "");
  }

  @ParameterizedTest
  @CsvSource({
    "chrome, false, 4 5, no http",
    "firefox, false, 5, no http",
    "bitwarden, true, 3 4 5, custom fields",
    "1password, true, 5, archived"
  })
  void eachManagersExportIsPreviewedThenImportedOnce(
      String manager, boolean withSeed, String rows, String reason) {
    CsvImport preview = vault.previewCsv(export(manager));
    assertThat(vault.entries()).isEmpty();

    assertThat(vault.importCsv(export(manager))).isEqualTo(preview);
    assertHoldsTheThreeLogins(withSeed);
    assertThat(preview.added()).isEqualTo(vault.entries());
    assertThat(preview.skipped())
        .extracting(row -> "" + row.row())
        .containsExactly(rows.split(" "));
    assertThat(preview.toString()).contains(reason).doesNotContain("canary");
    assertThat(vault.importCsv(export(manager)).added()).isEmpty();
  }

  @Test
  @Tag("integration")
  void whatKeePassXcExportsIsReadWithoutItsRecycleBin() throws IOException {
    var keepass = new KeePassXc(folder);
    keepass.create(
        "a.kdbx",
        entry(
                "URL",
                WIKI,
                "UserName",
                "alice",
                "Password",
                AWKWARD,
                "otp",
                "otpauth://totp/a?secret=JBSWY3DPEHPK3PXP")
            + entry("URL", GIT, "UserName", "bob", "Password", "canary-bob")
            + entry("URL", GIT, "UserName", "carol", "Password", "canary-carol")
            + entry("Title", "Gone", "URL", WIKI, "UserName", "dave", "Password", "canary"),
        "-p");
    keepass.run("rm", "a.kdbx", "Gone");

    assertThat(vault.importCsv(file(keepass.run("export", "--format", "csv", "a.kdbx"))).skipped())
        .containsExactly(new CsvImport.Skipped(5, "Gone", "It is in the recycle bin."));
    assertHoldsTheThreeLogins(true);
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t"})
  void aFileThatASpreadsheetSavedAgainReadsTheSame(String separator) throws IOException {
    String text =
        """
        sep=|
        My passwords||||
        ||||
        Password| URL |Username||
        "AWKWARD"|https://wiki.example|alice||
        ||||
        canary-bob|https://git.example:8443|bob||
        canary-carol|https://git.example:8443|carol
        """
            .replace("|", separator)
            .replace("\n", "\r\n")
            .replace("AWKWARD", AWKWARD.replace("\"", "\"\""));
    Path saved =
        separator.equals("\t")
            ? Files.writeString(folder.resolve("export.txt"), text, UTF_16)
            : file("\uFEFF" + text);

    assertThat(vault.importCsv(saved).skipped()).isEmpty();
    assertHoldsTheThreeLogins(false);
  }

  @Test
  void theOwnerChoosesSites() {
    refused(SECRETS_ERROR, () -> vault.importCsv(CHROME, "wiki.example", "https://git.example"))
        .contains("no row is for https://git.example");
    assertThat(vault.entries()).isEmpty();

    assertThat(vault.importCsv(CHROME, "Git.example").otherRows()).isEqualTo(2);
    assertThat(vault.entries()).hasSize(4).allMatch(entry -> entry.origin().equals(GIT));
  }

  @Test
  void nothingIsOverwrittenAndNoLoginIsMixedWithAnother() {
    vault.put(WIKI, "password", secret("mine"));
    vault.put(GIT, "username", secret("bob"));
    vault.link(VaultEntry.of(GIT, "password"), List.of("echo", "linked"));

    assertThat(vault.importCsv(CHROME).skipped())
        .filteredOn(row -> row.reason().contains("another value"))
        .extracting(CsvImport.Skipped::row)
        .containsExactly(2, 3);
    assertThat(everything())
        .containsExactly(
            "password for " + WIKI + "=mine",
            "username for " + GIT + "=bob",
            "password for " + GIT + "=linked",
            "username of carol for " + GIT + "=carol",
            "password of carol for " + GIT + "=canary-carol");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a,https://a.example,u,#NAME?,            | spreadsheet   | 0
          a,https://a.example,u,1.23457E+15,       | spreadsheet   | 0
          a,https://a.example,u,,                  | no password   | 0
          a,https://a.example,u,canary,half,canary | more cells    | 0
          a,https://a.example,u,{REF:P@I:AB},      | refers to     | 0
          a,https://a.example,u,canary,steam://A   | one-time code | 2
          """)
  void whatIsLeftOutIsReportedWithItsCause(String row, String cause, int added) throws IOException {
    CsvImport result = vault.importCsv(file(HEADER + row));

    assertThat(result.skipped())
        .singleElement()
        .asString()
        .contains(cause)
        .doesNotContain("canary");
    assertThat(vault.entries()).hasSize(added);
  }

  @Test
  void anUnreadableFileImportsNothingAndIsNotQuoted() throws IOException {
    String good = HEADER + "a,https://a.example,u,canary-é,\n";
    Path file = file(good + "b,https://b.example,u,\"canary");
    refused(SECRETS_ERROR, () -> vault.importCsv(file)).contains("row 3").doesNotContain("canary");
    Files.writeString(file, good, ISO_8859_1);
    refused(SECRETS_ERROR, () -> vault.importCsv(file)).contains("CSV UTF-8");
    file(good.replace(",", ", "));
    refused(SECRETS_ERROR, () -> vault.importCsv(file)).contains("a space follows each separator");
    file(good.substring(HEADER.length()));
    refused(SECRETS_ERROR, () -> vault.importCsv(file)).contains("header").doesNotContain("canary");

    assertThat(vault.entries()).isEmpty();
  }
}
