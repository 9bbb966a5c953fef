package io.diwall.quickstart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class QuickstartTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, UTF_8);

  @TempDir Path runs;

  @Test
  void theAgentSeesThePageButNotThePasswordOnIt() throws IOException {
    Quickstart.logIn("canary-7f3a-91", runs, out);

    assertThat(printed.toString(UTF_8))
        .contains(
            "Welcome, alice",
            "with the password <secret_redige>",
            "9fceb02d0ae598e95dc970b74767f19372d61af8",
            "Masked capture: " + runs)
        .doesNotContain("canary");
  }

  @Test
  void givenAUrlItObservesThatPage() throws IOException {
    try (var site = new CarelessSite("alice", "unused")) {
      Quickstart.observe(site.origin(), runs, out);
    }

    assertThat(printed.toString(UTF_8)).contains("Careless Hosting", "Log in");
  }
}
