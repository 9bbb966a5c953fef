package io.diwall.cli;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Journal;
import io.diwall.JournalEntry;
import io.diwall.JournalEntry.Outcome;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.VaultEntry.Kind;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.WatchResult.State;
import io.diwall.Watcher;
import io.diwall.core.Diwall;
import io.diwall.core.ReplayReference;
import io.diwall.core.testing.Site;
import io.diwall.watch.Watchers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens a copy of each file that the release wrote. */
@Tag("integration")
class ReleasedFilesTest {
  private static final RunOptions QUICK =
      RunOptions.defaults().captures(RunOptions.Captures.NONE).marks(false).tree(false);

  @TempDir static Path folder;
  private static Site site;
  private static Vault vault;
  private static Runner runner;
  private static Watcher watcher;

  @BeforeAll
  static void start() throws IOException {
    try (Stream<Path> files = Files.walk(Release.FILES)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, folder.resolve(Release.FILES.relativize(file)));
      }
    }
    site = new Site();
    site.page(
        "/account",
        "<p>Welcome<h1></h1><script>document.querySelector('h1').append(document.cookie)"
            + "</script>");
    vault = Diwall.openVault(folder.resolve("vault.diwall"), Release.PASSPHRASE.toCharArray());
    runner = Diwall.runner().vault(vault).outputDirectory(folder.resolve("new")).build();
    watcher = Watchers.builder(runner).references(folder.resolve("watch")).build();
  }

  @AfterAll
  static void stop() {
    runner.close();
    vault.close();
    site.close();
  }

  @Test
  void theVaultGivesItsEntries() {
    VaultEntry password = VaultEntry.of("https://wiki.example", "password").forAccount("ops");

    assertThat(vault.entries("https://wiki.example"))
        .extracting(VaultEntry::name, VaultEntry::kind)
        .containsExactlyInAnyOrder(
            tuple("username", Kind.IDENTIFIER),
            tuple("password", Kind.SECRET),
            tuple("totp", Kind.TOTP_SEED));
    assertThat(vault.read(password).orElseThrow().insecureReveal())
        .isEqualTo(Release.PASSWORD.toCharArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"login.json", "login-encrypted.json"})
  void aSavedLoginGivesItsCookieBack(String file) {
    String path = "/" + file;

    runner
        .run(Scenario.at(site.page(path, "Back")), QUICK.resumeLogin(folder.resolve(file)))
        .orThrow();

    assertThat(site.requestsTo(path).get(0).headers().get("Cookie")).containsExactly("seen=before");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scenario.json", "scenario.yaml"})
  void aScenarioFileMeansWhatItMeant(String file) {
    Scenario read = Diwall.readScenario(folder.resolve(file));

    assertThat(read.steps()).isEqualTo(Release.everyStep().steps());
    // What stands above the steps has no getters, so it is compared as it is written.
    Diwall.writeScenario(read, folder.resolve("read.json"));
    Diwall.writeScenario(Release.everyStep(), folder.resolve("built.json"));
    assertThat(folder.resolve("read.json")).hasSameTextualContentAs(folder.resolve("built.json"));
  }

  @Test
  void aCheckpointResumesItsOwnScenarioAndNoOther() throws IOException {
    // The login was saved on a port that is no longer ours.
    Path login = folder.resolve("checkpoint.json.session.json");
    Files.writeString(
        login, Files.readString(login).replaceAll("http://127\\.0\\.0\\.1:\\d+", site.origin()));
    RunOptions options = QUICK.checkpoint(folder.resolve("checkpoint.json"));
    Scenario scenario = Release.everyStep().read(css("h1"));

    RunResult other = runner.run(scenario.startingWith(scenario.steps().get(1)), options);
    RunResult resumed = runner.run(scenario, options).orThrow();

    assertThat(other.failure().map(Failure::code)).hasValue(ErrorCodes.STATE_UNREADABLE);
    assertThat(resumed.steps())
        .flatMap(step -> step.value().stream().toList())
        .containsExactly("seen=before");
  }

  @Test
  void theJournalIsIntactAndListsItsRuns() {
    Journal journal = Diwall.journal(folder.resolve("journal.jsonl"));

    assertThat(journal.verify().faults()).isEmpty();
    assertThat(journal.verify().chainedLines()).isEqualTo(4);
    try (Stream<JournalEntry> entries = journal.entries()) {
      assertThat(entries)
          .extracting(JournalEntry::outcome, JournalEntry::wrote, run -> run.error().orElse(""))
          .containsExactly(
              tuple(Outcome.SUCCEEDED, true, ""),
              tuple(Outcome.FAILED, false, ErrorCodes.TARGET_NOT_FOUND));
    }
  }

  @Test
  void aReplayReferenceTellsTheSamePageFromAnother() {
    ReplayReference reference = ReplayReference.read(folder.resolve("replay.json"));
    Scenario scenario = Scenario.at(site.page("/replay", "<a href=/>Home</a>")).evaluate("1 + 1");

    assertThat(reference.differences(runner.run(scenario, QUICK))).isEmpty();
    site.page("/replay", "No link");
    assertThat(reference.differences(runner.run(scenario, QUICK)))
        .extracting(ReplayReference.Difference::field)
        .containsExactly("dom_stats");
  }

  @Test
  void anUnnamedWatchFindsItsFolderByItsSteps() {
    Watch watch = Watch.of(Release.everyStep());

    assertThat(watcher.check(watch, folder.resolve("watch/shop/reference.png")).state())
        .isEqualTo(State.UNCHANGED);
    assertThat(watcher.history(watch))
        .extracting(WatchResult::state)
        .containsExactly(State.SAVED, State.UNCHANGED);
  }

  @Test
  void aWatchReferenceStillKnowsItsTextAndTargets() {
    WatchResult result =
        watcher.check(Release.shopWatch(site.page("/shop", Release.shopPage("22", "19 €"))));

    assertThat(result.warnings()).isEmpty();
    assertThat(result.textChanges())
        .extracting(line -> List.of(line.before(), line.after()))
        .containsExactly(List.of("Price 18 €", "Price 19 €"));
  }
}
