package io.diwall.core;

import static io.diwall.Target.label;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.ErrorCodes;
import io.diwall.JournalEntry;
import io.diwall.JournalQuery;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Vault;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a host needs around its runs: the user's vault, the journal, a diagnosis and files. */
class HostServicesTest extends BrowserTest {
  @TempDir Path folder;

  /** A host in a JVM of its own, since the installation comes from its environment. */
  static final class Host {
    private Host() {}

    public static void main(String[] args) {
      Installation user = Diwall.installation();
      if (args[0].equals("diagnose")) {
        user.diagnose()
            .forEach(
                found ->
                    System.out.println(
                        found.name()
                            + " "
                            + found.errorCode().orElse(found.ok() ? "ok" : "warning")
                            + "\n"
                            + found.detail()));
      } else {
        System.out.print(
            user.findVault(file -> Diwall.unlockVault(file, user.keyFile().orElseThrow()))
                .map(vault -> vault.entries("https://wiki.example").size() + " entries")
                .orElse("no vault"));
      }
    }
  }

  private String host(String task, Map<String, Object> variables) throws IOException {
    var home = new Home(folder);
    var builder = new ProcessBuilder(Jvm.command(Host.class, List.of(), task));
    builder.environment().keySet().removeIf(name -> name.startsWith("DIWALL_"));
    builder.environment().putAll(home.variables());
    builder.environment().put("DIWALL_FICHIER_CLE", home.keyFile().toString());
    variables.forEach((name, value) -> builder.environment().put(name, value.toString()));
    return Jvm.output(builder.start());
  }

  @Test
  void aNamedVaultComesBeforeTheSecretsFolderAndTheDefaultVaultAfterIt() throws IOException {
    assertThat(host("find", Map.of())).isEqualTo("no vault");

    Home home = new Home(folder).withLogin("https://wiki.example", "alice", SECRET);
    Path secrets = Files.createDirectory(folder.resolve("secrets"));
    Files.writeString(secrets.resolve("wiki.example.json"), "{\"password\": \"other\"}");

    assertThat(host("find", Map.of())).isEqualTo("2 entries");
    assertThat(host("find", Map.of("DIWALL_SECRETS_DIR", secrets))).isEqualTo("1 entries");
    assertThat(host("find", Map.of("DIWALL_SECRETS_DIR", secrets, "DIWALL_COFFRE", home.vault())))
        .isEqualTo("2 entries");
  }

  @Test
  void aLazyVaultIsUnlockedOnceAndOnlyWhenNeeded() throws IOException {
    Home home = new Home(folder).withLogin(site.origin(), "alice", SECRET);
    var unlocked = new AtomicInteger();
    Supplier<Vault> unlock =
        () -> {
          unlocked.incrementAndGet();
          return Diwall.unlockVault(home.vault(), home.keyFile());
        };
    Scenario visit = Scenario.at(site.home(PASSWORD_FIELD));
    Path login = folder.resolve("login.json");
    try (Vault vault = Diwall.lazyVault(unlock);
        Runner runner = builder().vault(vault).build()) {
      runner.run(visit, QUICK).orThrow();
      assertThat(unlocked).hasValue(0);

      runner.run(visit.fillSecret(label("Password"), "password"), QUICK.saveLogin(login)).orThrow();
      runner.run(Scenario.atSavedLogin(), QUICK.resumeLogin(login)).orThrow();
    }

    assertArrived(SECRET);
    assertThat(unlocked).hasValue(1);
    assertThat(login).content().contains("chiffre").doesNotContain("storage_state");
  }

  @Test
  void aDiagnosisTellsFailuresFromWarnings() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    Path runs = new Home(folder).state().resolve("diwall/preuves");
    Path run = Files.createDirectories(runs.resolve("20260101T000000Z-0123456789ab"));
    try (var sparse = new RandomAccessFile(run.resolve("debut.json").toFile(), "rw")) {
      sparse.setLength(2L << 30);
    }

    assertThat(
            host(
                    "diagnose",
                    Map.of(
                        "DIWALL_JOURNAL",
                        file.resolve("x"),
                        "DIWALL_BROWSER",
                        folder.resolve("absent")))
                .lines())
        .contains(
            "preuves ok",
            runs + " (2.0 GB in 1 run)",
            "retention warning",
            "coffre warning",
            "journal " + ErrorCodes.WRITE_FAILED,
            "navigateur " + ErrorCodes.BROWSER_MISSING);
  }

  @Test
  void aQueryNarrowsTheJournalBeforeItTakesTheLastRuns() {
    JournalQuery all = JournalQuery.all();
    List<JournalEntry> runs = select(all);
    Instant second = runs.get(1).time();

    assertThat(ids(all.last(1))).containsExactly("ba9876543210");
    assertThat(ids(all.urlContaining("SHOP").failed().since(second)))
        .containsExactly("ba9876543210");
    assertThat(ids(all.last(1).before(second))).containsExactly("0123456789ab");
    assertThat(ids(all.intentionContaining("no such purpose"))).isEmpty();
    assertThatThrownBy(() -> all.last(0)).hasMessageContaining("number of runs");
  }

  private static List<JournalEntry> select(JournalQuery query) {
    Path file =
        Repository.file("diwall-core/src/test/resources/io/diwall/core/journal/python.jsonl");
    try (var entries = Diwall.journal(file).entries(query)) {
      return entries.toList();
    }
  }

  private static List<String> ids(JournalQuery query) {
    return select(query).stream().map(JournalEntry::operationId).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void textIsDecodedAsEditorsSaveIt(String encoding) throws IOException {
    for (String text : List.of("a", "clé 🔑\r\n", "\uFEFFé", "\uFEFF\uFEFF密码")) {
      assertThat(new String(UserFiles.decode(text.getBytes(Charset.forName(encoding)))))
          .isEqualTo(text.replace("\uFEFF", ""));
    }
  }

  @Test
  void aLegacyEncodingIsRefusedAndNothingIsEmptyText() throws IOException {
    assertThatThrownBy(() -> UserFiles.decode("clé".getBytes(ISO_8859_1)))
        .isInstanceOf(CharacterCodingException.class);
    assertThat(UserFiles.decode(new byte[0])).isEmpty();
  }
}
