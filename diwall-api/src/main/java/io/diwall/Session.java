package io.diwall;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A browser context that an agent drives one step at a time. Calls from several threads take turns.
 *
 * <p>A mark names one element for that element's life. Numbers are never reused, and a stale one
 * fails. A {@code confirm} or {@code prompt} dialog stops its tab until it is answered.
 */
public interface Session extends AutoCloseable {
  /** Returns what the viewport holds. */
  default Observation observe() {
    return observe(View.viewport());
  }

  /**
   * Returns the chosen part of the page.
   *
   * @throws DiwallException if the browser is lost or the view's scope matches nothing
   */
  Observation observe(View view);

  /** Takes one step. A failure is reported in the result, not thrown. */
  StepResult perform(Action action);

  /**
   * Returns this session as a model may use it. Give it to every tool of your own that lets a model
   * choose an action: the rules for a model then apply, as they do to a {@link Toolbox}. Steps
   * taken on the session itself are the owner's word.
   */
  Session asAgent();

  /**
   * Returns the whole cleaned accessibility tree, which has no bound on its size.
   *
   * @throws DiwallException if it could not be cleaned or read
   */
  String tree();

  /**
   * Loads fonts and lazy images, stills animations and the caret, and captures the whole page.
   *
   * @param areas targets whose places the caller wants to know
   * @throws DiwallException if the page could not be masked or read
   */
  Still still(List<Target> areas);

  /** Lists the vault's entries for the origins of the current page and its frames. */
  List<VaultEntry> secrets();

  /** Returns the obstacles met so far, with the login indicators checked now. */
  Signals signals();

  /** Returns the writes so far. A later call returns the same ones first. */
  List<Write> writes();

  /** Saves cookies and storage now, as {@link RunOptions#saveLogin(Path)} does at the end. */
  void saveLogin(Path file);

  /** Returns the steps that succeeded as a scenario, with marks turned into durable targets. */
  Scenario export();

  /** Returns the session's identifier in the journal and in logs. */
  String operationId();

  /** Returns the owner-only folder that holds this session's captures, steps and report. */
  Path directory();

  /** Returns the path of the HTML report, which is written when the session closes. */
  Path report();

  /**
   * Writes the report and the journal entry, and gives the browser back. A call that another thread
   * has under way ends at once, as interrupted.
   */
  @Override
  void close();

  /**
   * Waits while the owner has the page, or is being asked for by a model. Then returns the turns
   * that the agent has not been told of, each once. Until then {@link #asAgent()} takes no step,
   * since it was chosen for a page that may be gone.
   *
   * @throws DiwallException with {@link ErrorCodes#OWNER_HAS_THE_PAGE} if the time is up first
   */
  default List<StepResult> awaitOwner(Duration patience) {
    return List.of();
  }
}
