package io.diwall;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * Compares pages with their references, and reports a change only when there is one.
 *
 * <p>Thread-safe. It keeps its state on disk and holds nothing open, so any scheduler may call
 * {@link #check}. An outage or a missing reference is reported in the result, not thrown.
 */
public interface Watcher {
  /** Captures the page and makes it the reference. The previous one goes to the history. */
  WatchResult saveReference(Watch watch);

  /** Makes a PNG file the reference, without opening the page. */
  WatchResult saveReference(Watch watch, Path png);

  /** Compares the page with its reference, and sends an alert if the change is a new one. */
  WatchResult check(Watch watch);

  /** Like {@link #check(Watch)}, with a PNG file in place of the page. */
  WatchResult check(Watch watch, Path png);

  /** Checks several pages concurrently. The results are in the order of the watches. */
  List<WatchResult> checkAll(List<Watch> watches);

  /** Makes the change that was last reported the reference, without opening the page again. */
  WatchResult accept(Watch watch);

  /** Returns the results that are kept, oldest first. */
  List<WatchResult> history(Watch watch);

  /**
   * Checks the pages now, and again {@code interval} after each round, until the schedule is
   * closed. Its thread keeps the JVM alive.
   *
   * @param listener gets every result, one at a time; if it throws, the checks go on
   */
  Schedule every(Duration interval, List<Watch> watches, Consumer<WatchResult> listener);

  /**
   * Asserts, for any test framework, that the page looks and reads like its reference. With the
   * system property {@code diwall.updateReferences=true}, saves the reference instead.
   *
   * @throws AssertionError with the differences and the path of their HTML view
   */
  default void assertLooksLikeReference(Watch watch) {
    WatchResult result =
        Boolean.getBoolean("diwall.updateReferences") ? saveReference(watch) : check(watch);
    if (result.changed() || !result.succeeded()) {
      throw new AssertionError(
          result.summary()
              + "\n"
              + "To make the page as it is now the reference, run with"
              + " -Ddiwall.updateReferences=true.");
    }
  }

  /** Checks that run on an interval. */
  interface Schedule extends AutoCloseable {
    /** Interrupts the round under way and waits for it to end. */
    @Override
    void close();
  }
}
