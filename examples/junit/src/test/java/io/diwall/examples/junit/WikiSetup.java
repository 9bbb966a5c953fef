package io.diwall.examples.junit;

import static io.diwall.Target.label;
import static io.diwall.Target.text;

import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.junit.DiwallTest;
import io.diwall.core.testing.DokuWiki;
import java.util.UUID;

/** Starts a DokuWiki on a free port, and logs in to it once for all tests. */
final class WikiSetup implements DiwallTest.Setup, AutoCloseable {
  private final String password = UUID.randomUUID().toString();
  private final DokuWiki wiki = DokuWiki.start(password);

  @Override
  public void configure(RunnerBuilder runner) {
    WritableVault vault = Diwall.inMemoryVault();
    vault.put(wiki.origin(), "password", Secret.copyOf(password.toCharArray()));
    runner.vault(vault).baseUrl(wiki::origin);
  }

  @Override
  public Scenario start() {
    return Scenario.at("/doku.php?do=login")
        .fill(label("Username"), "admin")
        .fillSecret(label("Password"), "password")
        .press("Enter")
        .expectVisible(text("Logged in as"));
  }

  @Override
  public boolean reusesLogin() {
    return true;
  }

  @Override
  public void close() {
    wiki.close();
  }
}
