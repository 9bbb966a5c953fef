package io.diwall.watch;

import static io.diwall.Target.css;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Verdict;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.WatchResult.State;
import io.diwall.Watcher;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.DokuWiki;
import io.diwall.core.testing.NtfyServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * False alarms and missed changes, on a noisy shop and on DokuWiki behind its login. {@code
 * scripts/watch-accuracy} runs it in full; an ordinary build makes a few of the checks.
 */
@Tag("integration")
class AccuracyTest {
  private static final boolean FULL = Boolean.getBoolean("diwall.fullAccuracy");
  private static final String PASSWORD = "canary-Wiki-7f3a";
  private static final String RUNBOOK =
      """
      ====== Runbook ======
      Restart the queue before 06:00.
      ===== Hosts =====
      ^ Host ^ Port ^
      | db1 | 5432 |
      | cache | 6379 |
      ===== Steps =====
        - Drain the node
        - Restart the service
      ===== Contacts =====
      Ask in the operations room.
      """;
  private static final List<NoisyShop.Change> WIKI_CHANGES =
      List.of(
          new NoisyShop.Change("wiki: one digit of a port", "5432", "5433", "5433"),
          new NoisyShop.Change(
              "wiki: a new step",
              "  - Restart the s",
              "  - Wait a minute\n  - Restart the s",
              "Wait a minute"),
          new NoisyShop.Change("wiki: a removed row", "| cache | 6379 |\n", "", "6379"),
          new NoisyShop.Change("wiki: a renamed heading", "Contacts", "Contracts", "Contracts"),
          new NoisyShop.Change("wiki: one word", "before 06", "after 06", "after 06"));

  @TempDir static Path folder;
  private static int edits;
  private static Site site;
  private static NoisyShop shop;
  private static DokuWiki wiki;
  private static Runner runner;
  private static Watcher watcher;
  private static Watch shopWatch;
  private static Watch wikiWatch;

  @BeforeAll
  static void saveReferences() throws IOException {
    site = new Site();
    shop = new NoisyShop(site);
    wiki = DokuWiki.start(PASSWORD);
    WritableVault vault = Diwall.inMemoryVault();
    vault.put(wiki.origin(), "username", Secret.copyOf("admin".toCharArray()));
    vault.put(wiki.origin(), "password", Secret.copyOf(PASSWORD.toCharArray()));
    runner = Diwall.runner().vault(vault).outputDirectory(folder.resolve("runs")).build();
    watcher = Watchers.builder(runner).references(folder.resolve("references")).build();
    Scenario login =
        Scenario.at(wiki.url("id=start&do=login"))
            .fillSecret(css("#dw__login input[name=u]"), "username")
            .fillSecret(css("#dw__login input[name=p]"), "password")
            .click(css("#dw__login button[type=submit]"))
            .navigate(wiki.url("id=runbook&purge=true"))
            .loggedInWhen(css("li.action.logout"));
    wikiWatch = Watch.of(login).named("runbook").ignoringText("Last modified: .*");
    shopWatch = shop.watch();
    writeRunbook(RUNBOOK);
    watcher.saveReference(wikiWatch).orThrow();
    watcher.saveReference(shopWatch).orThrow();
  }

  @AfterEach
  void undoChanges() throws IOException {
    shop.reset();
    writeRunbook(RUNBOOK);
  }

  @AfterAll
  static void stop() {
    runner.close();
    wiki.close();
    site.close();
  }

  @Test
  void noisyButUnchangedPagesRaiseNoAlarm() throws IOException {
    var alarms = new ArrayList<String>();
    int checks = FULL ? 100 : 5;
    for (int i = 0; i < checks; i++) {
      boolean onWiki = i % 10 % 3 == 2;
      if (onWiki) {
        writeRunbook(RUNBOOK);
      } else if (i % 10 == 4) {
        shop.glitchOnce();
      }
      WatchResult result = watcher.check(onWiki ? wikiWatch : shopWatch);
      if (result.state() != State.UNCHANGED) {
        alarms.add(result.summary() + result.regions());
      }
    }
    System.out.printf("False alarms: %d in %d checks%n", alarms.size(), checks);
    assertThat(alarms).isEmpty();
  }

  @Test
  void realChangesAreFound() throws IOException {
    List<NoisyShop.Change> all =
        Stream.concat(NoisyShop.CHANGES.stream(), WIKI_CHANGES.stream()).toList();
    var missed = new ArrayList<String>();
    int made = 0;
    for (int i = 0; i < all.size(); i += FULL ? 1 : 5, made++) {
      NoisyShop.Change change = all.get(i);
      boolean onWiki = WIKI_CHANGES.contains(change);
      if (onWiki) {
        writeRunbook(RUNBOOK.replace(change.from(), change.to()));
      } else {
        shop.apply(change);
      }
      WatchResult result = watcher.check(onWiki ? wikiWatch : shopWatch);
      boolean named =
          change.words().isEmpty()
              ? result.verdict().orElse(Verdict.STABLE) != Verdict.STABLE
              : result.textChanges().stream()
                  .anyMatch(line -> (line.before() + line.after()).contains(change.words()));
      if (!result.newChange() || !named) {
        missed.add(change.name() + ": " + result.summary());
      }
    }
    System.out.printf("Changes found: %d of %d%n", made - missed.size(), made);
    assertThat(missed).isEmpty();
  }

  @Test
  void aChangeBehindTheLoginReachesNtfyWithoutTheSecretThatItShows(@TempDir Path home)
      throws IOException {
    writeRunbook(RUNBOOK.replace("06:00.", "07:00 with " + PASSWORD + "."));
    try (var ntfy = new NtfyServer(home)) {
      Watchers.builder(runner)
          .references(folder.resolve("references"))
          .notifier(Diwall.ntfy(ntfy.url() + "/wiki"))
          .build()
          .check(wikiWatch)
          .orThrow();

      assertThat(ntfy.messages("wiki"))
          .singleElement()
          .asString()
          .contains("runbook", "06:00", "07:00 with <secret_redige>")
          .doesNotContain(PASSWORD, "id=", "attachment");
      System.out.println("Sent to ntfy: " + ntfy.messages("wiki").get(0).path("message").asText());
    }
    try (Stream<Path> files = Files.walk(folder).filter(Files::isRegularFile)) {
      for (Path file : files.toList()) {
        assertThat(new String(Files.readAllBytes(file), ISO_8859_1).contains(PASSWORD))
            .as("%s", file)
            .isFalse();
      }
    }
  }

  /** Each write also gives the page another modification time. */
  private static void writeRunbook(String text) throws IOException {
    Path page = Files.writeString(wiki.file("data/pages/runbook.txt"), text);
    Files.setLastModifiedTime(
        page, java.nio.file.attribute.FileTime.from(Instant.now().plusSeconds(60L * edits++)));
  }
}
