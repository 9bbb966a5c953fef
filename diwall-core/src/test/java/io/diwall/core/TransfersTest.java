package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Observation;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Uploads and downloads. */
class TransfersTest extends BrowserTest {
  private static final Path NOTE = Path.of("note.txt");
  private static final String SHOW =
      "<p id=log></p><script>addEventListener('change', async e => log.append(await"
          + " e.target.files[0].text()))</script>";

  private String attachment(String path, String name, String content) {
    return site.route(
        path,
        exchange -> {
          exchange
              .getResponseHeaders()
              .add(
                  "Content-Disposition",
                  "attachment; filename*=UTF-8''" + URLEncoder.encode(name, UTF_8));
          Site.reply(exchange, 200, "text/csv", content);
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input type=file aria-label=Attach>",
        "<div style='border:1px dashed;padding:30px'>Attach<input type=file hidden></div>",
        "<label>Attach<input type=file hidden></label>",
        "<button onclick=f.click()>Attach</button><input id=f type=file hidden>"
      })
  void uploadsThroughWhateverStandsForTheInput(String html) {
    try (Session session = open(SHOW + html)) {
      perform(
          session,
          Action.upload(markOf(session.observe(), "Attach"), NOTE),
          Action.expectText(css("#log"), "A note to upload."));
    }
  }

  @Test
  void anUploadSaysSoIfTheInputDidNotKeepTheFile() {
    try (Session session =
        openQuickly(
            "<input id=keeps type=file><input id=drops type=file onchange=\"value = ''\">")) {
      assertThat(effectsOf(session.perform(Action.upload(css("#keeps"), NOTE)))).isEmpty();
      assertThat(effectsOf(session.perform(Action.upload(css("#drops"), NOTE))))
          .contains("the page emptied the file input");
    }
  }

  @Test
  void uploadsComeOnlyFromTheHostsFolders(@TempDir Path temp) throws IOException {
    Path folder = Files.createDirectory(temp.resolve("uploads"));
    Path outside = Files.writeString(temp.resolve("private.txt"), "private");
    Files.createSymbolicLink(folder.resolve("link.txt"), outside);
    try (Runner runner = builder().allowUploadsFrom(folder).build();
        Session session = runner.open(site.home(SHOW + "<input type=file>"))) {
      for (Path file : List.of(outside, Path.of("../private.txt"), folder.resolve("link.txt"))) {
        failure(session, Action.upload(css("input"), file), ErrorCodes.PATH_REFUSED);
      }
      failure(
          session, Action.upload(css("input"), Path.of("missing.txt")), ErrorCodes.FILE_NOT_FOUND);
      perform(session, Action.evaluate("log.textContent").expectingJson("\"\""));
    }
  }

  @Test
  void downloadsByLinkByRedirectingPageAndByAddress() throws IOException {
    String file = attachment("/users", "users.csv", "ana,bob");
    site.page(
        "/prepare", "<p>Starting</p><script>setTimeout(() => location = '/users', 200)</script>");

    RunResult result =
        runner()
            .run(
                Scenario.at(site.home("<a href=/users>Direct</a> <a href=/prepare>Prepared</a>"))
                    .click(text("Direct"))
                    .navigate(file)
                    .download(text("Prepared")),
                QUICK)
            .orThrow();

    assertThat(result.downloads())
        .hasSize(3)
        .doesNotHaveDuplicates()
        .allSatisfy(
            saved -> assertThat(saved).hasContent("ana,bob").startsWith(result.directory()));
    assertThat(Files.getPosixFilePermissions(result.downloads().get(0)))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void aDownloadThroughANewTabLeavesTheAgentOnItsPage(String browser) {
    attachment("/users", "users.csv", "ana,bob");
    try (Session session =
        runner(browser)
            .open(
                site.home(
                    "<a href=/users target=_blank>Link</a> <button"
                        + " onclick=\"window.open('/users')\">Script</button>"))) {
      for (String opener : List.of("Link", "Script")) {
        assertThat(session.perform(Action.click(text(opener))).orThrow().effects())
            .singleElement()
            .satisfies(effect -> assertThat(effect.file().orElseThrow()).hasContent("ana,bob"));

        Observation seen = session.observe();
        assertThat(seen.text()).contains("Order 4821").doesNotContain("tab 2");
        assertThat(seen.image()).isPresent();
      }
    }
  }

  @Test
  void aDownloadThroughATabOpenedAheadLeavesTheAgentOnItsPage() {
    attachment("/users", "users.csv", "ana,bob");
    try (Session session =
        open(
            "<button onclick=\"const w = window.open(''); setTimeout(() => w.location = '/users',"
                + " 200)\">Export</button>")) {
      assertThat(effectsOf(session.perform(Action.download(text("Export")))))
          .contains("users.csv")
          .doesNotContain("current");
      assertThat(session.observe().text()).contains("Order 4821");
    }
  }

  @Test
  void aDownloadsNameHoldsNoSecretAndLeavesNoFolder() {
    put("password", TOKEN);
    attachment("/export", "../../export-" + TOKEN + ".csv", "rows");

    RunResult result =
        runner()
            .run(
                Scenario.at(site.home(PASSWORD_FIELD + "<a href=/export>Export</a>"))
                    .fillSecret(css("#pw"), "password")
                    .download(text("Export")))
            .orThrow();

    assertArrived(TOKEN);
    assertThat(result.downloads())
        .singleElement()
        .satisfies(file -> assertThat(file).hasContent("rows").startsWith(result.directory()));
    assertClean(result.directory(), TOKEN);
  }

  @Test
  void aDownloadKeepsItsNameAsFarAsThisJvmCanSpellIt() {
    attachment("/statement", "relevé.csv", "débit");
    boolean spellsAccents = "UTF-8".equals(System.getProperty("sun.jnu.encoding"));

    RunResult result =
        runner()
            .run(Scenario.at(site.home("<a href=/statement>Get</a>")).download(text("Get")), QUICK)
            .orThrow();

    assertThat(result.downloads().get(0))
        .hasFileName(spellsAccents ? "relevé.csv" : "releve.csv")
        .hasBinaryContent("débit".getBytes(UTF_8));
  }

  @Test
  void accentsSurviveTypingReadingAndTheRecord() throws IOException {
    String words = "Relevé 日本 😀";
    put("password", "Zoë-" + TOKEN);

    RunResult result =
        runner()
            .run(
                Scenario.at(
                        site.home(
                            PASSWORD_FIELD
                                + "<input id=q oninput='out.textContent = value'><p id=out></p>"))
                    .fillSecret(css("#pw"), "password")
                    .fill(css("#q"), words)
                    .then(Action.read(css("#out"))),
                QUICK)
            .orThrow();

    assertArrived("Zoë-" + TOKEN);
    assertThat(result.steps().get(2).value()).hasValue(words);
    assertThat(Files.readString(result.report())).contains(words).doesNotContain(TOKEN);
    assertThat(Files.readString(result.directory().resolve("scenario.json"))).contains("Relevé 日本");
  }

  private void stream(String path, int bytes, int times) {
    site.route(
        path,
        exchange -> {
          exchange.getResponseHeaders().add("Content-Disposition", "attachment; filename=a.bin");
          exchange.getResponseHeaders().add("Content-Type", "application/zip");
          exchange.sendResponseHeaders(200, 0);
          for (int i = 0; i < times; i++) {
            exchange.getResponseBody().write(new byte[bytes]);
            exchange.getResponseBody().flush();
            pause(50);
          }
        });
  }

  @Test
  void aTrickleIsCancelledAndAHealthyDownloadOutlastsItsTimeout() {
    stream("/trickle", 2_000, Integer.MAX_VALUE);
    stream("/large", 140_000, 100);
    Duration timeout = Duration.ofSeconds(4);
    try (Session session = openQuickly("<a href=/trickle>Trickle</a> <a href=/large>Large</a>")) {
      StepResult trickle = session.perform(Action.download(text("Trickle")).timeout(timeout));
      StepResult large = session.perform(Action.download(text("Large")).timeout(timeout));

      assertThat(failureOf(trickle, ErrorCodes.DOWNLOAD_FAILED).expected())
          .contains("100 KB a second", "12000 ms");
      assertThat(effectsOf(large)).contains("\"a.bin\" (14000000 bytes)");
    }
  }

  @Test
  void aClickThatStartsNoDownloadFails() {
    try (Session session = open("<button>Export</button>")) {
      failure(session, Action.download(text("Export")), ErrorCodes.DOWNLOAD_FAILED);
    }
  }

  @Test
  void aDownloadPastTheLimitIsStoppedAndNotKept() {
    site.route(
        "/endless",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Disposition", "attachment; filename=big.bin");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(new byte[3_000_000]);
          exchange.getResponseBody().flush();
          site.stall();
        });
    try (Runner runner = builder().maxDownloadBytes(1_000_000).build()) {
      RunResult result =
          runner.run(
              Scenario.at(site.home("<a href=/endless>Get</a>")).download(text("Get")), QUICK);

      assertThat(failureOf(result, ErrorCodes.LIMIT_EXCEEDED).message())
          .contains("maxDownloadBytes");
      assertThat(Evidence.files(result.directory()))
          .noneMatch(file -> file.toString().endsWith(".bin"));
    }
  }
}
