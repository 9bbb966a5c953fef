package io.diwall.core;

import io.diwall.DiwallException;
import io.diwall.OwnerConsole;
import io.diwall.core.config.Environment;
import io.diwall.core.console.ConsoleServer;
import io.diwall.internal.Checks;
import java.time.Duration;

/** Configures an {@link OwnerConsole}. Give it to runners with {@link RunnerBuilder#console}. */
public final class ConsoleBuilder {
  private int port;
  private Duration patience = Duration.ofMinutes(10);

  ConsoleBuilder() {}

  /** Sets the loopback port, as a tunnel needs. The default, 0, takes a free one. */
  public ConsoleBuilder port(int port) {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("A port lies between 0 and 65535, not " + port + ".");
    }
    this.port = port;
    return this;
  }

  /**
   * Sets how long a session waits for its owner to come, or for their next input once they have
   * taken over. The default is 10 minutes.
   */
  public ConsoleBuilder patience(Duration patience) {
    this.patience = Checks.positive(patience, "patience");
    return this;
  }

  /**
   * Starts serving.
   *
   * @throws DiwallException if the port is taken, or the link's file cannot be written
   */
  public OwnerConsole start() {
    return ConsoleServer.start(port, patience, Environment.current().consolesDirectory());
  }
}
