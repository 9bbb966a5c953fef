package io.diwall;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One run, as the journal has it. Immutable and cleaned. */
public interface JournalEntry {
  /** How a run ended. */
  enum Outcome {
    /** Nothing failed. */
    SUCCEEDED,
    /** A step failed, or the run was refused. */
    FAILED,
    /** It has not ended, and its process is alive on this machine. */
    RUNNING,
    /** Its end was never recorded. */
    INTERRUPTED
  }

  /** Returns the run's identifier; empty text for the oldest entries of the Python tool. */
  String operationId();

  /** Returns when the run ended, or when it started if it has not ended. */
  Instant time();

  /** Returns the program that made the run. */
  String tool();

  /** Returns the start URL, without its query. */
  String url();

  /** Returns the purpose that the scenario stated. */
  Optional<String> intention();

  /** Returns how the run ended. */
  Outcome outcome();

  /** Returns whether it sent a write, or attempted an action that can change something. */
  boolean wrote();

  /** Returns the attempted actions in short form, without what they typed. */
  List<String> actions();

  /** Returns the run's first 100 writes. Its result has them all. */
  List<Write> writes();

  /** Returns the error code of a failed run. */
  Optional<String> error();

  /** Returns the run's folder, which retention may since have removed. */
  Optional<Path> directory();

  /** Returns the whole entry as one line of JSON. */
  String toJson();

  /** Returns the questions for the owner, with what came of each. */
  List<Question> questions();
}
