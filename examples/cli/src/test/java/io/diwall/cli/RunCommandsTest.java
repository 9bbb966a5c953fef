package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.diwall.core.vault.QuickVaults;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code shot}, {@code rpa} and {@code doctor} with a real browser. */
@Tag("integration")
class RunCommandsTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile String extra = "";

  @TempDir Path home;
  private Shell shell;
  private HttpServer site;
  private String origin;

  @BeforeEach
  void serve() throws IOException {
    shell = new Shell(home);
    site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String path = exchange.getRequestURI().getPath();
            requests.add(path + " " + exchange.getRequestHeaders().getFirst("Cookie"));
            if (path.equals("/login")) {
              exchange.getResponseHeaders().set("Set-Cookie", "visitor=alice");
            }
            byte[] page =
                ("<!doctype html><title>Site</title><a href=/next>Next</a> <input type=password"
                        + " id=pw>"
                        + extra)
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    site.start();
    origin = "http://127.0.0.1:" + site.getAddress().getPort();
  }

  @AfterEach
  void stop() {
    site.stop(0);
  }

  private void scenario(String actions) throws IOException {
    shell.write(
        "s.json", "{'url':'" + origin + "/','actions':[" + actions.replace("SITE", origin) + "]}");
  }

  @Test
  void aMarkSeenInOneShotIsClickedInTheNextWithTheSameLogin() throws IOException {
    Shell.Ended first =
        shell.run(
            "shot --som --a11y --stealth --largeur 800 --output page.png --sauver-session"
                + " login.json --url",
            origin + "/login");
    assertThat(first.succeeded().at("/elements_som/0/texte").asText()).isEqualTo("Next");
    assertThat(first.json().path("a11y_tree").asText()).contains("Next");
    assertThat(first.err())
        .isEqualTo("--stealth does nothing: Diwall does not hide that it is automated.\n");
    assertThat(ImageIO.read(home.resolve("page.png").toFile()).getWidth()).isEqualTo(800);

    JsonNode second =
        shell
            .run(
                "shot --no-capture --reprendre-session login.json --attendre-selecteur #pw"
                    + " --action",
                "{\"type\":\"cliquer_som\",\"id\":1}")
            .succeeded();
    assertThat(requests).contains("/next visitor=alice");
    assertThat(second.fieldNames())
        .toIterable()
        .contains("dom_stats")
        .doesNotContain("capture", "capture_som", "elements_som", "a11y_tree");
  }

  @Test
  void browserOptionsParametersAndRelaxedGuardsTakeEffect() throws IOException {
    shell.write(
        "s.json",
        "{'parametres':{'who':null},'actions':[{'type':'evaluer','script':'[params.who,"
            + " navigator.language, devicePixelRatio,"
            + " Intl.DateTimeFormat().resolvedOptions().timeZone,"
            + " matchMedia(`(prefers-color-scheme: dark)`).matches]'}]}");
    JsonNode result =
        shell
            .run(
                "rpa --scenario s -p who=a=b --locale fr-FR --scale 2 --time-zone Asia/Tokyo"
                    + " --theme dark --no-filtre-evaluer --output-dir out --url",
                origin)
            .succeeded();

    assertThat(result.at("/evaluations/0/valeur"))
        .hasToString("[\"a=b\",\"fr-FR\",2,\"Asia/Tokyo\",true]");
    assertThat(result.at("/boussole/filtre_evaluer_actif")).hasToString("false");
    assertThat(result.path("capture").asText()).startsWith(home.resolve("out").toString());
    assertThat(shell.run("journal --format json").succeeded().at("/0/garanties_relachees"))
        .isNotEmpty();
  }

  @Test
  void missingPiecesHaveTheirExitStatus() throws IOException {
    scenario(
        "{'type':'remplir','selecteur':'#pw','valeur':'depuis_secrets','secret_cle':'password'}");
    shell.run("rpa --scenario s").failed(43, "secrets_non_configures");
    shell.write("other.json", "{'password':'x','origines_autorisees':['other.example']}");
    assertThat(
            shell
                .run("rpa --scenario s --secrets other.json")
                .failed(42, "secrets_fermes")
                .path("code_sortie_recommande")
                .asInt())
        .isEqualTo(42);
    shell.run("shot --browser absent --url", origin).failed(3, "navigateur_introuvable");
    shell
        .run("shot --auth-indicator-negative a --url", origin)
        .failed(2, "arguments_incompatibles");
    scenario("{'type':'cliquer','selecteur':'a','repli_js':true}");
    shell.run("rpa --scenario s --no-evaluer").failed(2, "arguments_incompatibles");
  }

  @Test
  void aLockedDefaultVaultIsLeftAloneByARunWithoutSecrets() throws IOException {
    QuickVaults.create(home.resolve(".local/share/diwall/coffre.diwall"), "phrase").close();

    assertThat(shell.run("shot --url", origin).succeeded().path("http_status").asInt())
        .isEqualTo(200);
  }

  @Test
  void aCheckpointRepeatsNoFinishedStepAfterACapOrAFailure() throws IOException {
    scenario(
        "{'type':'naviguer','url':'SITE/login'},{'type':'naviguer','url':'SITE/once'},{'type':'naviguer','url':'SITE/list'},"
            + "{'type':'attendre','selecteur':'#late','timeout_ms':300},{'type':'naviguer','url':'SITE/end'}");
    shell.write(".config/diwall/diwall.conf", "{'navigation':{'max_actions_par_run':1}}");
    String line = "rpa --scenario s --no-capture --checkpoint progress.json";

    JsonNode capped = shell.run(line).failed(1, "plafond_atteint");
    assertThat(capped.path("succes").asBoolean(true)).isFalse();
    assertThat(capped.at("/respect/plafond_atteint").asText()).isEqualTo("max_actions_par_run");
    assertThat(shell.run(line + " --max-actions 0").exit()).isEqualTo(1);
    extra = "<p id=late>Ready";
    shell.run(line + " --max-actions 0").succeeded();

    assertThat(requests).containsOnlyOnce("/once visitor=alice", "/end visitor=alice");
    assertThat(home).isDirectoryNotContaining("glob:**progress*");
  }

  @Test
  void aKilledRunShowsAsInterruptedWithWhatItHadDone() throws Exception {
    scenario(
        "{'type':'cliquer','selecteur':'a'},{'type':'naviguer','url':'SITE/reached'},{'type':'pause','ms':60000,'timeout_ms':90000}");
    Process run = shell.prepare(Shell.command("rpa --scenario s")).start();
    while (!requests.contains("/reached null") && run.isAlive()) {
      Thread.sleep(20);
    }
    List<ProcessHandle> children = run.descendants().toList();
    run.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);

    JsonNode entry = shell.run("journal --erreurs --format json").succeeded().path(0);
    assertThat(entry.path("resultat").asText()).isEqualTo("interrompu");
    assertThat(entry.at("/actions/0").asText()).isEqualTo("cliquer a");
    assertThat(
            Path.of(
                shell
                    .run("journal report", entry.path("operation_id").asText())
                    .succeeded()
                    .path("rapport")
                    .asText()))
        .content()
        .contains("interrupted", ".png\"></figure>");
  }

  @Test
  void theReplayCheckTellsAStablePageFromAChangedOne() throws IOException {
    scenario("{'type':'evaluer','script':'document.title'}");
    shell.run("rpa --scenario s --no-capture --sauver-verifier-reference ref.json").succeeded();
    assertThat(
            Output.parse(Files.readString(home.resolve("ref.json")))
                .at("/evaluations/0/valeur")
                .asText())
        .isEqualTo("Site");
    // As the Python tool writes it: no format, and a number that is spelt another way.
    shell.write(
        "python.json",
        "{'http_status': 200.0, 'evaluations': [{'script': 'document.title', 'valeur': 'Site'}]}");
    extra = "<button>New</button>";

    Shell.Ended stable = shell.run("rpa --scenario s --no-capture --replay-verifier python.json");
    assertThat(stable.exit() + " " + Output.parse(stable.err()).path("verdict").asText())
        .isEqualTo("0 stable");
    Shell.Ended changed = shell.run("rpa --scenario s --no-capture --replay-verifier ref.json");
    assertThat(changed.exit()).isEqualTo(1);
    assertThat(Output.parse(changed.err()).path("diffs"))
        .singleElement()
        .satisfies(
            diff -> {
              assertThat(diff.path("champ").asText()).isEqualTo("dom_stats");
              assertThat(diff.at("/obtenu/boutons").asInt())
                  .isEqualTo(diff.at("/reference/boutons").asInt() + 1);
            });
  }

  @Test
  void theDoctorStartsTheBrowserOrSaysHowToGetOne() throws IOException {
    assertThat(shell.run("doctor").succeeded().path("controles").toString())
        .contains("took a capture", "diwall vault create");

    shell.environment.put("DIWALL_BROWSER", home.resolve("absent").toString());
    Shell.Ended ended = shell.run("doctor");
    assertThat(ended.exit()).isEqualTo(3);
    assertThat(ended.out()).contains("apt-get install chromium-headless-shell");
  }
}
