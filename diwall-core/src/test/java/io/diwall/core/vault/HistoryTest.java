package io.diwall.core.vault;

import static io.diwall.ErrorCodes.SECRETS_ERROR;
import static io.diwall.ErrorCodes.URL_FORBIDDEN;
import static io.diwall.core.testing.Refusals.refused;
import static io.diwall.core.vault.VaultFileTest.secret;
import static io.diwall.core.vault.VaultFileTest.value;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.internal.ReservedEntries;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What both writable vaults keep beside a value. */
class HistoryTest {
  private static final String SITE = "https://wiki.example";
  private static final String PROVIDER = "https://id.example";
  private static final VaultEntry PASSWORD = VaultEntry.of(SITE, "password");

  @TempDir static Path folder;

  static Stream<WritableVault> vaults() {
    return Stream.of(
        Diwall.inMemoryVault(),
        QuickVaults.create(folder.resolve(UUID.randomUUID().toString()), "p"));
  }

  @ParameterizedTest
  @MethodSource("vaults")
  void theLastTenValuesCanBeRestored(WritableVault vault) {
    Instant start = Instant.now().minusSeconds(1);
    for (int i = 1; i <= 13; i++) {
      vault.put(PASSWORD, secret("value" + i));
      vault.put(PASSWORD, secret("value" + i));
    }
    assertThat(vault.history(PASSWORD)).hasSize(10).allMatch(start::isBefore);
    assertThat(vault.restore(PASSWORD, 11)).isFalse();
    assertThat(vault.restore(PASSWORD, 0)).isFalse();

    assertThat(vault.restore(PASSWORD)).isTrue();
    assertThat(value(vault, PASSWORD)).isEqualTo("value12");
    vault.restore(PASSWORD);
    assertThat(value(vault, PASSWORD)).isEqualTo("value13");
    vault.restore(PASSWORD, 10);
    assertThat(value(vault, PASSWORD)).isEqualTo("value3");
    assertThat(vault.history(PASSWORD)).hasSize(10);
    assertThat(vault.history(PASSWORD.forAccount("ops"))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("vaults")
  void aRemovedEntryComesBackWithItsKindUntilItIsPurged(WritableVault vault) {
    vault.put(PASSWORD.ofKind(VaultEntry.Kind.TOTP_SEED), secret("JBSWY3DPEHPK3PXP"));
    vault.remove(PASSWORD);
    assertThat(vault.entries(SITE)).isEmpty();
    assertThat(vault.read(PASSWORD)).isEmpty();
    assertThat(vault.removedEntries()).containsExactly(PASSWORD);
    assertThat(vault.putIfAbsent(PASSWORD, secret("another"))).isTrue();

    vault.restore(PASSWORD);
    assertThat(value(vault, PASSWORD)).isEqualTo("JBSWY3DPEHPK3PXP");
    assertThat(vault.entries().get(0).kind()).isEqualTo(VaultEntry.Kind.TOTP_SEED);

    vault.remove(PASSWORD);
    assertThat(vault.purgeHistory(PASSWORD)).isTrue();
    assertThat(vault.restore(PASSWORD)).isFalse();
    assertThat(vault.removedEntries()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("vaults")
  void neitherWayOfSettlingAReplacementLosesAPassword(WritableVault vault) {
    VaultEntry pending = ReservedEntries.pendingOf(PASSWORD);
    vault.put(PASSWORD, secret("old"));
    String generated = Contents.reveal(Replacements.pendingOrNew(vault, PASSWORD));
    vault.discardPending(PASSWORD);
    vault.restore(pending);
    vault.confirmPending(PASSWORD);
    assertThat(value(vault, PASSWORD)).isEqualTo(generated);
    assertThat(vault.removedEntries()).isEmpty();

    vault.restore(PASSWORD);
    assertThat(value(vault, PASSWORD)).isEqualTo("old");
  }

  @ParameterizedTest
  @MethodSource("vaults")
  void destinationsOutlastTheValueButNotTheEntry(WritableVault vault) {
    refused(SECRETS_ERROR, () -> vault.allowSending(PASSWORD, PROVIDER))
        .contains("has no password");
    vault.put(PASSWORD.withDestinations(List.of("https://planted.example")), secret("first"));
    vault.allowSending(PASSWORD, "https://ID.example:443/login");
    refused(URL_FORBIDDEN, () -> vault.allowSending(PASSWORD, "https://*.example"));
    vault.put(PASSWORD, secret("second"));
    Replacements.pendingOrNew(vault, PASSWORD);
    assertThat(vault.entries(SITE))
        .hasSize(2)
        .allSatisfy(entry -> assertThat(entry.destinations()).containsExactly(PROVIDER));
    vault.confirmPending(PASSWORD);
    vault.restore(PASSWORD);
    assertThat(vault.entries()).containsExactly(PASSWORD);
    assertThat(vault.entries().get(0).destinations()).containsExactly(PROVIDER);

    assertThat(vault.revokeSending(PASSWORD, PROVIDER)).isTrue();
    assertThat(vault.revokeSending(PASSWORD, PROVIDER)).isFalse();
    vault.allowSending(PASSWORD, PROVIDER);
    vault.remove(PASSWORD);
    vault.put(PASSWORD, secret("unrelated"));
    assertThat(vault.entries().get(0).destinations()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("vaults")
  void aPasskeysCounterOnlyRisesAndLeavesTheHistoryAlone(WritableVault vault) {
    VaultEntry entry = VaultEntry.of(SITE, "passkey").ofKind(VaultEntry.Kind.PASSKEY);
    var passkey = new Passkey("wiki.example", "aWQ=", secret("a2V5"), "dXNlcg==", 1);
    for (int count : List.of(1, 7, 5)) {
      vault.put(entry, passkey.withCounter(count).toSecret());
    }
    assertThat(Passkey.of(vault.read(entry).orElseThrow()).counter()).isEqualTo(7);
    assertThat(vault.history(entry)).isEmpty();

    vault.put(entry, new Passkey("wiki.example", "bmV3", secret("b3RoZXI="), "", 0).toSecret());
    assertThat(vault.history(entry)).hasSize(1);
    refused(SECRETS_ERROR, () -> vault.put(entry, secret("canary")))
        .contains("no passkey")
        .doesNotContain("canary");
  }
}
