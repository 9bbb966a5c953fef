package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import io.diwall.JournalEntry;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.core.Diwall;
import io.diwall.core.io.Folders;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How browsers start and end on the machines that hosts run on. */
class LaunchTest extends BrowserTest {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  /** Root has Java run as an ordinary user, in a namespace where its files stay readable. */
  private static final List<String> AS_A_USER =
      ROOT ? List.of("unshare", "--map-user=65534", "--map-group=65534") : List.of();

  @TempDir Path folder;
  private final String url = site.home(PASSWORD_FIELD);

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void theSandboxIsOnForAnOrdinaryUser(String browser) throws IOException {
    try (Host host = hostAsUser(executable(browser))) {
      assertThat(host.logIn(url)).contains("Order 4821").doesNotContain("sandbox");

      String hostsNamespace = namespaceOf(host.process.toHandle());
      assertThat(host.descendants())
          .filteredOn(Children::isRenderer)
          .isNotEmpty()
          .allSatisfy(
              renderer -> {
                assertThat(Children.arguments(renderer)).doesNotContain("--no-sandbox");
                assertThat(namespaceOf(renderer)).isNotEqualTo(hostsNamespace);
              });
    }
  }

  @Test
  void whereTheSandboxCannotRunTheResultSaysSo() throws IOException {
    Path unable =
        Wrapper.in(
            folder,
            "exec '%s' --disable-namespace-sandbox --disable-setuid-sandbox \"$@\""
                .formatted(executable(SHELL)));
    try (Host host = hostAsUser(unable)) {
      assertThat(host.logIn(url)).contains("Order 4821", "sandbox is off", "user namespaces");
    }
    assertThat(runner().run(Scenario.at(url), QUICK).toJson().contains("cannot run as root"))
        .isEqualTo(ROOT);
  }

  @Test
  void withoutABrowserTheMessageSaysWhatToInstallAndNothingIsDownloaded() throws IOException {
    Path cache = Files.createDirectory(folder.resolve("browsers"));
    var bare =
        Map.of("PATH", "", "DIWALL_BROWSER", "", "PLAYWRIGHT_BROWSERS_PATH", cache.toString());
    try (var host = new Host(folder, List.of(), bare, "-Duser.home=" + folder)) {
      assertThat(host.logIn(url))
          .contains(ErrorCodes.BROWSER_MISSING, "apt-get install chromium", "DIWALL_BROWSER");
      assertThat(cache).isEmptyDirectory();

      Files.move(
          Wrapper.in(folder, "PATH=/usr/bin:/bin exec '%s' \"$@\"".formatted(executable(SHELL))),
          Files.createDirectories(cache.resolve("chromium_headless_shell-1/linux"))
              .resolve("headless_shell"));
      assertThat(host.logIn(url)).contains("Order 4821");
    }
  }

  @Test
  void aBrowserThatIsNotThereOrDoesNotStartIsNamedAndTakesNoPlace() throws IOException {
    var children = new Children();
    try (Runner runner = builder().browser(folder.resolve("browser")).maxBrowsers(1).build()) {
      assertThat(failureOf(runner.run(Scenario.at(url)), ErrorCodes.BROWSER_MISSING).found())
          .isEqualTo("no executable at " + folder.resolve("browser"));

      Wrapper.in(folder, "echo 'libnss3.so: cannot open shared object file' >&2; exit 127");
      assertThat(failureOf(runner.run(Scenario.at(url)), ErrorCodes.BROWSER_MISSING).found())
          .contains("libnss3.so");
      assertThat(children.all()).isEmpty();
    }
  }

  @Test
  void headedModeOpensAWindowOnTheDisplayAndStillMasks() throws IOException {
    Process display = new ProcessBuilder("Xvfb", "-displayfd", "1", "-nolisten", "tcp").start();
    try (var number = new BufferedReader(new InputStreamReader(display.getInputStream(), UTF_8));
        var host =
            new Host(
                folder, List.of(), Map.of("DISPLAY", ":" + number.readLine()), "-Dheaded=true")) {
      host.logIn(site.home("<input id=pw class=ink>"));

      assertArrived(SECRET);
      assertThat(site.requests().get(0).headers().get("User-agent"))
          .singleElement()
          .asString()
          .doesNotContain("Headless");
      host.exit();
      assertClean(folder.resolve("runs"), SECRET);
    } finally {
      display.destroy();
    }
  }

  @Test
  void headedModeWithoutADisplaySaysSo() throws IOException {
    Path blind =
        Wrapper.in(
            folder, "unset DISPLAY WAYLAND_DISPLAY; exec '%s' \"$@\"".formatted(executable(FULL)));
    try (Runner runner = builder().browser(blind).headed().build()) {
      assertThat(failureOf(runner.run(Scenario.at(url)), ErrorCodes.BROWSER_MISSING).message())
          .contains("needs a display");
    }
  }

  @Test
  void aCleanedTemporaryFolderIsFilledAgainAndTheJvmsEndLeavesNothing() throws IOException {
    try (var host = new Host(folder, List.of(), Map.of(), "-Dunpack=true")) {
      assertThat(host.logIn(url)).contains("Order 4821");
      List<Path> unpacked = startingWith("playwright-java");
      assertThat(unpacked).isNotEmpty().allSatisfy(Folders::deleteQuietly);

      assertThat(host.logIn(url)).contains("Order 4821");
      List<ProcessHandle> processes = host.descendants();
      assertThat(startingWith("diwall-")).hasSize(2);
      host.exit();

      assertThat(processes).isNotEmpty().noneMatch(Children::isRunning);
      assertThat(startingWith("diwall-")).isEmpty();
      assertThat(outcomes()).containsOnly(JournalEntry.Outcome.SUCCEEDED).hasSize(2);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void noProcessOutlivesAKilledJvm(String browser) throws IOException {
    try (var host =
        new Host(folder, List.of(), Map.of("DIWALL_BROWSER", executable(browser).toString()))) {
      host.logIn(url);
      assertArrived(SECRET);
      List<ProcessHandle> processes = host.descendants();

      host.process.destroyForcibly().onExit().join();

      Children.assertEnd(processes);
      assertThat(outcomes()).containsExactly(JournalEntry.Outcome.INTERRUPTED);
      Evidence.assertAbsent(SECRET, Evidence.text(folder));
    }
  }

  @Test
  void aRunThatIsRefusedBeforeItsBrowserStartsLeavesNoHalfUnpackedDriver() throws IOException {
    Path cache = folder.resolve("cache");
    try (var host =
        new Host(folder, List.of(), Map.of("XDG_CACHE_HOME", cache.toString()), "-Drefuse=true")) {
      assertThat(host.logIn(url)).contains(ErrorCodes.SCRIPTS_DISABLED);
      host.exit();

      assertThat(cache).isDirectoryRecursivelyContaining("glob:**/inventory");
      assertThat(startingWith("playwright-java")).isEmpty();
      assertThat(startingWith("diwall-")).isEmpty();
    }
  }

  @Test
  void aDamagedDriverCacheIsFilledAgain() throws IOException {
    Path cache = folder.resolve("cache");
    try (var host = new Host(folder, List.of(), Map.of("XDG_CACHE_HOME", cache.toString()))) {
      host.logIn(url);
      Path script;
      try (Stream<Path> files = Files.walk(cache)) {
        script = files.filter(file -> file.endsWith("package/cli.js")).findFirst().orElseThrow();
      }
      Files.writeString(script, "");

      assertThat(host.logIn(url)).contains("Order 4821");
      assertThat(script).isNotEmptyFile();
      assertThat(startingWith("playwright-java")).isEmpty();
      host.exit();
    }
  }

  @Test
  void aDriverCacheThatOthersCanWriteToIsNotUsed() throws IOException {
    Path cache = folder.resolve("cache");
    try (var host = new Host(folder, List.of(), Map.of("XDG_CACHE_HOME", cache.toString()))) {
      host.logIn(url);
      Path drivers;
      try (Stream<Path> files = Files.list(cache.resolve("diwall"))) {
        drivers = files.findFirst().orElseThrow();
      }
      Files.setPosixFilePermissions(drivers, PosixFilePermissions.fromString("rwxrwxrwx"));
      assertThat(startingWith("playwright-java")).isEmpty();

      assertThat(host.logIn(url)).contains("Order 4821");
      assertThat(startingWith("playwright-java")).as("a driver unpacked elsewhere").isNotEmpty();
      host.exit();
    }
  }

  @Test
  void aDriverFolderThatTheHostNamedWinsOverTheCache() throws IOException {
    Path cache = folder.resolve("cache");
    Path own = Files.createDirectory(folder.resolve("own-driver"));
    try (var host =
        new Host(
            folder,
            List.of(),
            Map.of("XDG_CACHE_HOME", cache.toString()),
            "-Dplaywright.cli.dir=" + own)) {
      assertThat(host.logIn(url)).contains(ErrorCodes.BROWSER_MISSING, own.toString());
      assertThat(cache).doesNotExist();
      host.exit();
    }
  }

  @Test
  void withoutATemporaryFolderARunSaysSoAndLeavesNoThread() throws IOException {
    Path missing = folder.resolve("missing");
    try (var host = new Host(folder, List.of(), Map.of(), "-Djava.io.tmpdir=" + missing)) {
      assertThat(host.logIn(url)).contains(missing.toString());

      assertThat(host.threadNames())
          .contains("diwall-janitor")
          .noneMatch(name -> name.startsWith("diwall-browser"));
    }
  }

  @Test
  void aJvmThatIsAContainersFirstProcessIsToldToUseAnInit() throws IOException {
    var container =
        List.of("unshare", "--map-current-user", "--pid", "--kill-child", "--mount-proc");
    try (var host = new Host(folder, container, Map.of())) {
      assertThat(host.logIn(url)).contains("Order 4821", "--init");
      host.exit();
    }
  }

  private Host hostAsUser(Path browser) throws IOException {
    return new Host(folder, AS_A_USER, Map.of("DIWALL_BROWSER", browser.toString()));
  }

  private static String namespaceOf(ProcessHandle process) {
    // How deep the process lies in process namespaces, which unlike their names anyone may read.
    return Children.read(process, "status")
        .lines()
        .filter(line -> line.startsWith("NSpid:"))
        .findFirst()
        .orElseThrow()
        .replaceAll("\\d+", "pid");
  }

  private List<Path> startingWith(String prefix) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toFile().getName().startsWith(prefix)).toList();
    }
  }

  private List<JournalEntry.Outcome> outcomes() {
    try (var entries = Diwall.journal(folder.resolve("runs/operations.jsonl")).entries()) {
      return entries.map(JournalEntry::outcome).toList();
    }
  }
}
