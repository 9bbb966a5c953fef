package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
@Tag("integration")
class GateCommandsTest {
  private final Site site = new Site();

  @TempDir Path home;
  private Shell shell;

  @BeforeEach
  void writeScenario() throws IOException {
    site.page("/save", "Saved");
    site.home(
        "<form method=post action=/save><input name=title value=Lamp><button"
            + " id=go>Go</button></form>");
    shell = new Shell(home);
    shell.write(
        "save.yaml", "url: " + site.origin() + "\nactions: [{type: cliquer, selecteur: '#go'}]");
  }

  @AfterEach
  void closeSite() {
    site.close();
  }

  @Test
  void aRunsWritesAreListedAndBecomeTheRulesOfTheNext() throws IOException {
    String id = shell.run("rpa --scenario save").succeeded().at("/boussole/operation_id").asText();

    assertThat(shell.run("journal").out())
        .contains("write:   POST \"" + site.origin() + "/save\" (HTTP 200)");
    assertThat(shell.run("journal writes", id).succeeded().at("/ecritures/0/champs/title").asText())
        .isEqualTo("Lamp");
    shell.write("rules.yaml", shell.run("rules from last").out());
    assertThat(shell.run("rules check rules.yaml").succeeded().path("regles"))
        .map(JsonNode::asText)
        .containsExactly("allow: POST " + site.origin() + "/save", "default: deny");
    shell.run("rpa --scenario save --rules rules.yaml --confine-secrets").succeeded();
    shell
        .run("rpa --scenario save --rules rules.yaml --read-only")
        .failed(1, ErrorCodes.REQUEST_REFUSED);
    assertThat(site.requestsTo("/save")).hasSize(2);
  }

  @Test
  void brokenRulesAreRefusedBeforeAnyPageIsOpened() throws IOException {
    shell.write("rules.yaml", "default: deny\nalow: []");

    JsonNode refusal =
        shell.run("rpa --scenario save --rules rules.yaml").failed(2, ErrorCodes.RULES_INVALID);

    assertThat(refusal.path("message").asText()).contains("line 2", "Did you mean \"allow\"?");
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void aGridsKeyComesFromAFileAndIsShownNowhere() throws IOException {
    site.route("/session", exchange -> Site.reply(exchange, 401, "application/json", "{}"));
    Path address = shell.write("grid", site.origin().replace("//", "//ci:Zx81kqW0p@") + "\n");
    Files.setPosixFilePermissions(address, PosixFilePermissions.fromString("rw-------"));

    assertThat(shell.run("rpa --scenario save --remote-grid @grid").out()).contains("HTTP 401");
    Files.delete(address);
    shell.assertNowhere("Zx81kqW0p");
  }

  @Test
  void onlyAPersonAtATerminalCanSayYes() throws IOException {
    shell.write("rules.yaml", "default: ask");
    String line = "rpa --scenario save --rules rules.yaml";

    shell.pipe("y\n", line).failed(1, ErrorCodes.REQUEST_REFUSED);

    var screen = new StringBuilder();
    Process terminal = atATerminalUntil("Send it? [y/N] ", line, screen);
    assertThat(screen).contains("/save", "\"title\" = \"Lamp\"", "default: ask");
    assertThat(site.requestsTo("/save")).isEmpty();
    terminal.getOutputStream().write("y\n".getBytes(UTF_8));
    terminal.getOutputStream().flush();

    assertThat(Jvm.output(terminal)).contains("\"decision\":\"approuvee\"");
    assertThat(site.requestsTo("/save")).hasSize(1);
  }

  @Test
  void alwaysIsStoredWithTheEntrySoThatTheNextRunNeedsNobody() throws IOException {
    Path key = new Home(home).withLogin(site.origin(), "alice", "Qv7kX2mZ9wTn").keyFile();
    shell.environment.put("DIWALL_KEY_FILE", key.toString());
    site.page("/idp", "Welcome");
    site.home(
        "<form method=post action=STRANGER/idp><input id=p name=p type=password><button id=go>Log"
            + " in</button></form>");
    shell.write(
        "login.yaml",
        "url: "
            + site.origin()
            + "\n"
            + "actions: [{type: remplir, selecteur: '#p', valeur: depuis_secrets, secret_cle:"
            + " password}, {type: cliquer, selecteur: '#go'}]");
    String line = "rpa --scenario login";

    assertThat(shell.run(line).failed(1, ErrorCodes.REQUEST_REFUSED).path("message").asText())
        .contains("diwall vault allow " + site.origin() + " password --send-to " + site.stranger());
    assertThat(site.requestsTo("/idp")).isEmpty();

    Process terminal = atATerminalUntil("[y/N/always] ", line, new StringBuilder());
    terminal.getOutputStream().write("always\n".getBytes(UTF_8));
    terminal.getOutputStream().flush();
    assertThat(Jvm.output(terminal)).doesNotContain("Qv7kX2mZ9wTn");
    shell.run(line).succeeded();

    assertThat(site.requestsTo("/idp"))
        .map(Site.Request::body)
        .containsExactly("p=Qv7kX2mZ9wTn", "p=Qv7kX2mZ9wTn");
  }

  /** The program script, from util-linux, gives the command a terminal. */
  private Process atATerminalUntil(String prompt, String line, StringBuilder screen)
      throws IOException {
    String command =
        Shell.command(line).stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
    Process terminal = shell.prepare(List.of("script", "-qec", command, "/dev/null")).start();
    while (!screen.toString().endsWith(prompt)) {
      int next = terminal.getInputStream().read();
      assertThat(next).as(screen.toString()).isNotNegative();
      screen.append((char) next);
    }
    return terminal;
  }
}
