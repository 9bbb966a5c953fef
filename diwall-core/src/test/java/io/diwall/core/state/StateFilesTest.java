package io.diwall.core.state;

import static io.diwall.ErrorCodes.STATE_UNREADABLE;
import static io.diwall.core.testing.Refusals.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import io.diwall.core.ReplayReference;
import io.diwall.core.testing.Repository;
import io.diwall.core.vault.QuickVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFilesTest {
  private static final String STORAGE =
      "{\"cookies\":[{\"name\":\"sid\",\"value\":\"canary\"}],\"origins\":[]}";
  private static final SavedLogin LOGIN =
      new SavedLogin(
          "https://wiki.example/home?id=1",
          1024,
          600,
          STORAGE,
          List.of(),
          List.of(VaultEntry.of("https://wiki.example", "password").forAccount("ops")));

  @TempDir Path folder;

  private static Path sample(String name) {
    return Repository.file("diwall-core/src/test/resources/io/diwall/core/" + name);
  }

  @Test
  void withoutAVaultFileALoginIsPlainAndOwnerOnly() throws IOException {
    Path file = Files.writeString(folder.resolve("login.json"), "an older, readable file");

    assertThat(LOGIN.write(file, Diwall.inMemoryVault())).isFalse();
    assertThat(SavedLogin.read(file, null)).isEqualTo(LOGIN);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(LOGIN.toString()).doesNotContain("canary");
  }

  @Test
  void withOneItIsEncryptedAndOutlastsANewPassphrase() throws IOException {
    Path file = folder.resolve("login.json");
    VaultFile vault = QuickVaults.create(folder.resolve("vault"), "one");
    assertThat(LOGIN.write(file, vault)).isTrue();
    vault.changePassphrase("two".toCharArray());

    assertThat(file).content().doesNotContain("canary", "wiki.example");
    assertThat(SavedLogin.read(file, vault)).isEqualTo(LOGIN);
    refused(STATE_UNREADABLE, () -> SavedLogin.read(file, null)).contains("open the vault file");
    refused(
            STATE_UNREADABLE,
            () -> SavedLogin.read(sample("state/v1-encrypted-session.json"), vault))
        .contains("another vault");
  }

  @Test
  void frozenSamplesAndThePythonToolsFilesAreRead() throws IOException {
    try (Vault vault = Diwall.openVault(sample("vault/v1.diwall"), "clé de test".toCharArray())) {
      assertThat(SavedLogin.read(sample("state/v1-encrypted-session.json"), vault))
          .isEqualTo(LOGIN);
      assertThat(SavedLogin.read(sample("state/v1-session.json"), vault)).isEqualTo(LOGIN);
    }
    assertThat(SavedLogin.read(sample("state/python-session.json"), null))
        .isEqualTo(new SavedLogin(LOGIN.url(), 1024, 600, STORAGE, List.of(), List.of()));
    assertThat(Checkpoint.read(sample("state/v1-checkpoint.json")))
        .contains(new Checkpoint(4, "digest", null));
    Path python =
        Files.writeString(
            folder.resolve("c"),
            "{\"actions_completees\": 2, \"session_file\": \"c.session.json\"}");
    assertThat(Checkpoint.read(python)).contains(new Checkpoint(2, null, null));
  }

  @Test
  void aCheckpointGoesWithItsLogin() {
    Path file = folder.resolve("progress.json");
    new Checkpoint(3, "digest", "values").write(file);
    assertThat(LOGIN.write(Checkpoint.loginFile(file), null)).isFalse();
    assertThat(Checkpoint.read(file)).contains(new Checkpoint(3, "digest", "values"));

    Checkpoint.delete(file);
    assertThat(folder).isEmptyDirectory();
    assertThat(Checkpoint.read(file)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{}",
        "{\"url\": canary",
        "{\"format\":2,\"actions_completees\":1,\"http_status\":200}",
        "{\"actions_completees\":-1}"
      })
  void aDamagedFileIsRefusedWithoutBeingQuoted(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("state.json"), content);

    refused(STATE_UNREADABLE, () -> SavedLogin.read(file, null))
        .contains("state.json")
        .doesNotContain("canary");
    refused(STATE_UNREADABLE, () -> Checkpoint.read(file)).doesNotContain("canary");
    refused(STATE_UNREADABLE, () -> ReplayReference.read(file)).doesNotContain("canary");
  }
}
