package io.diwall.core.run;

import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.config.Settings;

/** The runner: it lends each run or session a browser from its pool. */
public final class PooledRunner implements Runner {
  public PooledRunner(Settings settings) {}

  @Override
  public RunResult run(Scenario scenario, RunOptions options) {
    throw new UnsupportedOperationException("The browser engine is not built yet.");
  }

  @Override
  public Session open(Scenario start, RunOptions options) {
    throw new UnsupportedOperationException("The browser engine is not built yet.");
  }

  @Override
  public void close() {}
}
