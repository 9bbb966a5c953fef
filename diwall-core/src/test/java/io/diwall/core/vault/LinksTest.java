package io.diwall.core.vault;

import static io.diwall.ErrorCodes.SECRETS_CLOSED;
import static io.diwall.ErrorCodes.SECRETS_ERROR;
import static io.diwall.Target.css;
import static io.diwall.core.testing.Refusals.refused;
import static io.diwall.core.vault.VaultFileTest.secret;
import static io.diwall.core.vault.VaultFileTest.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.LocalServer;
import io.diwall.core.vault.link.LinkedProgram;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinksTest extends BrowserTest {
  @TempDir Path home;
  private VaultFile vault;
  private final VaultEntry password = VaultEntry.of(site.origin(), "password");

  @BeforeEach
  void createVault() {
    vault = QuickVaults.create(home.resolve("own"), "p");
  }

  /** A command line for a user whose home is the test's folder. */
  private List<String> atHome(String line) {
    var command =
        new ArrayList<>(List.of("env", "-i", "PATH=" + System.getenv("PATH"), "HOME=" + home));
    command.addAll(List.of(line.split(" ")));
    return command;
  }

  private void run(String line, String input) throws IOException {
    Process process = new ProcessBuilder(atHome(line)).redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    Jvm.output(process);
  }

  @Test
  void passGivesItsFirstLineUntilItIsLocked() throws IOException {
    String gpg = "gpg --batch --pinentry-mode loopback --passphrase phrase ";
    Files.createDirectory(home.resolve(".gnupg"));
    Files.writeString(
        home.resolve(".gnupg/gpg-agent.conf"), "s2k-count 65536\npinentry-program /bin/false\n");
    try {
      run(gpg + "--quick-generate-key owner@wiki.example future-default default never", "");
      run("pass init owner@wiki.example", "");
      run("pass insert --multiline wiki/admin", SECRET + " é\nlogin: admin\n");
      run(gpg + "--decrypt " + home.resolve(".password-store/wiki/admin.gpg"), "");
      vault.link(password, atHome("pass show wiki/admin"));
      assertThat(value(vault, password)).isEqualTo(SECRET + " é");

      run("gpgconf --reload gpg-agent", "");
      refused(SECRETS_CLOSED, () -> vault.read(password)).contains("locked").doesNotContain("gpg");
    } finally {
      run("gpgconf --kill all", "");
    }
  }

  @Test
  void hashiCorpVaultGivesAFieldUntilItIsSealed() throws IOException {
    List<String> dev =
        List.of("server", "-dev", "-dev-root-token-id=root", "-dev-listen-address=127.0.0.1:PORT");
    try (var server = new LocalServer("vault", home, dev, Map.of())) {
      Eventually.holds(
          () -> assertThat(home.resolve("vault.log")).content().contains("Root Token"));
      String client =
          "VAULT_TOKEN=root VAULT_ADDR=" + server.url() + " " + LocalServer.find("vault");
      run(client + " write cubbyhole/wiki password=-", SECRET);
      vault.link(password, atHome(client + " kv get -field=password cubbyhole/wiki"));
      assertThat(value(vault, password)).isEqualTo(SECRET);

      run(client + " operator seal", "");
      vault.link(
          password,
          atHome("VAULT_MAX_RETRIES=0 " + client + " kv get -field=password cubbyhole/wiki"));
      refused(SECRETS_CLOSED, () -> vault.read(password)).contains("locked").doesNotContain("503");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          echo canary; echo canary >&2; exit 3 | status 3
          echo canary >&2                      | printed nothing
          echo; echo canary                    | printed nothing
          cat                                  | printed nothing
          yes canary                           | more than 64 KB
          printf "canary\\351"                 | not UTF-8
          """)
  void aFailureGivesItsCauseAndNeverTheOutput(String script, String cause) {
    vault.link(password, List.of("sh", "-c", script));

    refused(SECRETS_CLOSED, () -> vault.read(password)).contains(cause).doesNotContain("canary");
  }

  @Test
  void aMissingProgramIsNamedAndNoShellStandsInForIt() {
    vault.link(password, List.of("echo value"));

    refused(SECRETS_CLOSED, () -> vault.read(password))
        .contains("\"echo value\", which is missing");
  }

  @Test
  void aProgramThatHangsIsStoppedWithItsHelpers() throws IOException {
    Path alive = home.resolve("alive");
    List<String> hang =
        List.of("sh", "-c", "echo canary; sleep 600 & echo $! >" + alive + "; wait");

    refused(SECRETS_CLOSED, new LinkedProgram("password", hang, Duration.ofSeconds(3))::run)
        .contains("did not end within 3 s")
        .doesNotContain("canary");

    long helper = Long.parseLong(Files.readString(alive).strip());
    // A process that has ended has no command, even before it is reaped.
    Eventually.holds(
        () ->
            assertThat(ProcessHandle.of(helper).flatMap(each -> each.info().command())).isEmpty());
  }

  @Test
  void stepsTypeAndHideALinkedValueAndCannotStoreOverIt() {
    vault.link(VaultEntry.of(site.origin(), "broken"), List.of("false"));
    vault.link(password, List.of("echo", SECRET));
    Map<VaultEntry, List<String>> links = vault.links();
    String page =
        PASSWORD_FIELD
            + "<p id=shown>Yours is "
            + SECRET.replace("&", "&amp;")
            + "<p id=token>"
            + TOKEN;

    try (Session session = runner().open(Scenario.at(site.home(page)), QUICK.vault(vault))) {
      assertThat(read(session, "#shown")).contains("Yours is").doesNotContain(SECRET);
      perform(session, Action.fillSecret(css("#pw"), "password"));
      assertArrived(SECRET);

      assertThat(
              failureOf(
                      session.perform(Action.fillReplacement(css("#pw"), "password")),
                      SECRETS_ERROR)
                  .message())
          .contains("is linked");
      failureOf(session.perform(Action.storeSecret(css("#token"), "password")), SECRETS_ERROR);
      assertThat(
              failureOf(session.perform(Action.fillSecret(css("#pw"), "broken")), SECRETS_CLOSED)
                  .message())
          .contains("status 1");
    }
    refused(SECRETS_ERROR, () -> vault.put(password, secret("other"))).contains("is linked");
    assertThat(vault.links()).isEqualTo(links);
    assertThat(vault.entries()).hasSize(2);
  }

  @Test
  void noStepTypesAPasskeyOrAMailPassword() {
    vault.put(
        password.ofKind(VaultEntry.Kind.PASSKEY),
        new Passkey("localhost", "aWQ=", secret(TOKEN), "", 0).toSecret());
    vault.put(
        VaultEntry.of(site.origin(), "mail").ofKind(VaultEntry.Kind.MAILBOX),
        new Mailbox(
                site.origin().replace("http://", "imaps://bob@"),
                "site@wiki.example",
                secret(TOKEN))
            .toSecret());

    try (Session session =
        runner().open(Scenario.at(site.home(PASSWORD_FIELD)), QUICK.vault(vault))) {
      assertThat(
              failureOf(session.perform(Action.fillSecret(css("#pw"), "password")), SECRETS_ERROR)
                  .message())
          .contains("a passkey, a mailbox or a file");
      // A mailbox stands for its code, and this server has none.
      assertThat(
              session
                  .perform(Action.fillSecret(css("#pw"), "mail").timeout(BRIEF))
                  .failure()
                  .map(Failure::code))
          .hasValue(ErrorCodes.MAIL_FAILED);
      assertThat(script(session, "pw.value.length")).isEqualTo("0");
    }
  }
}
