package io.diwall.core;

import io.diwall.DiwallException;
import io.diwall.Vault;
import io.diwall.core.config.Environment;
import io.diwall.core.console.LinkFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Where Diwall keeps things for this user, after environment variables and the configuration. */
public final class Installation {
  private final Environment environment = Environment.current();

  Installation() {}

  /** Returns Diwall's version. */
  public String version() {
    return Environment.version();
  }

  /** Returns the configuration file, which need not exist. */
  public Path configFile() {
    return environment.configFile();
  }

  /** Returns Diwall's folder under the XDG configuration folder, which need not exist. */
  public Path configDirectory() {
    return environment.configDirectory();
  }

  /** Returns Diwall's folder under the XDG data folder, which need not exist. */
  public Path dataDirectory() {
    return environment.dataDirectory();
  }

  /** Returns the default folder for runs. */
  public Path runsDirectory() {
    return environment.runsDirectory();
  }

  /** Returns an unused link to each console that this user is running. Each is a credential. */
  public List<URI> consoleLinks() {
    return LinkFile.running(environment.consolesDirectory());
  }

  /**
   * Returns the default journal file.
   *
   * @throws DiwallException if the configuration cannot be read
   */
  public Path journal() {
    return environment.journal(null);
  }

  /**
   * Returns the configured secrets folder.
   *
   * @throws DiwallException if the configuration cannot be read
   */
  public Optional<Path> secretsDirectory() {
    return environment.secrets().map(Environment.SecretsSetting::directory);
  }

  /** Returns the setting that names the secrets folder: {@code env:NAME} or {@code conf:PATH}. */
  public Optional<String> secretsSource() {
    return environment.secrets().map(Environment.SecretsSetting::source);
  }

  /** Returns the user's vault file, which need not exist: {@code DIWALL_VAULT} or the default. */
  public Path vaultFile() {
    return environment.namedVault().orElseGet(() -> dataDirectory().resolve("coffre.diwall"));
  }

  /** Returns the file with that vault's passphrase, if {@code DIWALL_KEY_FILE} names one. */
  public Optional<Path> keyFile() {
    return environment.keyFile();
  }

  /**
   * Finds the user's secrets: the vault that {@code DIWALL_VAULT} names, else the configured
   * secrets folder, else the default vault file if it exists.
   *
   * @param unlock opens the {@link #vaultFile()}, should that be the one
   * @throws DiwallException if the configuration cannot be read
   */
  public Optional<Vault> findVault(Function<Path, Vault> unlock) {
    if (secretsDirectoryInUse().isPresent()) {
      return secretsDirectoryInUse().map(Diwall::secretsDirectory);
    }
    return Optional.of(vaultFile())
        .filter(file -> environment.namedVault().isPresent() || !Files.notExists(file))
        .map(unlock);
  }

  Optional<Path> secretsDirectoryInUse() {
    return environment.namedVault().isPresent() ? Optional.empty() : secretsDirectory();
  }

  /**
   * Checks the configuration, folders and secrets, and starts the browser on a loopback page. It
   * takes seconds, unlocks no vault and leaves no run behind.
   */
  public List<Finding> diagnose() {
    return new Doctor(this).examine();
  }

  /** What one check of {@link #diagnose()} found. */
  public interface Finding {
    /** Returns what was checked, as {@code diwall doctor} names it: {@code navigateur}, say. */
    String name();

    /** Returns what was found. */
    String detail();

    /** Returns whether there is nothing to say against it. If there is, see {@link #errorCode}. */
    boolean ok();

    /** Returns the code with which runs would fail. A mere warning has none. */
    Optional<String> errorCode();

    /** Returns the command or setting that fixes it. */
    Optional<String> remedy();
  }
}
