package io.diwall.watch;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.Region;
import io.diwall.Runner;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.WatchResult.State;
import io.diwall.Watcher;
import io.diwall.core.Diwall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files of a watch, checked with images in place of pages. */
@Tag("integration")
class StoredFilesTest {
  private static final Watch WATCH = Watch.of("http://127.0.0.1:8080/a/b");
  private final List<Notifier.Message> alerts = new CopyOnWriteArrayList<>();
  @TempDir Path folder;
  private Runner runner;
  private Watcher watcher;
  private Path blank;
  private Path marked;

  @BeforeEach
  void start() {
    runner = Diwall.runner().outputDirectory(folder.resolve("runs")).build();
    watcher =
        Watchers.builder(runner).references(folder).historyLimit(2).notifier(alerts::add).build();
    blank = Images.save(folder, 64, 48, g -> {});
    marked = Images.save(folder, 64, 48, g -> g.fillRect(5, 5, 20, 20));
  }

  @AfterEach
  void stop() {
    runner.close();
  }

  @ParameterizedTest
  @CsvSource({
    "http://127.0.0.1:8080/,127.0.0.1_8080",
    "http://localhost/doku.php?id=a:b&do=,localhost_doku.php_id_a_b_do"
  })
  void aReferenceOfThePythonToolIsRead(String url, String slug) throws IOException {
    Path theirs = Files.createDirectories(folder.resolve(slug).resolve("accueil"));
    Files.copy(blank, theirs.resolve("reference.png"));
    Files.writeString(
        theirs.resolve("reference.json"),
        "{\"url\": \"" + url + "\", \"http_status\": 200, \"erreurs_js\": []}");

    WatchResult result = watcher.check(Watch.of(url).named("accueil"), marked);

    assertThat(result.regions()).containsExactly(new Region(5, 5, 20, 20));
    assertThat(result.warnings()).singleElement().asString().contains("Only pixels");
  }

  @Test
  void theFilesOfVersionOneStayReadable() throws IOException {
    Path frozen = Path.of("src/test/resources/v1");
    Path history =
        Files.createDirectories(folder.resolve("v1/_historique/20261225T100000.000000Z"))
            .getParent();
    Files.copy(frozen.resolve("reference.png"), folder.resolve("v1/reference.png"));
    Files.copy(frozen.resolve("alertes.json"), history.resolve("alertes.json"));
    Files.copy(
        frozen.resolve("resultat.json"), history.resolve("20261225T100000.000000Z/resultat.json"));
    Watch watch = WATCH.storedAs("v1").ignoring(css("#clock"));

    WatchResult result = watcher.check(watch, frozen.resolve("capture.png"));

    assertThat(result.textChanges())
        .extracting(line -> line.before() + "|" + line.after())
        .containsExactly("18 €|19 €");
    assertThat(alerts).extracting(Notifier.Message::title).hasSize(2).startsWith("Waiting");
    assertThat(watcher.history(watch).get(0).summary()).contains("CHANGED", "\"17 €\" → \"18 €\"");
  }

  @Test
  void aBrokenImageReplacesNoReference() throws IOException {
    watcher.saveReference(WATCH, blank).orThrow();

    WatchResult refused =
        watcher.saveReference(
            WATCH, Images.save(folder, Arrays.copyOf(Files.readAllBytes(marked), 50)));

    assertThat(refused.failure().orElseThrow().code()).isEqualTo(ErrorCodes.IMAGE_UNREADABLE);
    assertThat(folder.resolve("127.0.0.1_8080_a_b/reference.png")).hasSameBinaryContentAs(blank);
  }

  @Test
  void urlsThatAreSpelledAlikeNeverShareAReference() {
    watcher.saveReference(WATCH, blank).orThrow();

    assertThat(watcher.saveReference(Watch.of("http://127.0.0.1:8080/a_b"), marked).summary())
        .contains("another URL");
    assertThat(watcher.check(Watch.of("http://127.0.0.1:8080/a/b?page=2"), blank).summary())
        .contains("no reference");
    assertThatThrownBy(() -> WATCH.named("../up")).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void concurrentChecksAlertOnceAndQuietOnesDoNotPushTheChangeOut() {
    watcher.saveReference(WATCH, blank).orThrow();

    Stream.generate(() -> CompletableFuture.supplyAsync(() -> watcher.check(WATCH, marked)))
        .limit(6)
        .toList()
        .forEach(check -> check.join().orThrow());
    IntStream.range(0, 5).forEach(i -> watcher.check(WATCH, blank).orThrow());

    assertThat(alerts).hasSize(1);
    assertThat(watcher.history(WATCH))
        .extracting(WatchResult::state)
        .containsExactly(
            State.SAVED,
            State.CHANGED,
            State.CHANGED,
            State.CHANGED,
            State.UNCHANGED,
            State.UNCHANGED);
    assertThat(watcher.accept(WATCH).failure().orElseThrow().code())
        .isEqualTo(ErrorCodes.NO_CHANGE_TO_ACCEPT);
  }
}
