package io.diwall.core.vault;

import static io.diwall.ErrorCodes.SECRETS_CLOSED;
import static io.diwall.ErrorCodes.SECRETS_ERROR;
import static io.diwall.core.testing.Refusals.refused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.io.Sha256;
import io.diwall.core.testing.Jvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultFileTest {
  private static final String SITE = "https://wiki.example";
  private static final VaultEntry PASSWORD = VaultEntry.of(SITE, "password");
  private static final String PHRASE = "clé de test";

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("new/vault.diwall");
  }

  /** The lowest costs, so that a test can derive thousands of keys. */
  private VaultFile cheapVault() {
    return QuickVaults.create(file, PHRASE);
  }

  private static VaultFile open(Path file) {
    return Diwall.openVault(file, PHRASE.toCharArray());
  }

  static Secret secret(String value) {
    return Secret.copyOf(value.toCharArray());
  }

  static String value(Vault vault, VaultEntry entry) {
    return new String(vault.read(entry).orElseThrow().insecureReveal());
  }

  @Test
  void valuesOutliveTheProcessAndNeverReachTheDiskInClear() throws IOException {
    try (VaultFile vault = Diwall.createVault(file, PHRASE.toCharArray())) {
      vault.put(PASSWORD, secret("canary-7f3a"));
    }

    assertThat(value(open(file), PASSWORD)).isEqualTo("canary-7f3a");
    assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("canary", "wiki.example");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file.getParent())))
        .isEqualTo("rwx------");
  }

  @Test
  void entriesBelongToExactOriginsAndAccounts() {
    for (WritableVault vault : List.of(cheapVault(), Diwall.inMemoryVault())) {
      vault.put(PASSWORD, secret("first"));
      vault.put(PASSWORD.forAccount("ops"), secret("second"));

      assertThat(vault.entries("https://WIKI.example:443"))
          .containsExactly(PASSWORD, PASSWORD.forAccount("ops"));
      assertThat(
              Stream.of(
                      "http://wiki.example",
                      "https://wiki.example:8443",
                      "https://a.wiki.example",
                      "null")
                  .flatMap(other -> vault.entries(other).stream()))
          .isEmpty();
      assertThat(vault.putIfAbsent(PASSWORD, secret("third"))).isFalse();
      assertThat(value(vault, PASSWORD)).isEqualTo("first");
      assertThat(vault.remove(PASSWORD)).isTrue();
      assertThat(vault.remove(PASSWORD)).isFalse();
      vault.put(PASSWORD.forAccount("ops").ofKind(VaultEntry.Kind.IDENTIFIER), secret("fourth"));
      assertThat(vault.entries())
          .extracting(VaultEntry::kind)
          .containsExactly(VaultEntry.Kind.IDENTIFIER);
      refused(SECRETS_ERROR, () -> vault.put(SITE, "totp_cle", secret("canary!1")))
          .contains("base32")
          .doesNotContainIgnoringCase("canary");
    }
  }

  @Test
  void eachWayOfFailingToOpenHasItsOwnMessage() throws IOException {
    refused(SECRETS_CLOSED, () -> open(file)).contains("does not exist");
    VaultFile vault = cheapVault();
    byte[] whole = Files.readAllBytes(file);
    refused(SECRETS_ERROR, this::cheapVault).contains("already exists");
    assertThat(file).hasBinaryContent(whole);
    refused(SECRETS_CLOSED, () -> Diwall.openVault(file, "other".toCharArray()))
        .contains("passphrase is wrong");
    for (int length = 0; length < whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      refused(SECRETS_CLOSED, () -> open(file)).contains("truncated");
    }
    Files.writeString(file, "{\"password\": \"x\"}");
    refused(SECRETS_CLOSED, () -> open(file)).contains("not a Diwall vault");
    vault.close();
    refused(SECRETS_CLOSED, vault::entries).contains("closed");
  }

  @Test
  void aKeyFileLosesWhatEditorsAddButNotItsSpaces() throws IOException {
    Path key = Files.createFile(file.getParent().resolveSibling("key"));
    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
    refused(SECRETS_CLOSED, () -> Diwall.readKeyFile(key)).contains("is empty");

    Files.writeString(key, "\uFEFFclé secrète \r\n  \r\n", StandardCharsets.UTF_16LE);
    assertThat(new String(Diwall.readKeyFile(key))).isEqualTo("clé secrète ");
    cheapVault().close();
    refused(SECRETS_CLOSED, () -> Diwall.openVault(file, Diwall.readKeyFile(key)))
        .contains("a space at its start or end");

    Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-r-----"));
    refused(SECRETS_CLOSED, () -> Diwall.readKeyFile(key)).contains("chmod 600");
  }

  @Test
  void anyFlippedByteIsDetectedEvenUnderAFreshChecksum() throws IOException {
    cheapVault().put(PASSWORD, secret("canary"));
    byte[] whole = Files.readAllBytes(file);
    int end = whole.length - Sha256.BYTES;
    var random = new Random(7);
    for (int i = 0; i < whole.length; i++) {
      byte[] altered = whole.clone();
      altered[i] = (byte) (altered[i] ^ (1 + random.nextInt(255)));
      Files.write(file, altered);
      refused(SECRETS_CLOSED, () -> open(file));
      if (i < end) {
        System.arraycopy(Sha256.of(altered, end), 0, altered, end, Sha256.BYTES);
        Files.write(file, altered);
        refused(SECRETS_CLOSED, () -> open(file));
      }
    }
  }

  @Test
  void hugeCostsAreRefusedBeforeAKeyIsDerived() throws IOException {
    cheapVault();
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).putInt(9, Integer.MAX_VALUE);
    int end = bytes.capacity() - Sha256.BYTES;
    Files.write(file, bytes.put(end, Sha256.of(bytes.array(), end)).array());

    refused(SECRETS_CLOSED, () -> open(file)).contains("out of bounds");
  }

  @Test
  void aNewPassphraseLocksOutTheOldOneAndItsWriters() {
    VaultFile vault = cheapVault();
    VaultFile other = open(file);
    vault.put(PASSWORD, secret("canary"));
    vault.changePassphrase("next".toCharArray());

    refused(SECRETS_CLOSED, () -> open(file));
    refused(SECRETS_CLOSED, () -> other.put(SITE, "late", secret("x"))).contains("open it again");
    assertThat(value(vault, PASSWORD)).isEqualTo("canary");
    assertThat(value(Diwall.openVault(file, "next".toCharArray()), PASSWORD)).isEqualTo("canary");
  }

  @Test
  @Tag("integration")
  void writersInSeveralThreadsAndProcessesLoseNoEntry() throws IOException {
    cheapVault();
    List<Process> processes =
        List.of(Jvm.start(Writer.class, file, "a", 40), Jvm.start(Writer.class, file, "b", 40));
    for (Process process : processes) {
      assertThat(process.getInputStream().read()).isPositive();
    }
    Stream.of("c", "d", "e")
        .map(
            name ->
                CompletableFuture.runAsync(
                    () -> Writer.write(file, name, 40, i -> {}), task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    for (Process process : processes) {
      Jvm.output(process);
    }

    assertThat(open(file).entries()).hasSize(200);
  }

  @Test
  @Tag("integration")
  void aKillDuringSavesLeavesAWholeVaultWithEveryConfirmedEntry() throws IOException {
    cheapVault();
    for (int round = 1; round <= 3; round++) {
      Process writer = Jvm.start(Writer.class, file, "round" + round + "-", 100_000);
      BufferedReader confirmed = writer.inputReader();
      for (int i = 0; i < 7 * round; i++) {
        assertThat(confirmed.readLine()).isEqualTo("" + i);
      }
      writer.destroyForcibly().onExit().join();

      assertThat(value(open(file), VaultEntry.of(SITE, "round" + round + "-" + (7 * round - 1))))
          .isEqualTo("value");
    }
  }

  @Test
  void theFrozenVersion1SampleOpens() throws Exception {
    Path sample = Path.of(getClass().getResource("v1.diwall").toURI());
    // The accent is typed as two code points here, and as one when the file was made.
    try (VaultFile vault =
        Diwall.openVault(sample, Normalizer.normalize(PHRASE, Normalizer.Form.NFD).toCharArray())) {
      assertThat(value(vault, PASSWORD)).isEqualTo("frozen-pässword");
      assertThat(value(vault, VaultEntry.of(SITE + ":8443", "login").forAccount("ops")))
          .isEqualTo("bob");
      assertThat(vault.entries())
          .extracting(VaultEntry::kind)
          .containsExactly(
              VaultEntry.Kind.SECRET, VaultEntry.Kind.IDENTIFIER, VaultEntry.Kind.TOTP_SEED);
    }
  }

  @Test
  void theDocumentedLayoutIsEnoughToDecryptTheFile() throws Exception {
    cheapVault().put(PASSWORD, secret("canary"));
    byte[] bytes = Files.readAllBytes(file);
    var fields = ByteBuffer.wrap(bytes);
    var argon2 = new Argon2BytesGenerator();
    argon2.init(
        new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
            .withMemoryAsKB(fields.getInt(9))
            .withIterations(fields.getInt(13))
            .withParallelism(fields.getInt(17))
            .withSalt(Arrays.copyOfRange(bytes, 21, 37))
            .build());
    byte[] key = new byte[32];
    argon2.generateBytes(PHRASE.getBytes(UTF_8), key);
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        Cipher.DECRYPT_MODE,
        new SecretKeySpec(key, "AES"),
        new GCMParameterSpec(128, bytes, 37, 12));
    cipher.updateAAD(bytes, 0, 37);

    assertThat(new String(cipher.doFinal(bytes, 49, bytes.length - 49 - 32), UTF_8))
        .hasSize(512)
        .contains(
            "{\"origin\":\"https://wiki.example\",\"name\":\"password\",\"kind\":\"secret\",\"value\":\"canary\"}");
  }

  @Test
  void importBindsFilesToHttpsUnlessOtherOriginsAreNamed() throws IOException {
    Path secrets = Files.createDirectories(folder.resolve("secrets/team")).getParent();
    Files.writeString(secrets.resolve("wiki.example.json"), "{\"password\":\"one\"}");
    Files.writeString(secrets.resolve("team/git.example_8443.json"), "{\"token\":\"two\"}");
    Files.writeString(secrets.resolve("127.0.0.1.json"), "{\"pin\":1234}");
    VaultFile vault = cheapVault();

    assertThat(vault.importFolder(secrets, "http://127.0.0.1:8080"))
        .containsExactlyInAnyOrder(
            PASSWORD,
            VaultEntry.of("https://git.example:8443", "token"),
            VaultEntry.of("http://127.0.0.1:8080", "pin"));
    assertThat(value(vault, PASSWORD)).isEqualTo("one");

    Files.writeString(
        secrets.resolve("wiki.example.json"), "{\"extra\":\"new\",\"password\":\"canary\"}");
    refused(SECRETS_ERROR, () -> vault.importFolder(secrets))
        .contains("Nothing was imported", "password for " + SITE)
        .doesNotContain("canary");
    refused(SECRETS_ERROR, () -> vault.importFolder(secrets, "https://other.example"))
        .contains("other.example.json");
    assertThat(vault.entries()).hasSize(3);
  }

  static final class Writer {
    private Writer() {}

    public static void main(String[] args) {
      write(Path.of(args[0]), args[1], Integer.parseInt(args[2]), System.out::println);
    }

    static void write(Path file, String prefix, int count, IntConsumer saved) {
      try (VaultFile vault = open(file)) {
        for (int i = 0; i < count; i++) {
          vault.put(SITE, prefix + i, secret("value"));
          saved.accept(i);
        }
      }
    }
  }
}
