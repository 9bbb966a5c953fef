package io.diwall;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the record of past runs. Thread-safe, and safe to use while runs append to it. */
public interface Journal {
  /** The outcome of checking the hash chain. */
  interface Verification {
    /** Returns whether no entry was found edited, removed or out of order. */
    default boolean intact() {
      return faults().isEmpty();
    }

    /** Returns the first 100 faults, each with its file and line. */
    List<String> faults();

    /** Returns how many lines are part of the chain. A finished run has two. */
    long chainedLines();

    /** Returns how many lines have no hash of their own, as the Python tool writes them. */
    long unchainedLines();

    /** Returns how many lines were cut short by a crash or a full disk. */
    long tornLines();

    /** Returns the hash of the last line. Keep it elsewhere, for {@link Journal#verify(String)}. */
    Optional<String> head();
  }

  /** Returns the journal's file, which exists from the first run on. */
  Path file();

  /**
   * Streams one entry per run, oldest first, from rotated files too. Memory use does not grow with
   * the journal. Close the stream.
   */
  Stream<JournalEntry> entries();

  /** Streams the runs that match, oldest first. Close the stream. */
  default Stream<JournalEntry> entries(JournalQuery query) {
    return query.select(entries());
  }

  /** Checks the hash chain. This alone cannot tell that the newest lines were removed. */
  Verification verify();

  /** Checks the hash chain, and that it still holds the line that was once its head. */
  Verification verify(String earlierHead);

  /**
   * Returns the steps that succeeded in a run as a scenario that needs no model.
   *
   * @throws DiwallException if the run is unknown or unfinished, or its folder is gone
   */
  Scenario export(String operationId);

  /**
   * Returns the text of a YAML rules file that allows the writes that a run sent, and no other.
   *
   * @throws DiwallException if the run is unknown, or its writes are not on record
   */
  String draftRules(String operationId);

  /**
   * Returns a run's HTML report. That of an interrupted run is written now.
   *
   * @throws DiwallException if the run is unknown or its folder is gone
   */
  Path report(String operationId);

  /** Rewrites the HTML index of the runs that still have a folder, and returns its path. */
  Path index();
}
