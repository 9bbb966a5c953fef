package io.diwall;

import java.time.Duration;

/**
 * Plays scenarios and opens sessions, each in a new browser context.
 *
 * <p>Thread-safe and meant to be shared: it keeps a bounded pool of browsers warm. Runs share no
 * cookies, storage or secrets. Closing it ends its browsers but leaves its vault open.
 */
public interface Runner extends AutoCloseable {
  /**
   * Plays a scenario, stopping at the first failed step.
   *
   * <p>A missing element, a refused step or a lost browser is reported in the result, not thrown.
   *
   * @throws IllegalStateException if this runner is closed
   */
  default RunResult run(Scenario scenario) {
    return run(scenario, RunOptions.defaults());
  }

  /** Like {@link #run(Scenario)}, with options for this run. */
  RunResult run(Scenario scenario, RunOptions options);

  /**
   * Opens a page to work on step by step.
   *
   * @throws DiwallException if there is no browser or the page cannot be loaded
   */
  default Session open(String url) {
    return open(Scenario.at(url), RunOptions.defaults());
  }

  /**
   * Plays a scenario, such as a login, and hands over the browser where it ends.
   *
   * @throws DiwallException if the scenario does not complete
   */
  Session open(Scenario start, RunOptions options);

  /** Like {@link #open(Scenario, RunOptions)}, with the default options. */
  default Session open(Scenario start) {
    return open(start, RunOptions.defaults());
  }

  /**
   * Refuses new work, lets runs finish and sessions be closed, and then closes. What is left at the
   * limit is ended as by {@link #close}. Each is on record, and its listeners have heard of it, by
   * the time this returns.
   *
   * @return whether all work ended by itself
   */
  boolean drain(Duration limit);

  /** Ends open sessions and every process that this runner started. */
  @Override
  void close();

  /** Returns whether it has an {@link OwnerConsole}, so that {@link Action#askOwner} can work. */
  default boolean hasConsole() {
    return false;
  }
}
