package io.diwall.core;

/** The entry point: runners, vaults and scenario files. */
public final class Diwall {
  private Diwall() {}

  /** Starts configuring a runner, with every guard on. */
  public static RunnerBuilder runner() {
    return new RunnerBuilder();
  }
}
