package io.diwall.watch;

import static java.util.Objects.requireNonNull;

import io.diwall.Runner;

/** Creates watchers. */
public final class Watchers {
  private Watchers() {}

  /** Starts configuring a watcher that opens pages with this runner, and never closes it. */
  public static WatcherBuilder builder(Runner runner) {
    return new WatcherBuilder(requireNonNull(runner, "runner"));
  }
}
