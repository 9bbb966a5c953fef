package io.diwall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.testing.Repository;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The official TypeScript and Python clients, which scripts/install-mcp-clients installs. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("integration")
class OfficialClientsTest {
  private static final Path CLIENTS = Repository.file("examples/cli/src/test/clients");

  @ParameterizedTest
  @CsvSource({
    "client.mjs, auto, 2026-07-28",
    "client.mjs, legacy, 2025-11-25",
    "client.py, auto, 2026-07-28",
    "client.py, legacy, 2025-11-25"
  })
  void aClientListsCallsSeesCancelsAndAnswers(
      String script, String mode, String version, @TempDir Path home) throws IOException {
    var shell = new Shell(home);
    shell.write("rules.yaml", "default: ask");
    try (var site = new Dashboard()) {
      String runtime = script.endsWith(".py") ? CLIENTS + "/.venv/bin/python" : "node";
      var command = new ArrayList<>(List.of(runtime, CLIENTS + "/" + script, mode, site.url));
      command.addAll(Shell.command("mcp --rules rules.yaml " + Dashboard.PATIENT));

      JsonNode seen = shell.pipe("", command).succeeded();

      assertThat(seen.path("version").asText()).isEqualTo(version);
      assertThat(seen.path("tools")).map(JsonNode::asText).contains("open", "fill_secret");
      assertThat(seen.at("/opened/content/0/text").asText()).contains("Delete all");
      byte[] png = Base64.getDecoder().decode(seen.at("/image/content/1/data").asText());
      assertThat(ImageIO.read(new ByteArrayInputStream(png)).getWidth()).isEqualTo(1280);
      assertThat(seen.path("cancelled").booleanValue()).isTrue();
      assertThat(seen.path("questions"))
          .map(JsonNode::asText)
          .hasSize(2)
          .allMatch(question -> question.contains("/delete"));
      assertThat(seen.at("/declined/content/0/text").asText()).contains("refused");
      assertThat(seen.at("/approved/isError")).hasToString("false");
      assertThat(site.deletions()).isOne();
    }
  }
}
