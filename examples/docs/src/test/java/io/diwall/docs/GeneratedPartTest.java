package io.diwall.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.core.testing.GeneratedPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratedPartTest {
  private static final String PAGE =
      "Before\n<!-- generated: keys -->\n\n%s\n\n<!-- end: keys -->\nAfter\n";

  @Test
  void aStalePageFailsAndItsRewritingKeepsWhatWasWrittenByHand(@TempDir Path folder)
      throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("page.md"), PAGE.formatted("| `kept` | Stays |\n| `gone` | Goes |"));
    List<String> keys = List.of("kept", "new");

    assertThatThrownBy(() -> new GeneratedPart(page, "keys", false).mustList(keys))
        .hasMessageContaining("Run scripts/reference");
    assertThatThrownBy(() -> new GeneratedPart(page, "keys", true).mustList(keys))
        .hasMessageContainingAll("what these rows mean", "`new`");
    assertThat(page).hasContent(PAGE.formatted("| `kept` | Stays |\n| `new` | |"));
  }
}
