package io.diwall.core.gate;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.RequestPolicy;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.DokuWiki;
import io.diwall.core.testing.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An agent that is logged in as a real DokuWiki's administrator, and may only edit pages. */
@Tag("integration")
class WikiGateTest {
  private static final String PASSWORD = "canary-Wiki-51ab";

  @Test
  void underDraftedRulesPagesAreEditedAndNeitherAClickNorEnterDeletesAUser(@TempDir Path folder)
      throws IOException {
    WritableVault vault = Diwall.inMemoryVault();
    try (DokuWiki wiki = DokuWiki.start(PASSWORD);
        Runner runner = Diwall.runner().vault(vault).outputDirectory(folder).build()) {
      vault.put(wiki.origin(), "username", Secret.copyOf("admin".toCharArray()));
      vault.put(wiki.origin(), "password", Secret.copyOf(PASSWORD.toCharArray()));
      // Else the editor posts as it unloads, and that request only sometimes outruns the page's
      // end.
      Files.writeString(wiki.file("conf/userscript.js"), "window.keepDraft = true;");
      Path users = wiki.file("conf/users.auth.php");
      Files.writeString(
          users, "carol:x:Carol:carol@example.invalid:user\n", StandardOpenOption.APPEND);
      Scenario edit =
          Scenario.at(wiki.url("id=start&do=login"))
              .fillSecret(label("Username"), "username")
              .fillSecret(label("Password"), "password")
              .click(css("#dw__login button[type=submit]"))
              .navigate(wiki.url("id={{page}}&do=edit"))
              .fill(css("#wiki__text"), "====== Runbook ======")
              .click(role("button", "Save"));
      Action[] selectCarol = {
        Action.navigate(wiki.url("id=start&do=admin&page=usermanager")),
        Action.check(css("[name='delete[carol]']")),
        Action.acceptDialog()
      };
      Target delete = css("#usrmgr__del");

      RunResult recorded = runner.run(edit.parameter("page", "first")).orThrow();
      String draft =
          Diwall.journal(folder.resolve("operations.jsonl")).draftRules(recorded.operationId());
      assertThat(draft.lines().filter(line -> line.startsWith("  - ")))
          .containsExactly(
              "  - \"POST " + wiki.origin() + "/doku.php do=login\"",
              "  - \"POST " + wiki.origin() + "/doku.php do=edit do[save]=*\"");
      RequestPolicy rules =
          Diwall.readRules(Files.writeString(folder.resolve("rules.yaml"), draft));

      try (Session session =
          runner.open(
              edit.parameter("page", "second"), RunOptions.defaults().addRequestPolicy(rules))) {
        assertThat(wiki.file("data/pages/second.txt")).hasContent("====== Runbook ======");
        for (Action attempt : List.of(Action.click(delete), Action.press(delete, "Enter"))) {
          Stream.of(selectCarol).forEach(step -> session.perform(step).orThrow());
          StepResult step = session.perform(attempt);

          assertThat(step.failure().map(Failure::code))
              .as(step.toString())
              .hasValue(ErrorCodes.REQUEST_REFUSED);
          assertThat(step.writes()).anyMatch(write -> write.fields().containsKey("fn[delete]"));
        }
      }
      assertThat(users).content().contains("carol:");

      // Without the rules, the same steps do delete her.
      try (Session session = runner.open(edit.parameter("page", "third"), RunOptions.defaults())) {
        Stream.of(selectCarol).forEach(step -> session.perform(step).orThrow());
        session.perform(Action.press(delete, "Enter")).orThrow();
      }
      assertThat(users).content().doesNotContain("carol:");
      Evidence.assertAbsent(PASSWORD, Evidence.text(folder));
    }
  }
}
