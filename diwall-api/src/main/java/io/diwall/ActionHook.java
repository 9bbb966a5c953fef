package io.diwall;

import java.util.Optional;

/**
 * Sees each action before it runs, the first navigation included, and may refuse it.
 *
 * <p>It runs on the caller's thread, before the step's deadline starts, so it may take its time to
 * ask a person. An exception counts as a refusal.
 */
@FunctionalInterface
public interface ActionHook {
  /** Returns a reason to refuse the action, which the agent will read, or empty to let it run. */
  Optional<String> refusal(Request request);

  /** An action that is about to run. */
  interface Request {
    /** Returns the action, with parameters filled in. */
    Action action();

    /** Returns the cleaned address of the current page; empty before the first one. */
    String pageUrl();

    /**
     * Returns the action in cleaned words, naming a mark's element: {@code click button "Delete"}.
     */
    String description();
  }
}
