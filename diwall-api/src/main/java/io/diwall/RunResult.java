package io.diwall;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a run did. Immutable and cleaned. */
public interface RunResult {
  /** Returns whether nothing failed. A run that a cap cut short has failed. */
  default boolean succeeded() {
    return failure().isEmpty();
  }

  /** Returns what stopped the run. */
  Optional<Failure> failure();

  /** Returns the steps that were attempted. */
  List<StepResult> steps();

  /** Returns the indexes of the steps that a cap left out. */
  List<Integer> skippedSteps();

  /** Returns the questions for the owner, with what came of each. */
  List<Question> questions();

  /** Returns what the pages wrote or were kept from writing, within steps and between them. */
  List<Write> writes();

  /** Returns the secrets that were addressed to an origin not their own. */
  List<SentSecret> sentSecrets();

  /** Returns the guarantees that were relaxed for this run, by the name of their method. */
  List<String> relaxedGuards();

  /** Returns the obstacles that the run met. */
  Signals signals();

  /** Returns the last address, without its query. */
  String url();

  /** Returns the last page's title. */
  String title();

  /** Returns the final capture of the whole page, or of the viewport where a step failed. */
  Optional<Path> capture();

  /** Returns the final capture of the viewport with its marks. */
  Optional<Path> markedCapture();

  /** Returns the marks of the final viewport. */
  List<Mark> marks();

  /** Returns the final accessibility tree, unless it was withheld or not asked for. */
  Optional<String> tree();

  /** Returns the files that the run downloaded. */
  default List<Path> downloads() {
    return steps().stream()
        .flatMap(step -> step.effects().stream())
        .flatMap(effect -> effect.file().stream())
        .toList();
  }

  /** Returns the run's identifier in the journal. */
  String operationId();

  /** Returns the owner-only folder that holds the run's files. */
  Path directory();

  /** Returns the self-contained HTML report. */
  Path report();

  /** Returns how long the run took. */
  Duration duration();

  /** Returns the steps that succeeded as a scenario, with marks turned into durable targets. */
  Scenario export();

  /** Returns the result as one line of JSON. */
  String toJson();

  /**
   * Returns this result if every step ran and succeeded.
   *
   * @throws DiwallException with the failure's code and message otherwise
   */
  default RunResult orThrow() {
    failure()
        .ifPresent(
            failure -> {
              throw new DiwallException(failure, capture(), Optional.of(report()));
            });

    return this;
  }
}
