package io.diwall;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What one step did. Immutable and cleaned. */
public interface StepResult {
  /** Returns the step's position, from 0. */
  int index();

  /** Returns the action in words, without what it typed. */
  String description();

  /**
   * Returns the action as it was given, with its literals and with parameters filled in.
   *
   * @throws UnsupportedOperationException in the result of a closed session, past its 10,000th step
   */
  Action action();

  /** Returns the cells that {@link Action#readTable} read, row by row. Empty for any other step. */
  List<List<String>> rows();

  /** Returns whether the step did what it was asked to. */
  default boolean succeeded() {
    return failure().isEmpty();
  }

  /** Returns why it did not. */
  Optional<Failure> failure();

  /** Returns what it caused. */
  List<Effect> effects();

  /** Returns the writes since the step before was reported. A late one names its own step. */
  List<Write> writes();

  /**
   * Returns the text that was read, or a script's value: a string as it is, anything else as JSON.
   */
  Optional<String> value();

  /** Returns the questions for the owner since the step before was reported. */
  List<Question> questions();

  /** Returns the message of the dialog that waits for an answer after this step. */
  Optional<String> dialog();

  /** Returns the masked capture taken after the step. */
  Optional<Path> capture();

  /** Returns how long the action took, without its capture. */
  Duration duration();

  /** Returns the step as one line of JSON. */
  String toJson();

  /**
   * Returns this result if the step succeeded.
   *
   * @throws DiwallException with the failure's code and message otherwise
   */
  default StepResult orThrow() {
    failure()
        .ifPresent(
            failure -> {
              throw new DiwallException(failure, capture(), Optional.empty());
            });
    return this;
  }
}
