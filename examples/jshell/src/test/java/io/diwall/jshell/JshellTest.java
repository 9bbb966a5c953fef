package io.diwall.jshell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.LoginSite;
import io.diwall.core.testing.Offspring;
import io.diwall.core.testing.Repository;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class JshellTest {
  private static final String PASSWORD = "Qv7kX2mZ9wTn";

  @Test
  @Timeout(300)
  void aLoginTypedAtThePromptPrintsReadablyAndLeavesNoBrowser(@TempDir Path folder)
      throws Exception {
    try (var site = new LoginSite()) {
      Home home = new Home(folder).withLogin(site.origin(), "alice", PASSWORD);
      Path printed = folder.resolve("printed");
      var builder =
          new ProcessBuilder(
              Repository.file("scripts/jshell").toString(),
              // Keeps these lines out of the user's own history.
              "-J-Djava.util.prefs.userRoot=" + folder);
      builder.environment().putAll(home.variables());
      builder.environment().put("DIWALL_FICHIER_CLE", home.keyFile().toString());
      Process jshell = builder.redirectErrorStream(true).redirectOutput(printed.toFile()).start();

      Offspring started;
      try (Writer keyboard = jshell.outputWriter(UTF_8)) {
        keyboard.write(
            """
            var session = runner.open("%s")
            session.perform(fillSecret(label("Username"), "username"))
            session.perform(fillSecret(label("Password"), "password"))
            session.perform(click(mark(3)))
            var seen = session.observe()
            var login = session.export()
            runner.run(login)
            """
                .formatted(site.origin()));
        keyboard.flush();
        while (jshell.isAlive()
            && !Files.readString(printed).matches("(?s).*(Report:|Error|Exception).*")) {
          Thread.sleep(100);
        }
        assertThat(printed).content(UTF_8).contains("Report:");
        started = Offspring.of(jshell.toHandle());
        // Neither the session nor the runner was closed.
        keyboard.write("/exit\n");
      }

      assertThat(jshell.waitFor()).isZero();
      started.assertGone();
      assertThat(site.received().lines()).hasSize(2).containsOnly("u=alice&p=" + PASSWORD);
      assertThat(printed)
          .content(UTF_8)
          .contains(
              "==> Done: click mark 3 (button \"Log in\")",
              "heading \"Welcome to the café\"\n\"Sent: u=alice&p=<secret_redige>\"",
              "login ==> Scenario at " + site.origin(),
              "==> Succeeded: 3 steps in ")
          .doesNotContain("Error", "feedback mode", "io.diwall.")
          .hasSizeLessThan(2_000);
      assertThat(Evidence.files(home.state()))
          .filteredOn(file -> file.endsWith("rapport.html"))
          .hasSize(2);
      Evidence.assertAbsent(PASSWORD, Evidence.text(folder));
    }
  }
}
