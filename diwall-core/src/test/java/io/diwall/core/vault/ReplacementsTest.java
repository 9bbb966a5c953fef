package io.diwall.core.vault;

import static io.diwall.ErrorCodes.SECRETS_ERROR;
import static io.diwall.core.testing.Refusals.refused;
import static io.diwall.core.vault.VaultFileTest.secret;
import static io.diwall.core.vault.VaultFileTest.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.diwall.PasswordRules;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplacementsTest {
  private static final String SITE = "https://wiki.example";
  private static final VaultEntry PASSWORD = VaultEntry.of(SITE, "password");
  private static final String PHRASE = "clé de test";

  @TempDir Path folder;

  /** A host's store, written before there were pending values. */
  private static final class HostVault implements WritableVault {
    private final WritableVault store = Diwall.inMemoryVault();
    boolean failsToRemove;

    @Override
    public List<VaultEntry> entries() {
      return store.entries();
    }

    @Override
    public List<VaultEntry> entries(String origin) {
      return store.entries(origin);
    }

    @Override
    public Optional<Secret> read(VaultEntry entry) {
      return store.read(entry);
    }

    @Override
    public void put(VaultEntry entry, Secret value) {
      store.put(entry, value);
    }

    @Override
    public boolean putIfAbsent(VaultEntry entry, Secret value) {
      return store.putIfAbsent(entry, value);
    }

    @Override
    public boolean remove(VaultEntry entry) {
      if (failsToRemove) {
        throw new IllegalStateException("The store is down.");
      }
      return store.remove(entry);
    }
  }

  /** Prints each new password, as a site would receive it, and then confirms it. */
  static final class Changer {
    private Changer() {}

    public static void main(String[] args) {
      WritableVault vault = Diwall.openVault(Path.of(args[0]), PHRASE.toCharArray());
      for (int i = 0; i < 100_000; i++) {
        System.out.println(next(vault, PASSWORD));
        Replacements.confirm(vault, PASSWORD);
      }
    }
  }

  private WritableVault vault(String kind) {
    WritableVault vault =
        switch (kind) {
          case "file" -> QuickVaults.create(folder.resolve("vault"), PHRASE);
          case "memory" -> Diwall.inMemoryVault();
          default -> new HostVault();
        };
    vault.put(PASSWORD, secret("old"));
    return vault;
  }

  private static String next(WritableVault vault, VaultEntry entry) {
    return Contents.reveal(Replacements.pendingOrNew(vault, entry));
  }

  @ParameterizedTest
  @ValueSource(strings = {"file", "memory", "host"})
  void theNameGivesTheOldValueUntilTheNewOneIsConfirmed(String kind) {
    WritableVault vault = vault(kind);
    VaultEntry other = PASSWORD.forAccount("ops");
    vault.put(other, secret("other"));

    List<String> asked =
        IntStream.range(0, 8).parallel().mapToObj(i -> next(vault, PASSWORD)).distinct().toList();
    assertThat(asked).hasSize(1).doesNotContain("old", next(vault, other));
    assertThat(value(vault, PASSWORD)).isEqualTo("old");
    assertThat(vault.pendingEntries()).containsExactly(PASSWORD, other);

    Replacements.confirm(vault, PASSWORD);
    assertThat(vault.discardPending(other)).isTrue();
    assertThat(value(vault, PASSWORD)).isEqualTo(asked.get(0));
    assertThat(value(vault, other)).isEqualTo("other");
    assertThat(vault.entries()).containsExactlyInAnyOrder(PASSWORD, other);
    refused(SECRETS_ERROR, () -> Replacements.confirm(vault, PASSWORD)).contains("is pending");
  }

  @Test
  void onlyAStoredPasswordCanBeReplaced() {
    WritableVault vault = vault("memory");
    vault.put(SITE, "username", secret("ana"));

    for (String name : List.of("username", "absent", "password.diwall-pending")) {
      refused(SECRETS_ERROR, () -> next(vault, VaultEntry.of(SITE, name))).contains(name);
    }
    assertThat(vault.pendingEntries()).isEmpty();
  }

  @Test
  void aConfirmationThatAHostsStoreLeftHalfDoneLosesNothing() {
    var vault = (HostVault) vault("host");
    String taken = next(vault, PASSWORD);
    vault.failsToRemove = true;
    assertThatIllegalStateException().isThrownBy(() -> vault.confirmPending(PASSWORD));
    vault.failsToRemove = false;

    assertThat(next(vault, PASSWORD)).isNotEqualTo(taken);
    assertThat(value(vault, PASSWORD)).isEqualTo(taken);
  }

  @Test
  @Tag("integration")
  void afterAKillTheVaultHoldsTheLastPasswordThatWasGivenOut() throws IOException {
    WritableVault vault = vault("file");
    for (int round = 1; round <= 3; round++) {
      Process changer = Jvm.start(Changer.class, folder.resolve("vault"));
      BufferedReader output = changer.inputReader();
      var given = new ArrayList<String>();
      while (given.size() < 5 * round) {
        given.add(output.readLine());
      }
      // Unlike the process's own method, this leaves its output open.
      changer.toHandle().destroyForcibly();
      changer.onExit().join();
      output.lines().forEach(given::add);

      List<String> held = vault.entries().stream().map(entry -> value(vault, entry)).toList();
      assertThat(held).contains(given.get(given.size() - 1));
      assertThat(value(vault, PASSWORD)).isIn(given.subList(given.size() - 2, given.size()));
    }
  }

  @Test
  void aVersion1FileTakesRulesAndPendingValues() throws Exception {
    Path file = folder.resolve("copy");
    Files.copy(Path.of(getClass().getResource("v1.diwall").toURI()), file);
    WritableVault vault = Diwall.openVault(file, PHRASE.toCharArray());
    vault.putPasswordRules(SITE, PasswordRules.defaults().length(10).alphabet("0-9"));

    assertThat(next(vault, PASSWORD)).matches("\\d{10}");
    assertThat(value(vault, PASSWORD)).isEqualTo("frozen-pässword");
    assertThat(vault.passwordRules(SITE + ":8443")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "a-z é, ASCII",
    "z-a0-9, no range",
    "A-z, no range",
    "abc, 10 different",
    "'', 10 different"
  })
  void aBadAlphabetIsRefused(String alphabet, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PasswordRules.defaults().alphabet(alphabet))
        .withMessageContaining(cause);
  }
}
