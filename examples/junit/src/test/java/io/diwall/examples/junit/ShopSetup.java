package io.diwall.examples.junit;

import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.junit.DiwallTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.UUID;

/** Starts the shop once for all tests, and gives the runner its password. */
final class ShopSetup implements DiwallTest.Setup, AutoCloseable {
  private static final String PASSWORD = UUID.randomUUID().toString();
  private static final Shop SHOP = startShop();

  static String url() {
    return SHOP.url();
  }

  @Override
  public void configure(RunnerBuilder runner) {
    WritableVault vault = Diwall.inMemoryVault();
    vault.put(url(), "password", Secret.copyOf(PASSWORD.toCharArray()));
    runner.vault(vault);
  }

  /** Every injected session starts logged in. */
  @Override
  public Scenario start() {
    return Diwall.readScenario(Path.of("src/test/scenarios/_login.yaml")).startingAt(url());
  }

  @Override
  public void close() {
    SHOP.close();
  }

  private static Shop startShop() {
    try {
      return new Shop(PASSWORD);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
