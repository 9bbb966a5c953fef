package io.diwall.core.browser.launch;

import io.diwall.ErrorCodes;
import io.diwall.core.config.Settings;
import io.diwall.core.platform.Os;
import io.diwall.core.support.Fault;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds an installed Chromium. Nothing is ever downloaded. */
final class BrowserFinder {
  private static final List<String> SHELLS =
      List.of("chromium-headless-shell", "chrome-headless-shell", "headless_shell");
  private static final List<String> FULL =
      List.of(
          "chromium",
          "chromium-browser",
          "google-chrome",
          "google-chrome-stable",
          "chrome",
          "Chromium",
          "Google Chrome for Testing");
  private static final String FIX =
      "On Debian run: sudo apt-get install chromium-headless-shell. Elsewhere install Chrome, or"
          + " set DIWALL_BROWSER to a Chromium executable.";

  private BrowserFinder() {}

  /**
   * Looks at {@code DIWALL_BROWSER}, then the path and the usual places, then Playwright's cache.
   */
  private static Optional<Path> find(boolean headed) {
    String named = System.getenv("DIWALL_BROWSER");
    if (named != null && !named.isBlank()) {
      return Stream.concat(Stream.of(Path.of(named)), onPath(List.of(named)))
          .filter(BrowserFinder::runs)
          .findFirst();
    }
    List<String> names = headed ? FULL : Stream.concat(SHELLS.stream(), FULL.stream()).toList();
    return Stream.concat(onPath(names), usualPlaces())
        .filter(BrowserFinder::runs)
        .findFirst()
        .or(() -> inPlaywrightCache(names));
  }

  static Path require(Settings.Browser settings) {
    Path chosen = settings.launch().executable();
    if (chosen != null && runs(chosen)) {
      return chosen;
    }
    String named = chosen != null ? chosen.toString() : System.getenv("DIWALL_BROWSER");
    return (chosen == null ? find(settings.launch().headed()) : Optional.<Path>empty())
        .orElseThrow(
            () ->
                new Fault(
                    ErrorCodes.BROWSER_MISSING,
                    settings.launch().headed()
                        ? "a full Chromium, which headed mode needs"
                        : "a Chromium browser",
                    named == null || named.isBlank()
                        ? "none on the PATH or in Playwright's cache"
                        : "no executable at " + named,
                    FIX));
  }

  private static boolean runs(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  private static Stream<Path> onPath(List<String> names) {
    List<String> folders =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
            .filter(folder -> !folder.isBlank() && folder.indexOf('"') < 0)
            .toList();
    return names.stream()
        .flatMap(
            name ->
                folders.stream()
                    .flatMap(
                        folder ->
                            Stream.of(
                                Path.of(folder, name),
                                Path.of(folder, Os.current().program(name)))));
  }

  private static Stream<Path> usualPlaces() {
    return Os.current().browsers(FileSystems.getDefault(), System.getenv()).stream();
  }

  private static Optional<Path> inPlaywrightCache(List<String> names) {
    Path home = Path.of(System.getProperty("user.home"));
    List<Path> caches =
        Stream.concat(
                Stream.ofNullable(System.getenv("PLAYWRIGHT_BROWSERS_PATH")).map(Path::of),
                Os.current().playwrightCaches(home, System.getenv()).stream())
            .filter(Files::isDirectory)
            .toList();
    for (Path cache : caches) {
      try (Stream<Path> files = Files.walk(cache, 6)) {
        Function<Path, Integer> rank =
            file -> names.indexOf(String.valueOf(file.getFileName()).replace(".exe", ""));
        Optional<Path> best =
            files
                .filter(file -> rank.apply(file) >= 0 && runs(file))
                .min(Comparator.comparing(rank).thenComparing(Comparator.reverseOrder()));
        if (best.isPresent()) {
          return best;
        }
      } catch (IOException | UncheckedIOException unreadable) {
        // Another cache may do.
      }
    }
    return Optional.empty();
  }
}
