package io.diwall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.testing.DokuWiki;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class WikiEditTest {
  private static final String PASSWORD = "canary-Wiki-4c1d";

  @Test
  void rpaLogsInFromTheVaultAndEditsAPageAndThePasswordAppearsNowhere(@TempDir Path home)
      throws IOException {
    var shell = new Shell(home);
    shell.write("key", "a long passphrase\n");
    shell.write(
        "edit.yaml",
        """
        url: "{{wiki}}/doku.php?id=start&do=login"
        parametres: {wiki: null}
        auth_indicator: li.action.logout
        actions:
          - {type: remplir, cible: {etiquette: Username}, valeur: admin}
          - {type: remplir, selecteur: "#dw__login input[name=p]", valeur: depuis_secrets, secret_cle: password}
          - {type: cliquer, selecteur: "#dw__login button[type=submit]"}
          - {type: naviguer, url: "{{wiki}}/doku.php?id=ops:runbook&do=edit"}
          - {type: remplir, selecteur: "#wiki__text", valeur: "====== Runbook ======"}
          - {type: cliquer, cible: {role: button, nom: Save}}
          - {type: verifier_texte, selecteur: "#dokuwiki__content h1", texte: Runbook}
        """);
    try (DokuWiki wiki = DokuWiki.start(PASSWORD)) {
      shell.run("vault create --key-file key").succeeded();
      shell.pipe(PASSWORD, "vault put --key-file key", wiki.origin(), "password").succeeded();

      JsonNode result =
          shell
              .run(
                  "rpa --scenario edit --som --a11y --key-file key --sauver-session login.json"
                      + " -p",
                  "wiki=" + wiki.origin())
              .succeeded();

      assertThat(wiki.file("data/pages/ops/runbook.txt")).hasContent("====== Runbook ======");
      assertThat(result.path("auth_status").asText()).isEqualTo("active");
      assertThat(result.path("a11y_tree").asText()).contains("Runbook");
      assertThat(Path.of(result.path("capture_som").asText())).isNotEmptyFile();
      assertThat(home.resolve("login.json")).content().doesNotContain("cookies");
      shell.run("journal verify").succeeded();
      shell.assertNowhere(PASSWORD);
    }
  }
}
