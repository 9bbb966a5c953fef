package io.diwall.core;

import static java.util.Objects.requireNonNull;

import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.Journal;
import io.diwall.KeePassFile;
import io.diwall.KeptLogins;
import io.diwall.Notifier;
import io.diwall.RequestPolicy;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Toolbox;
import io.diwall.Vault;
import io.diwall.VaultFile;
import io.diwall.VisionModel;
import io.diwall.WritableVault;
import io.diwall.core.config.Environment;
import io.diwall.core.journal.JournalFile;
import io.diwall.core.ntfy.NtfyNotifier;
import io.diwall.core.state.KeptLoginFiles;
import io.diwall.core.vault.EncryptedVault;
import io.diwall.core.vault.KeyFile;
import io.diwall.core.vault.LockedVault;
import io.diwall.core.vault.Mailbox;
import io.diwall.core.vault.MemoryVault;
import io.diwall.core.vault.SecretsFile;
import io.diwall.core.vault.SecretsFolder;
import io.diwall.core.vault.keepass.KeePassVault;
import io.diwall.core.wire.ModelJson;
import io.diwall.core.wire.RulesFile;
import io.diwall.core.wire.ScenarioFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The entry point: runners, vaults and scenario files. */
public final class Diwall {
  private Diwall() {}

  /** Starts configuring a runner, with every guard on. */
  public static RunnerBuilder runner() {
    return new RunnerBuilder();
  }

  /** Starts configuring the tools through which a model drives one of a runner's sessions. */
  public static ToolboxBuilder toolbox(Runner runner) {
    return new ToolboxBuilder(runner);
  }

  /** Returns a server that offers a toolbox to MCP clients. */
  public static McpServer mcp(Toolbox toolbox) {
    return new McpServer(toolbox);
  }

  /** Starts configuring the page in which an owner watches, answers and takes over. */
  public static ConsoleBuilder console() {
    return new ConsoleBuilder();
  }

  /**
   * Returns the approver of the command line. It asks on standard error and reads the answer from
   * standard input, in a terminal or in an IDE's console. What was typed before the question is no
   * answer to it. Whoever writes to standard input answers, so do not use it where a program does.
   */
  public static Approver terminalApprover() {
    return TerminalApprover.INSTANCE;
  }

  /** Returns an empty vault that is never written to disk. */
  public static WritableVault inMemoryVault() {
    return new MemoryVault();
  }

  /**
   * Creates an empty encrypted vault. The caller should then wipe the passphrase.
   *
   * @throws DiwallException if the file exists or cannot be written
   */
  public static VaultFile createVault(Path file, char[] passphrase) {
    return EncryptedVault.create(file, passphrase);
  }

  /**
   * Opens an encrypted vault. The caller should then wipe the passphrase.
   *
   * @throws DiwallException if the passphrase is wrong, or the file is missing or damaged
   */
  public static VaultFile openVault(Path file, char[] passphrase) {
    return EncryptedVault.open(file, passphrase);
  }

  /**
   * Opens an encrypted vault with the passphrase in a {@linkplain #readKeyFile key file}.
   *
   * @throws DiwallException if either file is missing or unusable, or the passphrase is wrong
   */
  public static VaultFile unlockVault(Path file, Path keyFile) {
    char[] passphrase = readKeyFile(keyFile);
    try {
      return openVault(file, passphrase);
    } finally {
      Arrays.fill(passphrase, '\0');
    }
  }

  /**
   * Reads a KeePass database, KDBX 3.1 or 4. It needs {@code
   * org.linguafranca.pwdb:KeePassJava2-kdbx} on the class path. The caller should then wipe the
   * passphrase.
   *
   * @throws DiwallException if the passphrase is wrong, or the file is missing or damaged
   */
  public static KeePassFile openKeePass(Path file, char[] passphrase) {
    return KeePassVault.open(file, passphrase, null);
  }

  /**
   * Like {@link #openKeePass(Path, char[])}, with KeePass's own key file.
   *
   * @param passphrase empty if the key file alone opens the database
   */
  public static KeePassFile openKeePass(Path file, char[] passphrase, Path keyFile) {
    return KeePassVault.open(file, passphrase, requireNonNull(keyFile, "keyFile"));
  }

  /**
   * Returns a read-only vault that calls {@code unlock} when a secret or a saved login first needs
   * it, so that other runs ask for no passphrase. A failed call is made again at the next need.
   */
  public static Vault lazyVault(Supplier<Vault> unlock) {
    return new LockedVault(requireNonNull(unlock, "unlock"));
  }

  /**
   * Writes a random passphrase into a new, owner-only key file.
   *
   * @throws DiwallException if the file exists or cannot be written
   */
  public static void createKeyFile(Path file) {
    KeyFile.create(file);
  }

  /**
   * Reads a passphrase from an owner-only text file, without its final line break. The caller
   * should wipe it after use.
   *
   * @throws DiwallException if the file is missing, empty or open to other users
   */
  public static char[] readKeyFile(Path file) {
    return KeyFile.read(file);
  }

  /**
   * Returns the value to store in an entry of the kind {@code MAILBOX}, for {@link
   * io.diwall.Action#fillEmailCode}.
   *
   * @param imap {@code imaps://USER@HOST}, with {@code :PORT} and {@code /FOLDER} if need be
   * @param sender the one address whose messages count
   * @throws DiwallException if either address is unusable
   */
  public static Secret mailbox(String imap, String sender, Secret password) {
    return new Mailbox(imap, sender, password).toSecret();
  }

  /** Reads secrets from a folder of {@code HOST.json} or {@code HOST_PORT.json} files. */
  public static Vault secretsDirectory(Path directory) {
    return new SecretsFolder(directory, Environment.current());
  }

  /**
   * Reads secrets from one owner-only JSON file, for the hosts in its {@code origines_autorisees}.
   */
  public static Vault secretsFile(Path file) {
    return new SecretsFile(file);
  }

  /**
   * Reads a scenario file: YAML if it is named {@code .yaml} or {@code .yml}, else JSON.
   *
   * @param libraries where sub-scenarios may lie, besides the file's own folder
   * @throws DiwallException with the file, line and step of the first fault
   */
  public static Scenario readScenario(Path file, Path... libraries) {
    return ScenarioFiles.read(file, List.of(libraries));
  }

  /**
   * Reads JSON text: a scenario, a list of actions or one action. Without a {@code url}, give the
   * result one with {@link Scenario#startingAt}, or resume a saved login.
   *
   * @param libraries where sub-scenarios may lie
   * @throws DiwallException with the line and step of the first fault
   */
  public static Scenario parseScenario(String json, Path... libraries) {
    return ScenarioFiles.parse(json, List.of(libraries));
  }

  /**
   * Reads request rules: YAML if the file is named {@code .yaml} or {@code .yml}, else JSON. The
   * policy's {@code toString} lists them.
   *
   * @throws DiwallException with the file, line and cause of the first fault
   */
  public static RequestPolicy readRules(Path file) {
    return RulesFile.read(file);
  }

  /** Writes or replaces an owner-only scenario file, in the syntax that its name calls for. */
  public static void writeScenario(Scenario scenario, Path file) {
    ScenarioFiles.write(scenario, file);
  }

  /** Reads a journal. {@link Installation#journal()} is the default one. */
  public static Journal journal(Path file) {
    return new JournalFile(file);
  }

  /** Returns the logins that are kept under a vault's key, in this user's state folder. */
  public static KeptLogins keptLogins(Vault vault) {
    return new KeptLoginFiles(vault, Environment.current().stateDirectory());
  }

  /** Returns the version, and the folders and files that Diwall uses by default. */
  public static Installation installation() {
    return new Installation();
  }

  /**
   * Returns a notifier that posts to an ntfy topic, trying three times within 30 seconds.
   *
   * @param topicUrl such as {@code https://ntfy.example/my-topic}; no message names the topic
   * @throws DiwallException if the URL does not name a topic
   */
  public static Notifier ntfy(String topicUrl) {
    return new NtfyNotifier(topicUrl, null);
  }

  /** Like {@link #ntfy(String)}, with an access token, which needs https off loopback. */
  public static Notifier ntfy(String topicUrl, Secret accessToken) {
    return new NtfyNotifier(topicUrl, requireNonNull(accessToken, "accessToken"));
  }

  /** Describes a model and what it was used for, as results do in {@code modeles_utilises}. */
  public static String modelJson(VisionModel.Identity model, String role) {
    return ModelJson.of(model, role).toString();
  }
}
