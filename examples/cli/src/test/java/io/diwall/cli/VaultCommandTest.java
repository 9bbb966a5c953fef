package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.KeePassXc;
import io.diwall.core.testing.LoginSite;
import io.diwall.core.vault.QuickVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("integration")
class VaultCommandTest {
  private static final String SITE = "https://wiki.example";

  @TempDir Path home;

  private String stored(String passphrase, String name) {
    try (Vault vault =
        Diwall.openVault(
            home.resolve(".local/share/diwall/coffre.diwall"), passphrase.toCharArray())) {
      return new String(vault.read(VaultEntry.of(SITE, name)).orElseThrow().insecureReveal());
    }
  }

  @Test
  void aVaultIsKeptThroughStandardInputAndAKeyFile() throws IOException {
    var shell = new Shell(home);
    shell.pipe("first phrase\n", "vault create --passphrase-stdin").succeeded();
    shell
        .pipe("first phrase\r\n canary é\r\n", "vault put --passphrase-stdin", SITE, "password")
        .succeeded();
    assertThat(stored("first phrase", "password")).isEqualTo(" canary é");

    Path key = shell.write("key", "\uFEFFnext phrase\r\n");
    shell
        .pipe("first phrase", "vault passphrase --passphrase-stdin --new-key-file key")
        .succeeded();
    assertThat(
            shell
                .pipe("first phrase", "vault list --passphrase-stdin")
                .failed(42, "secrets_fermes")
                .path("code_sortie_recommande")
                .asInt())
        .isEqualTo(42);

    shell.environment.put("DIWALL_FICHIER_CLE", key.toString());
    shell.pipe("other", "vault put", SITE, "password").failed(1, "secrets_erreur");
    Path plain = shell.write("old/wiki.example.json", "{'username':'alice'}");
    shell.run("vault import", plain.getParent()).succeeded();
    assertThat(stored("next phrase", "password")).isEqualTo(" canary é");
    shell.run("vault remove", SITE, "password").succeeded();
    assertThat(shell.run("vault list").succeeded().path("entrees"))
        .hasToString(
            "[{\"origine\":\"" + SITE + "\",\"nom\":\"username\",\"genre\":\"identifiant\"}]");
    shell.assertNowhere("canary");

    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-r--r--"));
    assertThat(shell.run("vault list").failed(42, "secrets_fermes").path("message").asText())
        .contains("chmod 600");
  }

  @Test
  void severalLinesAreStoredOnlyWhenAskedFor() throws IOException {
    var shell = new Shell(home);
    Path key = new Home(home).withLogin(SITE, "alice", "Qv7kX2mZ9wTn").keyFile();
    shell.environment.put("DIWALL_KEY_FILE", key.toString());

    Shell.Ended refused = shell.pipe("canary\nnotes\n", "vault put", SITE, "token");
    assertThat(refused.failed(1, "secrets_erreur").path("message").asText())
        .contains("several lines", "--multiline");
    // Without --replace, this also shows that nothing was stored before.
    shell.pipe("canary\nnotes\n", "vault put --multiline", SITE, "token").succeeded();

    assertThat(stored("a long passphrase", "token")).isEqualTo("canary\nnotes");
    shell.assertNowhere("canary");
  }

  @ParameterizedTest
  @CsvSource({
    "--vault, --key-file, DIWALL_VAULT, DIWALL_KEY_FILE",
    "--vault, --key-file, DIWALL_COFFRE, DIWALL_FICHIER_CLE"
  })
  void flagsAndVariablesWorkInEnglishAndInFrench(
      String vaultFlag, String keyFlag, String vaultVariable, String keyVariable)
      throws IOException {
    var shell = new Shell(home);
    Home elsewhere = new Home(home.resolve("elsewhere")).withLogin(SITE, "alice", "Qv7kX2mZ9wTn");

    Shell.Ended byFlags =
        shell.run("vault list", vaultFlag, elsewhere.vault(), keyFlag + "=" + elsewhere.keyFile());
    shell.environment.put(vaultVariable, elsewhere.vault().toString());
    shell.environment.put(keyVariable, elsewhere.keyFile().toString());

    assertThat(List.of(byFlags, shell.run("vault list")))
        .allSatisfy(
            ended ->
                assertThat(ended.succeeded().findValuesAsText("nom"))
                    .containsExactlyInAnyOrder("username", "password"));
  }

  @Test
  void theOwnerSettlesPendingValuesAndSetsRules() throws IOException {
    var shell = new Shell(home);
    try (VaultFile vault =
        QuickVaults.create(home.resolve(".local/share/diwall/coffre.diwall"), "phrase")) {
      for (String name : List.of("taken", "refused")) {
        vault.put(SITE, name, Secret.copyOf("canary-old".toCharArray()));
        vault.put(SITE, name + ".diwall-pending", Secret.copyOf("canary-new".toCharArray()));
      }
    }
    shell.environment.put("DIWALL_FICHIER_CLE", shell.write("key", "phrase").toString());

    assertThat(shell.run("vault pending").succeeded().findValuesAsText("nom"))
        .containsExactly("taken", "refused");
    shell.run("vault confirm", SITE, "taken").succeeded();
    shell.run("vault discard", SITE, "refused").succeeded();
    shell.run("vault confirm", SITE, "refused").failed(1, "secrets_erreur");
    assertThat(stored("phrase", "taken")).isEqualTo("canary-new");
    assertThat(stored("phrase", "refused")).isEqualTo("canary-old");

    shell.run("vault rules --length 12", SITE).succeeded();
    assertThat(shell.run("vault rules --alphabet a-z0-9", SITE).succeeded().path("regles"))
        .hasToString("{\"longueur\":12,\"alphabet\":\"a-z0-9\"}");
    assertThat(
            shell
                .run("vault rules --length 3", SITE)
                .failed(2, "argument_invalide")
                .path("message")
                .asText())
        .contains("from 6 to 128");
    shell.run("vault rules --reset", SITE).succeeded();
    assertThat(shell.run("vault list").succeeded().findValuesAsText("nom"))
        .containsExactlyInAnyOrder("taken", "refused");
    shell.assertNowhere("canary");
  }

  @Test
  void theOwnerUndoesAReplacementAndARemovalAndPurges() throws IOException {
    Shell shell = withLogin("canary-first");
    shell.pipe("canary-second", "vault put --replace", SITE, "password").succeeded();
    assertThat(shell.run("vault remove", SITE, "password").err()).contains("vault restore");
    assertThat(shell.run("vault list --removed").succeeded().findValuesAsText("nom"))
        .containsExactly("password");
    assertThat(shell.run("vault history", SITE, "password").succeeded().findValuesAsText("back"))
        .containsExactly("1", "2");

    shell.run("vault restore --back 2", SITE, "password").succeeded();
    assertThat(shell.run("vault purge", SITE, "password").succeeded().path("history")).isEmpty();
    shell.run("vault restore", SITE, "password").failed(1, "secrets_erreur");

    assertThat(stored("a long passphrase", "password")).isEqualTo("canary-first");
    shell.assertNowhere("canary");
  }

  @Test
  void theOwnerAllowsSeesAndTakesBackADestination() throws IOException {
    Shell shell = withLogin("canary");
    String allow = "vault allow " + SITE + " password";
    shell
        .run(allow, "--send-to", "https://ID.example/login", "--send-to", "https://b.example")
        .succeeded();
    shell
        .run(allow, "--send-to", "https://c.example", "--revoke", "https://typo.example")
        .failed(1, "secrets_erreur");

    assertThat(
            shell.run(allow, "--revoke", "https://b.example").succeeded().findPath("destinations"))
        .hasToString("[\"https://id.example\"]");
  }

  @Test
  void aLinkKeepsItsArgumentsAsTheyWereTyped() throws IOException {
    Shell shell = withLogin("canary");
    String link = "vault link " + SITE;
    shell.run(link + " password -- echo x").failed(1, "secrets_erreur");

    assertThat(
            shell
                .run(link + " token -- printf %s%s", "--compte", " $HOME; *")
                .succeeded()
                .findPath("link"))
        .hasSize(4);
    assertThat(stored("a long passphrase", "token")).isEqualTo("--compte $HOME; *");
  }

  @Test
  void aCsvFileIsShownFirstAndImportedBySite() throws IOException {
    Shell shell = withLogin("canary");
    shell.write(
        "a.csv",
        """
        url,username,password
        https://a.example,u,canary-a
        https://b.example,u,canary-b
        ,u,canary-c
        """);

    Shell.Ended shown = shell.run("vault import a.csv");
    assertThat(shown.succeeded().path("would_add")).hasSize(4);
    assertThat(shown.err())
        .contains("Would add https://b.example", "Row 4", "Nothing was stored", "--site");
    Shell.Ended taken = shell.run("vault import a.csv --site b.example");
    assertThat(taken.succeeded().findValuesAsText("origine"))
        .containsExactly("https://b.example", "https://b.example");
    assertThat(taken.err()).contains("Delete it");
    Files.delete(home.resolve("a.csv"));
    shell.assertNowhere("canary");
  }

  @Test
  void aScenarioLogsInFromAKeePassFileThatNoCommandChanges() throws IOException {
    var shell = new Shell(home);
    try (var site = new LoginSite()) {
      new KeePassXc(home)
          .create(
              "a.kdbx",
              KeePassXc.entry("URL", site.origin(), "Password", "canary-7f3a"),
              "-p",
              "--set-key-file",
              "a.keyx");
      shell.write("key", KeePassXc.PASSPHRASE);
      shell.write(
          "s.json",
          "{'url':'"
              + site.origin()
              + "','actions':[{'type':'remplir','selecteur':'[name=p]','valeur':'depuis_secrets','secret_cle':'password'},{'type':'cliquer','selecteur':'button'}]}");
      String options = " --vault a.kdbx --key-file key --keepass-key a.keyx";

      shell.run("rpa --scenario s.json" + options).succeeded();
      assertThat(site.received()).endsWith("p=canary-7f3a");
      shell
          .run("vault remove" + options, site.origin(), "password")
          .failed(2, ErrorCodes.INCOMPATIBLE_OPTIONS);
      assertThat(shell.run("vault list" + options).succeeded().findValuesAsText("nom"))
          .containsExactly("password");
    }
    shell.assertNowhere("canary");
  }

  @Test
  void aMailboxIsStoredWithItsPasswordFromStandardInput() throws IOException {
    Shell shell = withLogin("canary");
    String line =
        "vault mailbox "
            + SITE
            + " email_code --from no-reply@wiki.example --imap imaps://bob@mail.example";

    assertThat(shell.pipe("canary-mail\n", line).succeeded().findValuesAsText("genre"))
        .containsExactly("mailbox");
    assertThat(stored("a long passphrase", "email_code"))
        .contains("imaps://bob@mail.example", "canary-mail");
    shell.assertNowhere("canary");
  }

  private Shell withLogin(String password) throws IOException {
    var shell = new Shell(home);
    Path key = new Home(home).withLogin(SITE, "alice", password).keyFile();
    shell.environment.put("DIWALL_KEY_FILE", key.toString());
    return shell;
  }

  @Test
  void aPromptDoesNotEchoEvenWhenTheOutputIsPiped() throws IOException {
    var shell = new Shell(home);
    QuickVaults.create(home.resolve(".local/share/diwall/coffre.diwall"), "canary-phrase").close();
    String put =
        Shell.command("vault put", SITE, "token").stream()
            .map(word -> "'" + word + "'")
            .collect(Collectors.joining(" "));
    // script, from util-linux, gives the command a terminal.
    Process terminal =
        shell.prepare(List.of("script", "-qec", put + " | cat", "/dev/null")).start();
    var screen = new StringBuilder();
    for (List<String> turn :
        List.of(
            List.of("coffre.diwall: ", "canary-phrase"),
            List.of(SITE + ": ", "canary-value"),
            List.of("Again: ", "canary-value"))) {
      while (!screen.toString().endsWith(turn.get(0))) {
        int next = terminal.getInputStream().read();
        assertThat(next).as(screen.toString()).isNotNegative();
        screen.append((char) next);
      }
      terminal.getOutputStream().write((turn.get(1) + "\n").getBytes(UTF_8));
      terminal.getOutputStream().flush();
    }

    assertThat(screen + Jvm.output(terminal)).contains("\"succes\":true").doesNotContain("canary");
    assertThat(stored("canary-phrase", "token")).isEqualTo("canary-value");
  }
}
