package io.diwall;

import java.net.URI;

/**
 * A web page on loopback, where an owner watches sessions, answers questions and takes over. Any
 * number of runners can share one. Thread-safe.
 */
public interface OwnerConsole extends AutoCloseable {
  /**
   * Returns a link that has not been used. It works once, and this method then returns another.
   *
   * <p>Whoever opens it acts as the owner, so keep it out of logs and away from any model.
   */
  URI link();

  /** Stops serving. Open questions go unanswered, and a session that is taken over is stopped. */
  @Override
  void close();
}
