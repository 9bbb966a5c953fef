package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.testing.DokuWiki;
import io.diwall.core.vault.QuickVaults;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real admin work on a real DokuWiki. */
@Tag("integration")
class WikiAdminTest {
  private static final String PASSWORD = "canary-Wiki-9e2b";
  private static final Scenario LOGIN =
      Scenario.at("{{wiki}}/doku.php?id=start&do=login")
          .fillSecret(label("Username"), "username")
          .fillSecret(label("Password"), "password")
          .click(css("#dw__login button[type=submit]"))
          .expectVisible(text("Logged in as"));

  @TempDir Path folder;
  private VaultFile vault;

  @BeforeEach
  void createVault() {
    vault = QuickVaults.create(folder.resolve("vault.diwall"), "a long passphrase");
  }

  private DokuWiki wiki() {
    DokuWiki wiki = DokuWiki.start(PASSWORD);
    vault.put(wiki.origin(), "username", Secret.copyOf("admin".toCharArray()));
    vault.put(wiki.origin(), "password", Secret.copyOf(PASSWORD.toCharArray()));
    return wiki;
  }

  private void assertInNoFile(String secret) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSizeGreaterThan(10)
          .allSatisfy(
              file ->
                  assertThat(Files.readString(file, ISO_8859_1).contains(secret))
                      .as("%s holds the secret", file)
                      .isFalse());
    }
  }

  @Test
  void aPageIsEditedAndThePasswordAppearsNowhere() throws IOException {
    var log = new ByteArrayOutputStream();
    PrintStream stderr = System.err;
    System.setErr(new PrintStream(log, true, UTF_8));
    try (DokuWiki wiki = wiki();
        Runner runner = Diwall.runner().vault(vault).outputDirectory(folder).build()) {
      RunResult result =
          runner
              .run(
                  LOGIN
                      .parameter("wiki", wiki.origin())
                      .navigate(wiki.url("id=ops:runbook&do=edit"))
                      .fill(css("#wiki__text"), "====== Runbook ======")
                      .fill(label("Edit summary"), "First draft")
                      .click(role("button", "Save"))
                      .expectText(css("#dokuwiki__content h1"), "Runbook"))
              .orThrow();

      assertThat(wiki.file("data/pages/ops/runbook.txt")).hasContent("====== Runbook ======");
      assertThat(result.steps()).allMatch(step -> step.capture().isPresent());
      assertThat(result.toJson() + result + log.toString(UTF_8))
          .contains("Runbook")
          .doesNotContain(PASSWORD);
      assertInNoFile(PASSWORD);
    } finally {
      System.setErr(stderr);
    }
  }

  @Test
  void aWholeAdminJobNeedsNoScriptAndItsExportReplaysOnAFreshWiki() throws IOException {
    Path uploads = Files.createDirectory(folder.resolve("uploads"));
    ImageIO.write(
        new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB),
        "png",
        uploads.resolve("logo.png").toFile());
    Scenario job =
        LOGIN
            .intention("Add a user, change settings, upload a logo and clean up")
            .navigate("{{wiki}}/doku.php?id=start&do=admin&page=usermanager")
            .fill(css("#add_userid"), "carol")
            .fillNewPassword(css("#add_userpass"), "carol")
            .fillSecret(css("#add_userpass2"), "carol")
            .fill(css("#add_username"), "Carol")
            .fill(css("#add_usermail"), "carol@example.invalid")
            .click(role("button", "Add"))
            .expectVisible(text("User added successfully"))
            .navigate("{{wiki}}/doku.php?id=start&do=admin&page=config")
            .select(css("#config___useheading"), "Always")
            .check(css("#config___youarehere"))
            .click(role("button", "Save"))
            .expectVisible(text("Settings updated successfully"))
            .navigate("{{wiki}}/doku.php?id=start&do=edit")
            .click(role("button", "Add Images and other files"))
            .switchTab(2)
            .upload(css(".qq-upload-button"), Path.of("logo.png"))
            .click(role("button", "Upload"))
            .expectVisible(css(".qq-upload-success"))
            .closeTab()
            .navigate("{{wiki}}/doku.php?id=start&do=admin&page=usermanager")
            .download(css("button[name='fn[export]']"))
            .check(role("checkbox").inRow("carol@example.invalid"))
            .acceptDialog()
            .click(role("button", "Delete Selected"))
            .expectVisible(text("1 users deleted"))
            .click(role("link", "Log Out"))
            .expectVisible(css("#dw__login"));

    try (Runner runner =
        Diwall.runner()
            .vault(vault)
            .outputDirectory(folder)
            .allowUploadsFrom(uploads)
            .disableScripts()
            .build()) {
      RunResult first = runOnAFreshWiki(runner, job);
      Scenario export =
          Diwall.journal(folder.resolve("operations.jsonl")).export(first.operationId());

      assertThat(export.steps()).hasSameSizeAs(job.steps());
      runOnAFreshWiki(runner, export);
    }
  }

  private RunResult runOnAFreshWiki(Runner runner, Scenario job) throws IOException {
    try (DokuWiki wiki = wiki()) {
      RunResult result = runner.run(job.parameter("wiki", wiki.origin())).orThrow();

      assertThat(result.downloads())
          .singleElement()
          .satisfies(csv -> assertThat(csv).content().contains("carol@example.invalid"));
      assertThat(wiki.file("conf/local.php"))
          .content()
          .containsPattern("useheading'] = '?1")
          .contains("youarehere'] = 1");
      assertThat(wiki.file("data/media/logo.png"))
          .hasSameBinaryContentAs(folder.resolve("uploads/logo.png"));
      assertThat(wiki.file("conf/users.auth.php"))
          .content()
          .contains("admin")
          .doesNotContain("carol");
      assertInNoFile(PASSWORD);
      assertInNoFile(
          new String(
              vault.read(VaultEntry.of(wiki.origin(), "carol")).orElseThrow().insecureReveal()));
      return result;
    }
  }
}
