package io.diwall.core;

import io.diwall.DiwallException;
import io.diwall.core.config.Environment;
import java.nio.file.Path;
import java.util.Optional;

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

  /** Returns Diwall's folder under the XDG data folder, which need not exist. */
  public Path dataDirectory() {
    return environment.dataDirectory();
  }

  /** Returns the default folder for runs. */
  public Path runsDirectory() {
    return environment.runsDirectory();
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
}
