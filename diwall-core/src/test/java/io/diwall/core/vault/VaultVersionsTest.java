package io.diwall.core.vault;

import static io.diwall.core.vault.VaultFileTest.secret;
import static io.diwall.core.vault.VaultFileTest.value;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultVersionsTest {
  private static final String SITE = "https://wiki.example";
  private static final VaultEntry PASSWORD = VaultEntry.of(SITE, "password");
  private static final VaultEntry ADDED = VaultEntry.of(SITE, "added");

  @TempDir Path folder;

  private static Path copy(String sample, Path to) throws IOException {
    try (InputStream in = VaultVersionsTest.class.getResourceAsStream(sample)) {
      Path draft = Files.write(to.resolveSibling("copy"), in.readAllBytes());
      return Files.move(draft, to, ATOMIC_MOVE);
    }
  }

  private static VaultFile open(Path file) {
    return Diwall.openVault(file, "clé de test".toCharArray());
  }

  private static Map<VaultEntry, String> everything(VaultFile vault) {
    return vault.entries().stream()
        .collect(Collectors.toMap(entry -> entry, entry -> entry.kind() + value(vault, entry)));
  }

  @Test
  void version1IsMigratedWholeByItsFirstChangeAndLocksNobodyOut() throws IOException {
    Path file = copy("v1.diwall", folder.resolve("vault"));
    VaultFile vault = open(file);
    VaultFile other = open(file);
    Map<VaultEntry, String> before = everything(vault);
    byte[] login = LoginKey.of(vault).orElseThrow().seal(new byte[] {7});
    assertThat(Files.readAllBytes(file)[8]).isEqualTo((byte) 1);

    vault.put(ADDED, secret("new"));

    assertThat(Files.readAllBytes(file)[8]).isEqualTo((byte) 2);
    assertThat(everything(other)).hasSize(4).containsAllEntriesOf(before);
    assertThat(LoginKey.of(other).orElseThrow().open(login).orElseThrow()).containsExactly(7);
  }

  @Test
  @Tag("integration")
  void aKillDuringTheMigrationLosesNothing() throws IOException {
    Path file = copy("v1.diwall", folder.resolve("vault"));
    VaultFile vault = open(file);
    Map<VaultEntry, String> before = everything(vault);

    // A draft that outlives its writer proves that the kill came in the middle of a migration.
    for (int round = 0; !hasDraft(); round++) {
      assertThat(round).as("kills that missed").isLessThan(30);
      Process migrator = Jvm.start(Migrator.class, file);
      while (!hasDraft()) {
        assertThat(migrator.isAlive()).isTrue();
      }
      migrator.destroyForcibly().onExit().join();
      assertThat(everything(vault)).containsAllEntriesOf(before);
    }

    vault.put(ADDED, secret("after the kill"));
    assertThat(everything(vault)).hasSize(4).containsAllEntriesOf(before);
  }

  private boolean hasDraft() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.anyMatch(file -> file.toString().endsWith(".tmp"));
    }
  }

  @Test
  void theFrozenVersion2SampleOpens() throws IOException {
    VaultFile vault = open(copy("v2.diwall", folder.resolve("vault")));

    assertThat(vault.entries())
        .extracting(entry -> entry.name() + " " + entry.kind() + " " + entry.destinations())
        .containsExactly(
            "password SECRET [https://id.example]",
            "login IDENTIFIER []",
            "totp TOTP_SEED []",
            "passkey PASSKEY []",
            "email_code MAILBOX []",
            "linked SECRET []");
    assertThat(value(vault, PASSWORD)).isEqualTo("frozen-pässword");
    assertThat(value(vault, VaultEntry.of(SITE + ":8443", "login").forAccount("ops")))
        .isEqualTo("bob");
    assertThat(vault.links().values()).containsExactly(List.of("pass", "show", "wiki/admin"));
    assertThat(Passkey.of(vault.read(VaultEntry.of(SITE, "passkey")).orElseThrow()))
        .usingRecursiveComparison()
        .isEqualTo(new Passkey("wiki.example", "aWQ=", secret("a2V5"), "dXNlcg==", 41));
    assertThat(Mailbox.of(vault.read(VaultEntry.of(SITE, "email_code")).orElseThrow()))
        .usingRecursiveComparison()
        .isEqualTo(
            new Mailbox("imaps://bob@mail.example", "no-reply@wiki.example", secret("mail-word")));
    assertThat(vault.history(PASSWORD)).containsExactly(Instant.parse("2026-12-31T05:12:06Z"));
    vault.restore(PASSWORD);
    assertThat(value(vault, PASSWORD)).isEqualTo("earlier");
    vault.restore(vault.removedEntries().get(0));
    assertThat(value(vault, VaultEntry.of(SITE, "removed"))).isEqualTo("gone");
  }

  /** Migrates the sample again and again, with a large value that makes each save last. */
  static final class Migrator {
    private Migrator() {}

    public static void main(String[] args) throws IOException {
      Path file = Path.of(args[0]);
      VaultFile vault = open(file);
      for (int i = 0; i < 200; i++) {
        copy("v1.diwall", file);
        vault.put(ADDED, secret("x".repeat(4 << 20)));
      }
    }
  }
}
