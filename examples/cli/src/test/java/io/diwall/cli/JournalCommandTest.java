package io.diwall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("integration")
class JournalCommandTest {
  @TempDir Path home;
  private Shell shell;
  private Path journal;

  @BeforeEach
  void copyAJournal() throws IOException {
    shell = new Shell(home);
    Path samples = Repository.file("diwall-core/src/test/resources/io/diwall/core/journal");
    journal = Files.copy(samples.resolve("v1.jsonl"), home.resolve("ops.jsonl"));
    Files.copy(samples.resolve("python.jsonl"), home.resolve("ops.jsonl.1"));
    shell.environment.put("DIWALL_JOURNAL", journal.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "--cible SHOP, ba9876543210",
    "--erreurs, ba9876543210 00000000000b",
    "--mutatif --intention page, 00000000000a",
    "--depuis 2026-03-02 --jusqu 2026-03-02, ba9876543210",
    "--limite 2, 00000000000a 00000000000b",
    "--jusqu 2025-12, ''"
  })
  void queriesFilterRuns(String flags, String ids) throws IOException {
    assertThat(
            String.join(
                " ",
                shell
                    .run("journal --format json " + flags)
                    .succeeded()
                    .findValuesAsText("operation_id")))
        .isEqualTo(ids);
  }

  @Test
  void textIsTheDefault() throws IOException {
    assertThat(shell.run("journal").out())
        .contains("00000000000b  interrupted", "purpose: Créer une page", "error:   TimeoutError");
  }

  @Test
  void verifyFailsOnAnEditAndNamesTheLine() throws IOException {
    assertThat(shell.run("journal verify").succeeded().path("lignes_chainees").asInt())
        .isEqualTo(3);
    Path copy =
        Files.writeString(
            home.resolve("copy"), Files.readString(journal).replace("#save", "#cancel"));
    Shell.Ended ended = shell.run("journal verify --journal", copy);

    assertThat(ended.exit()).isEqualTo(1);
    assertThat(ended.json().path("anomalies"))
        .extracting(JsonNode::asText)
        .hasSize(2)
        .first()
        .asString()
        .contains("line 2", "edited");
  }

  @Test
  void aSkillStaysInItsFolderAndReplacesNothing() throws IOException {
    shell.environment.put("DIWALL_SKILLS_DIR", home.resolve("skills").toString());
    shell.run("journal --exporter-skill 0123456789ab --nom ../out").failed(2, "argument_invalide");
    shell.run("journal --exporter-skill 0123456789ab --nom login").succeeded();

    assertThat(Diwall.readScenario(home.resolve("skills/login.json")).name()).contains("login");
    shell.run("journal export 0123456789ab skills/login.json").failed(1, "ecriture_echouee");
  }
}
