package io.diwall.core.browser;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.Approver;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.browser.driver.DriverCache;
import io.diwall.core.browser.launch.CdpDiscovery;
import io.diwall.core.config.RemoteBrowser;
import io.diwall.core.io.Sha256;
import io.diwall.core.support.Fault;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.LocalServer;
import io.diwall.core.testing.Owner;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real remote browsers of both kinds, on loopback. */
class RemoteBrowserTest extends BrowserTest {
  private static final String LAUNCH_SERVER =
      """
      const [, library, executablePath, port, wsPath] = process.argv;
      require(library).chromium.launchServer({executablePath, host: '127.0.0.1', port: +port, wsPath});
      """;

  @TempDir Path home;
  private final int port = LocalServer.freePort();

  @ParameterizedTest
  @CsvSource({"playwright, " + SHELL, "cdp, " + FULL})
  void aRemoteBrowserMasksIsFlaggedAndIsReconnected(String kind, String browser)
      throws IOException {
    site.page(
        "/frame",
        "<p class=ink></p><script>onmessage = e =>"
            + " document.querySelector('p').append(e.data)</script>");
    site.route(
        "/file",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Disposition", "attachment; filename=a.txt");
          Site.reply(exchange, 200, "text/plain", "Invoice");
        });
    String url =
        site.home(
            """
            <input id=pw class=ink oninput="echo.textContent = value; frames[0].postMessage(value, '*'); document.cookie = 'seen=1'">
            <p id=echo class=ink></p><iframe src=STRANGER/frame></iframe><a href=/file>File</a>
            <input id=up type=file onchange="files[0].text().then(text => document.title = text)">
            """);
    Path note = Files.writeString(home.resolve("note.txt"), "From the host");
    Process server = serve(kind, browser);
    Runner runner = remote(kind).allowUploadsFrom(home).build();
    try {
      RunResult result =
          runner
              .run(
                  Scenario.at(url)
                      .fillSecret(css("#pw"), "password")
                      .download(text("File"))
                      .upload(css("#up"), note)
                      .expectTitle("From the host"))
              .orThrow();

      assertArrived(SECRET);
      assertClean(result.directory(), SECRET);
      assertThat(result.downloads().get(0)).hasContent("Invoice");
      assertThat(result.toJson()).contains("\"navigateur_distant\":", "secrets travel");
      assertThat(result.writes()).anyMatch(write -> write.url().endsWith("/typed"));
      assertThat(result.toJson() + Evidence.text(result.directory())).doesNotContain(TOKEN);
      try (var entries = Diwall.journal(home.resolve("runs/operations.jsonl")).entries()) {
        assertThat(entries.toList().get(0).toJson()).contains("navigateur_distant", ":" + port);
      }

      try (Session session = runner.open(url)) {
        assertThat(session.perform(Action.evaluate("document.cookie.length")).value())
            .hasValue("0");
        stop(server);
        failureOf(session.perform(Action.reload()), ErrorCodes.BROWSER_LOST);
      }
      RunResult unreachable = runner.run(Scenario.at(url), QUICK);
      assertThat(failureOf(unreachable, ErrorCodes.BROWSER_MISSING).message()).contains(":" + port);
      assertThat(unreachable.toJson()).contains("navigateur_distant").doesNotContain(TOKEN);

      server = serve(kind, browser);
      runner.run(Scenario.at(url), QUICK).orThrow();
      runner.close();

      assertAllowListHolds(kind);
      assertASecretIsHeld(kind);
    } finally {
      runner.close();
      stop(server);
    }
  }

  @Test
  void filesTravelWholeToAndFromABrowserThatSharesNoFolder() throws IOException {
    byte[] content = new byte[1_500_000];
    new Random(1).nextBytes(content);
    site.route(
        "/file",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Disposition", "attachment; filename=a.bin");
          exchange.sendResponseHeaders(200, content.length);
          exchange.getResponseBody().write(content);
        });
    byte[] large = Arrays.copyOf(content, 50 << 20);
    large[large.length - 1] = 7;
    Path upload = Files.write(home.resolve("large.zip"), large);
    String url =
        site.home(
            """
            <a href=/file>File</a> <a href=data:, download=empty.txt>Empty</a><input id=up type=file>
            <script>up.onchange = async () => {
              const [file] = up.files, hash = await crypto.subtle.digest('SHA-256', await file.arrayBuffer());
              document.title = [file.name, file.type, ...new Uint8Array(hash, 0, 3)].join(' ');
            }</script>
            """);
    byte[] hash = HexFormat.of().parseHex(Sha256.hex(large));
    Process server =
        serve(
            "cdp",
            SHELL,
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            "mount -t tmpfs none /tmp && exec \"$@\"",
            "sh");
    try (Runner runner = remote("cdp").allowUploadsFrom(home).build()) {
      RunResult result =
          runner
              .run(
                  Scenario.at(url)
                      .download(text("File"))
                      .download(text("Empty"))
                      .upload(css("#up"), upload)
                      .expectTitle(
                          "large.zip application/zip %d %d %d"
                              .formatted(hash[0] & 255, hash[1] & 255, hash[2] & 255)),
                  QUICK)
              .orThrow();

      assertThat(result.downloads().get(0)).hasBinaryContent(content);
      assertThat(result.downloads().get(1)).isEmptyFile();
      try (Stream<Path> folders = Files.list(Path.of("/proc/" + server.pid() + "/root/tmp"))) {
        assertThat(
                folders
                    .filter(folder -> folder.toString().contains("diwall-downloads-"))
                    .flatMap(folder -> Evidence.files(folder).stream()))
            .as("the browser's own copies")
            .hasSize(2)
            .allSatisfy(copy -> assertThat(copy).isEmptyFile());
      }
    } finally {
      stop(server);
    }
  }

  private void assertASecretIsHeld(String kind) {
    Scenario logIn =
        Scenario.at(
                site.page(
                    "/hosted",
                    "<form method=post action=STRANGER/check>"
                        + PASSWORD_FIELD
                        + "<button>Log in</button></form>"))
            .fillSecret(css("#pw"), "password")
            .click(text("Log in"));
    var owner = new Owner();
    try (Runner runner = remote(kind).approver(owner).build()) {
      failureOf(runner.run(logIn, QUICK), ErrorCodes.REQUEST_REFUSED);
      assertThat(site.requestsTo("/check")).isEmpty();

      owner.willSay(Approver.Answer.yes());
      runner.run(logIn, QUICK).orThrow();
      assertThat(site.requestsTo("/check")).hasSize(1);
    }
  }

  /** It also shows that closing a runner has left the remote browser running. */
  private void assertAllowListHolds(String kind) {
    try (var other = new Site();
        Runner runner = remote(kind).allowOrigins(site.origin()).build()) {
      RunResult result =
          runner.run(
              Scenario.at(site.page("/image", "<img src=" + other.origin() + "/image>"))
                  .navigate(site.redirect("/away", other.origin() + "/page")),
              QUICK);

      assertThat(failureOf(result, ErrorCodes.ORIGIN_NOT_ALLOWED).step()).hasValue(0);
      assertThat(other.requests()).isEmpty();
    }
  }

  /** The builder refuses these without connecting. */
  @ParameterizedTest
  @ValueSource(
      strings = {"ws://grid.example/", "ws://localhost.example:1/", "ws://127.0.0.1.example/"})
  void anUnencryptedEndpointOffLoopbackIsRefused(String endpoint) {
    for (Runnable attempt :
        List.<Runnable>of(
            () -> builder().remotePlaywright(endpoint + "?key=" + TOKEN),
            () -> builder().remoteCdp(endpoint + TOKEN),
            () -> builder().remoteCdp(endpoint.replace("ws:", "http:")))) {
      assertThatIllegalArgumentException()
          .isThrownBy(attempt::run)
          .withMessageContaining("unencrypted")
          .withMessageNotContaining(TOKEN);
    }
  }

  /** Only the look-up runs here, which asks the loopback site and connects nowhere else. */
  @Test
  void soIsOneThatACdpEndpointPointsTo() {
    site.route(
        "/grid/json/version",
        exchange ->
            Site.reply(
                exchange,
                200,
                "application/json",
                "{\"webSocketDebuggerUrl\": \"ws://node.example:9222/" + TOKEN + "\"}"));

    assertThatThrownBy(() -> CdpDiscovery.socketOf(RemoteBrowser.cdp(site.origin() + "/grid?k=1")))
        .isInstanceOfSatisfying(
            Fault.class,
            fault ->
                assertThat(fault.found())
                    .contains("unencrypted", "ws://node.example:9222")
                    .doesNotContain(TOKEN));
    assertThat(site.requests())
        .extracting(Site.Request::uri)
        .containsExactly("/grid/json/version?k=1");
  }

  private RunnerBuilder remote(String kind) {
    RunnerBuilder builder = builder().outputDirectory(home.resolve("runs"));
    return kind.equals("cdp")
        ? builder.remoteCdp("http://127.0.0.1:" + port + "?key=" + TOKEN)
        : builder.remotePlaywright("ws://127.0.0.1:" + port + "/" + TOKEN);
  }

  private Process serve(String kind, String browser, String... wrapper) throws IOException {
    Path driver = DriverCache.folder().orElseThrow();
    String chromium = executable(browser).toString();
    List<String> command =
        kind.equals("cdp")
            ? List.of(
                chromium,
                "--headless",
                "--no-sandbox",
                "--remote-debugging-port=" + port,
                "--user-data-dir=" + Files.createTempDirectory(home, "profile"),
                // Keeps the services of this bare browser off the network.
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
            : List.of(
                driver.resolve("node").toString(),
                "-e",
                LAUNCH_SERVER,
                driver.resolve("package").toString(),
                chromium,
                "" + port,
                TOKEN);
    var builder =
        new ProcessBuilder(Stream.concat(Stream.of(wrapper), command.stream()).toList())
            .redirectErrorStream(true);
    builder.environment().put("TMPDIR", wrapper.length > 0 ? "/tmp" : home.toString());
    Process server = builder.redirectOutput(home.resolve("server.log").toFile()).start();
    Eventually.holds(
        () ->
            assertThatNoException()
                .isThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close()));
    return server;
  }

  private static void stop(Process server) {
    List<ProcessHandle> all = new ArrayList<>(server.descendants().toList());
    all.add(server.toHandle());
    all.forEach(ProcessHandle::destroyForcibly);
    Children.assertEnd(all);
  }
}
