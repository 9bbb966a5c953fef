package io.diwall.core.vault;

import static io.diwall.ErrorCodes.SECRETS_CLOSED;
import static io.diwall.ErrorCodes.SECRETS_ERROR;
import static io.diwall.core.testing.Refusals.refused;
import static io.diwall.core.vault.VaultFileTest.value;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.core.Diwall;
import io.diwall.core.config.Environment;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainSecretsTest {
  private static final String SITE = "https://wiki.example";
  private static final VaultEntry PASSWORD = VaultEntry.of(SITE, "password");

  @TempDir Path folder;

  private Path write(String name, String json) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), json.replace('\'', '"'));
  }

  @Test
  void aPortFileBeatsAHostFileAndTheTopBeatsSubfolders() throws IOException {
    write("wiki.example.json", "{'username':'alice','password':'any port','note':null}");
    write("wiki.example_8443.json", "{'password':'one port'}");
    write("old/wiki.example.json", "{'password':'stale'}");
    write("team/git.example.json", "{'password':'nested'}");
    Vault vault = Diwall.secretsDirectory(folder);

    assertThat(vault.entries(SITE)).containsExactly(VaultEntry.of(SITE, "username"), PASSWORD);
    assertThat(value(vault, VaultEntry.of("http://wiki.example:81", "password")))
        .isEqualTo("any port");
    assertThat(value(vault, VaultEntry.of(SITE + ":8443", "password"))).isEqualTo("one port");
    assertThat(value(vault, VaultEntry.of("https://git.example", "password"))).isEqualTo("nested");
    assertThat(vault.entries("https://evil.wiki.example")).isEmpty();
    assertThat(vault.warnings()).singleElement().asString().contains("not encrypted");

    write("other/git.example.json", "{'password':'twin'}");
    refused(SECRETS_ERROR, () -> vault.entries("https://git.example")).contains("several files");
  }

  @Test
  void theChecksumIsThatOfPythonsJsonDumps() throws IOException {
    // From hashlib.sha256(json.dumps(values, sort_keys=True).encode()).
    String json =
        "{'username':'alice','password':'pé\\'\\\\\\n"
            + "😀\\u007f','extra':'x','origines_autorisees':['wiki.example','b.example'],"
            + "'checksum':'sha256:4229be186748da5d899d33fcf1cc760cce28298f166d624bc18527a16a14beb8'}";
    write("wiki.example.json", json);
    Vault vault = Diwall.secretsDirectory(folder);
    assertThat(vault.entries(SITE))
        .extracting(VaultEntry::name)
        .containsExactly("username", "password", "extra");

    write("wiki.example.json", json.replace("alice", "mallory"));
    refused(SECRETS_CLOSED, () -> vault.read(PASSWORD)).contains("checksum");
  }

  @Test
  void anUnmountedOrMissingFolderIsClosed() throws IOException {
    Path mount = folder.resolve("secrets");
    refused(SECRETS_CLOSED, () -> Diwall.secretsDirectory(mount).entries(SITE))
        .contains("does not exist");
    write("secrets/wiki.example.json", "{'password':'left under the mount point'}");
    Path crypt = write("secrets.crypt/gocryptfs.conf", "{}").getParent();

    refused(SECRETS_CLOSED, () -> Diwall.secretsDirectory(mount).entries(SITE))
        .contains("not mounted", "gocryptfs " + crypt);
    refused(SECRETS_CLOSED, () -> Diwall.secretsDirectory(crypt).entries(SITE))
        .contains("encrypted side");
  }

  @Test
  void aSingleFileMustBePrivateAndNameItsHosts() throws IOException {
    Path file = write("one.json", "{'password':'canary'}");
    Vault vault = Diwall.secretsFile(file);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    refused(SECRETS_CLOSED, () -> vault.read(PASSWORD)).contains("chmod 600");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    refused(SECRETS_CLOSED, () -> vault.read(PASSWORD)).contains("origines_autorisees");

    write("one.json", "{'password':'canary','origines_autorisees':['wiki.example']}");
    assertThat(value(vault, PASSWORD)).isEqualTo("canary");
    refused(SECRETS_CLOSED, () -> vault.entries("https://wiki.example.evil"))
        .contains("is not for");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void filesReadAlikeInEveryUnicodeEncoding(String encoding) throws IOException {
    for (String mark : List.of("", "\uFEFF")) {
      Files.writeString(
          folder.resolve("wiki.example.json"),
          mark + "{\r\n\"password\": \"clé\"\r\n}\r\n",
          Charset.forName(encoding));
      assertThat(value(Diwall.secretsDirectory(folder), PASSWORD)).isEqualTo("clé");
    }
  }

  @Test
  void aBrokenFileIsNeverQuotedOrGuessedAt() throws IOException {
    Path file = write("wiki.example.json", "{\n'password': canary}");
    Vault vault = Diwall.secretsDirectory(folder);
    refused(SECRETS_ERROR, () -> vault.entries(SITE)).contains("line 2").doesNotContain("canary");

    Files.writeString(file, "{\"password\": \"clé\"}", ISO_8859_1);
    refused(SECRETS_ERROR, () -> vault.entries(SITE)).contains("save it as UTF-8");
  }

  @Test
  void theSourceNamesTheSettingThatChoseTheFolder() {
    var environment = new Environment(Map.of("DIWALL_VAULT_DIR", folder.toString()));

    assertThat(VaultSource.of(new SecretsFolder(folder, environment)))
        .isEqualTo(new VaultSource(folder.toString(), "env:DIWALL_VAULT_DIR"));
    assertThat(VaultSource.of(null)).isEqualTo(new VaultSource(null, "non_configure"));
  }
}
