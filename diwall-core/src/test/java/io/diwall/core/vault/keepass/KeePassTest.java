package io.diwall.core.vault.keepass;

import static io.diwall.ErrorCodes.SECRETS_CLOSED;
import static io.diwall.ErrorCodes.SECRETS_ERROR;
import static io.diwall.Target.css;
import static io.diwall.core.testing.KeePassXc.entry;
import static io.diwall.core.testing.Refusals.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.KeePassFile;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.VaultEntry;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.KeePassXc;
import io.diwall.core.vault.LoginKey;
import io.diwall.core.vault.Totp;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.linguafranca.pwdb.kdbx.KdbxCreds;
import org.linguafranca.pwdb.kdbx.KdbxSerializer;
import org.linguafranca.pwdb.security.Encryption;

/** Every file that is read here was written by {@code keepassxc-cli}. */
class KeePassTest extends BrowserTest {
  private static final String WIKI = "https://wiki.example";
  private static final char[] PASSPHRASE = KeePassXc.PASSPHRASE.toCharArray();
  private static final String LOGIN =
      entry(
          "Title",
          "Wiki",
          "URL",
          WIKI + "/login",
          "UserName",
          "alice",
          "Password",
          " canary<&é😀 ");

  /** KeePassXC writes the oldest version that can hold the contents. */
  private static final String NEEDS_VERSION_4 =
      "<CustomData><Item><Key>k</Key><Value>v</Value></Item></CustomData>";

  @TempDir Path folder;
  private KeePassXc keepass;

  @BeforeEach
  void workInTheFolder() {
    keepass = new KeePassXc(folder);
  }

  private static String value(KeePassFile vault, VaultEntry entry) {
    return new String(vault.read(entry).orElseThrow().insecureReveal());
  }

  private static List<String> everything(KeePassFile vault) {
    return vault.entries().stream().map(entry -> entry + "=" + value(vault, entry)).toList();
  }

  private static void assertHoldsTheLogin(KeePassFile vault) {
    assertThat(everything(vault))
        .containsExactly(
            "username for " + WIKI + "=alice", "password for " + WIKI + "= canary<&é😀 ");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void bothVersionsGiveTheirCurrentLoginsByOrigin(int version) throws IOException {
    Path file =
        keepass.create(
            "a.kdbx",
            entry("Title", "No URL", "UserName", "u", "Password", "nowhere")
                + entry("Title", "Shell", "URL", "ssh://wiki.example", "Password", "nowhere")
                + entry("Title", "Moved", "URL", "https://before.example", "Password", "moved")
                + ("<Group><UUID>" + KeePassXc.RECYCLE_BIN + "</UUID><Group><Name>Old</Name>")
                + entry("Title", "Gone", "URL", WIKI, "Password", "deleted")
                + "</Group></Group><Group><Name>Work</Name>"
                + entry(
                    "Title",
                    "Git",
                    "URL",
                    "git.example",
                    "KP2A_URL",
                    "http://git.lan:3000/",
                    "KP2A_URL_1",
                    "https://after.example",
                    "UserName",
                    "bob",
                    "Password",
                    "of bob")
                + "</Group>",
            "-p");
    keepass.run("edit", "--url", "https://after.example", "a.kdbx", "Moved");
    if (version == 4) {
      // Deleting makes it version 4.1.
      keepass.run("add", "--url", WIKI, "--generate", "a.kdbx", "Deleted");
      keepass.run("rm", "a.kdbx", "Deleted");
    }
    byte[] before = Files.readAllBytes(file);

    try (KeePassFile vault = Diwall.openKeePass(file, PASSPHRASE)) {
      assertThat(everything(vault))
          .containsExactlyInAnyOrder(
              "password of Moved for https://after.example=moved",
              "username of bob for https://after.example=bob",
              "password of bob for https://after.example=of bob",
              "username for https://git.example=bob",
              "password for https://git.example=of bob",
              "username for http://git.lan:3000=bob",
              "password for http://git.lan:3000=of bob");
      assertThat(vault.entries("http://git.example")).isEmpty();
    }
    assertThat(before[10]).as("major version").isEqualTo((byte) version);
    assertThat(file).hasBinaryContent(before);
  }

  /** The command line cannot choose these, so it rewrites an empty database that has them. */
  @ParameterizedTest
  @CsvSource({"false, AES", "true, CHA_CHA_20"})
  void argon2AndChaCha20AreRead(boolean argon2id, Encryption.Cipher cipher) throws IOException {
    var header = new DerivingHeader();
    header.setVersion(4);
    header.setCipherAlgorithm(cipher);
    header.setProtectedStreamAlgorithm(Encryption.ProtectedStreamAlgorithm.CHA_CHA_20);
    header.setKeyDerivationFunction(Encryption.KeyDerivationFunction.ARGON2);
    header.getKdfParameters().putULong("M", 1 << 20);
    if (argon2id) {
      header.getKdfParameters().putUuid("$UUID", DerivingHeader.ARGON2ID);
      header.setKdfParameters(header.getKdfParameters());
    }
    Path file = folder.resolve("a.kdbx");
    try (OutputStream xml =
        KdbxSerializer.createEncryptedOutputStream(
            new KdbxCreds(KeePassXc.PASSPHRASE.getBytes(UTF_8)),
            header,
            Files.newOutputStream(file))) {
      xml.write(
          "<KeePassFile><Meta/><Root><Group><Name>Root</Name></Group></Root></KeePassFile>"
              .getBytes(UTF_8));
    }
    keepass.run("add", "--url", WIKI, "--password-prompt", "a.kdbx", "Wiki");

    assertThat(keepass.run("db-info", "a.kdbx"))
        .contains(argon2id ? "Argon2id" : "Argon2d", argon2id ? "ChaCha20" : "AES");
    assertThat(everything(Diwall.openKeePass(file, PASSPHRASE)))
        .containsExactly("password for " + WIKI + "=" + KeePassXc.PASSPHRASE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"made.key", "any.txt", "hex.key"})
  void aKeyFileWorksWithAPassphrase(String name) throws IOException {
    Files.writeString(folder.resolve("any.txt"), "<any>file will do</any>");
    Files.writeString(folder.resolve("hex.key"), "0123456789abcdef".repeat(4));
    Path file = keepass.create("a.kdbx", LOGIN, "-p", "--set-key-file", name);

    assertHoldsTheLogin(Diwall.openKeePass(file, PASSPHRASE, folder.resolve(name)));
    refused(SECRETS_CLOSED, () -> Diwall.openKeePass(file, PASSPHRASE))
        .contains("needs its key file");
  }

  @Test
  void aKeyFileWorksAloneAndEachFailureHasItsCause() throws IOException {
    Path file = keepass.create("a.kdbx", NEEDS_VERSION_4 + LOGIN, "--set-key-file", "key.keyx");
    Path key = folder.resolve("key.keyx");
    KeePassFile vault = Diwall.openKeePass(file, new char[0], key);
    assertHoldsTheLogin(vault);
    vault.close();

    refused(SECRETS_CLOSED, vault::entries).contains("closed");
    refused(SECRETS_CLOSED, () -> Diwall.openKeePass(file, PASSPHRASE, key))
        .contains("key file is wrong");
    refused(SECRETS_CLOSED, () -> Diwall.openKeePass(file, PASSPHRASE, folder.resolve("absent")))
        .contains("absent", "does not exist");
    refused(SECRETS_CLOSED, () -> Diwall.openKeePass(key, PASSPHRASE)).contains("not a KDBX");
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));
    refused(SECRETS_CLOSED, () -> Diwall.openKeePass(file, new char[0], key)).contains("damaged");
  }

  @Test
  void eachWayOfKeepingATotpSeedGivesTheCodeOfRfc6238() throws IOException {
    String seed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
    Path file =
        keepass.create(
            "a.kdbx",
            entry(
                    "URL",
                    "a.example",
                    "otp",
                    "otpauth://totp/a?secret=" + seed + "&period=60&digits=8")
                + entry("URL", "b.example", "otp", "key=" + seed + "&step=60&size=8")
                + entry("URL", "c.example", "TOTP Seed", seed, "TOTP Settings", "60;8")
                + entry(
                    "URL",
                    "d.example",
                    "TimeOtp-Secret-Base32",
                    seed,
                    "TimeOtp-Period",
                    "60",
                    "TimeOtp-Length",
                    "8"),
            "-p");
    KeePassFile vault = Diwall.openKeePass(file, PASSPHRASE);

    assertThat(vault.entries())
        .hasSize(4)
        .allMatch(entry -> entry.kind() == VaultEntry.Kind.TOTP_SEED)
        .extracting(entry -> Totp.code(value(vault, entry), Instant.ofEpochSecond(119)))
        .containsOnly("94287082");
  }

  @Test
  void aCloneGetsItsOriginalsPasswordAndNoLoginHidesAnother() throws IOException {
    String original = LOGIN.replace("<Entry>", "<Entry><UUID>AAAAAAAAAAAAAAAAAAAAqw==</UUID>");
    String reference = "{REF:P@I:" + "0".repeat(30);
    Path file =
        keepass.create(
            "a.kdbx",
            original
                + entry(
                    "Title",
                    "Twin",
                    "URL",
                    WIKI,
                    "UserName",
                    "alice",
                    "Password",
                    "twin",
                    "Diwall-Send-To",
                    "https://id.example")
                + entry("URL", "clone.example", "Password", reference + "AB}")
                + entry("URL", "broken.example", "Password", reference + "CD}"),
            "-p");
    KeePassFile vault = Diwall.openKeePass(file, PASSPHRASE);

    assertThat(everything(vault))
        .filteredOn(line -> line.startsWith("password"))
        .containsExactly(
            "password of alice (Wiki) for " + WIKI + "= canary<&é😀 ",
            "password of alice (Twin) for " + WIKI + "=twin",
            "password for https://clone.example= canary<&é😀 ");
    assertThat(vault.entries(WIKI).get(1).destinations()).isEmpty();
    assertThat(vault.entries(WIKI).get(3).destinations()).containsExactly("https://id.example");
  }

  @Test
  void savedLoginsAreSealedUnderAKeyThatOutlastsAnEdit() throws IOException {
    Path file = keepass.create("a.kdbx", LOGIN, "-p");
    byte[] sealed =
        LoginKey.of(Diwall.openKeePass(file, PASSPHRASE)).orElseThrow().seal(new byte[] {7});
    keepass.run("add", "a.kdbx", "New");
    Path other = keepass.create("b.kdbx", LOGIN, "-p");

    assertThat(LoginKey.of(Diwall.openKeePass(file, PASSPHRASE)).orElseThrow().open(sealed))
        .isPresent();
    assertThat(LoginKey.of(Diwall.openKeePass(other, PASSPHRASE)).orElseThrow().open(sealed))
        .isEmpty();
  }

  @Test
  void aStepTypesItsPasswordAndCannotStoreInIt() throws IOException {
    Path file = keepass.create("a.kdbx", entry("URL", site.origin(), "Password", TOKEN), "-p");
    String page = PASSWORD_FIELD + "<p id=shown>Yours is " + TOKEN;

    try (KeePassFile vault = Diwall.openKeePass(file, PASSPHRASE);
        Session session = runner().open(Scenario.at(site.home(page)), QUICK.vault(vault))) {
      assertThat(read(session, "#shown")).contains("Yours is").doesNotContain(TOKEN);
      perform(session, Action.fillSecret(css("#pw"), "password"));
      assertArrived(TOKEN);
      assertThat(
              failureOf(
                      session.perform(Action.fillReplacement(css("#pw"), "password")),
                      SECRETS_ERROR)
                  .message())
          .contains("read-only");
    }
  }
}
