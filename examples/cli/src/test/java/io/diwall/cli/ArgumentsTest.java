package io.diwall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("integration")
class ArgumentsTest {
  @TempDir Path home;
  private Shell shell;

  @BeforeEach
  void writeAScenario() throws IOException {
    shell = new Shell(home);
    shell.write("ok.json", "{'url':'http://127.0.0.1:9/','actions':[{'type':'pause','ms':1}]}");
    shell.write("typo.json", "{'url':'http://127.0.0.1:9/','actions':[{'type':'pasue'}]}");
    shell.write(
        "plain.json", "[{'type':'remplir','id':1,'valeur':'canary','secret_cle':'password'}]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shot                                                             | 1 | argument_manquant       | --url
          rpa                                                              | 2 | argument_manquant       | --scenario
          shot --url file:///tmp/a                                         | 2 | url_scheme_interdit     | http://
          shot --url http://127.0.0.1:9 --mode fast --som                  | 1 | arguments_incompatibles | --marks
          shot --url http://127.0.0.1:9 --actions [canary                  | 1 | actions_invalides       | not valid JSON
          shot --url http://127.0.0.1:9 --timeout 0                        | 2 | argument_invalide       | timeout
          shot --url http://127.0.0.1:9 --origine-autorisee https://a.example | 1 | origine_interdite   | a.example
          shot --markz                                                     | 2 | argument_invalide       | Did you mean --marks
          vault put https://a.example password canary                      | 2 | argument_invalide       | never taken as arguments
          rpa --scenario typo                                              | 1 | scenario_invalide       | Did you mean "pause"
          rpa --scenario plain                                             | 1 | action_secret_en_clair  | depuis_secrets
          rpa --scenario ok -p who=canary                                  | 2 | argument_invalide       | parametres
          rpa --scenario ok --checkpoint ../c.json                         | 2 | chemin_sensible_refuse  | system folder
          rpa --scenario ok --replay-verifier absent                       | 1 | reference_illisible     | absent
          rpa --scenario ok --replay-verifier a --sauver-verifier-reference b | 2 | arguments_incompatibles | either
          rpa --scenario ok --vault absent                                | 42 | secrets_fermes         | diwall vault create
          """)
  void aRefusalHasItsExitStatusCodeAndFix(String line, int exit, String code, String fix)
      throws IOException {
    Shell.Ended ended = shell.run(line);

    assertThat(ended.failed(exit, code).path("message").asText()).contains(fix);
    assertThat(ended.json().path("aide").asText()).isEqualTo("docs/reference/errors.md#" + code);
    assertThat(ended.json().at("/boussole/secrets_dir_source").asText()).isEqualTo("non_configure");
    assertThat(ended.out() + ended.err()).doesNotContain("canary");
  }

  @Test
  void aMissingScenarioListsWhereItWasSought() throws IOException {
    shell.environment.put("DIWALL_SCENARIOS_DIR", home.resolve("library").toString());

    assertThat(
            shell
                .run("rpa --scenario absent")
                .failed(1, "fichier_introuvable")
                .path("chemins_testes"))
        .extracting(JsonNode::asText)
        .contains(home + "/absent", home + "/absent.yml", home + "/library/absent.json");
  }

  @Test
  void theVersionIsJson() throws IOException {
    assertThat(shell.run("rpa --version").succeeded().path("version").asText())
        .isEqualTo(Diwall.installation().version());
  }

  @Test
  void theHelpOfRpaNamesEveryTypeOfStep() throws IOException {
    List<String> types = new ArrayList<>();
    Output.parse(Files.readString(Repository.file("docs/scenario.schema.json")))
        .findValues("type")
        .forEach(type -> type.path("enum").forEach(name -> types.add(name.asText())));

    assertThat(types).contains("naviguer", "verifier_nombre");
    assertThat(shell.run("rpa --help").out().split("\\W+")).containsAll(types);
  }

  @Test
  void theManualNamesEveryOptionThatHelpShows() throws IOException {
    String manual = Files.readString(Repository.file("docs/reference/commands.md"));
    var options = new TreeSet<String>();
    for (Class<?> command :
        List.of(
            Shot.class,
            Rpa.class,
            Mcp.class,
            Serve.class,
            Do.class,
            JournalCommand.class,
            VaultCommand.class)) {
      var line = new picocli.CommandLine(command);
      Stream.concat(Stream.of(line), line.getSubcommands().values().stream())
          .flatMap(each -> each.getCommandSpec().options().stream())
          .forEach(option -> options.add(option.longestName()));
    }

    assertThat(options)
        .hasSizeGreaterThan(60)
        .allSatisfy(option -> assertThat(manual).containsPattern(option + "[` ]"));
  }
}
