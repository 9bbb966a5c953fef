package io.diwall.core.run;

import io.diwall.Failure;
import io.diwall.Mark;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.SentSecret;
import io.diwall.Signals;
import io.diwall.StepResult;
import io.diwall.Write;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A run's result. */
record RunOutcome(
    Optional<Failure> failure,
    List<StepResult> steps,
    List<Integer> skippedSteps,
    List<String> relaxedGuards,
    List<Write> writes,
    List<SentSecret> sentSecrets,
    Signals signals,
    String url,
    String title,
    Optional<Path> capture,
    Optional<Path> markedCapture,
    List<Mark> marks,
    Optional<String> tree,
    String operationId,
    Path directory,
    Path report,
    Duration duration,
    Scenario export,
    String toJson)
    implements RunResult {

  @Override
  public String toString() {
    return failure
            .map(Failure::message)
            .orElse(
                "Succeeded: "
                    + steps.size()
                    + (steps.size() == 1 ? " step" : " steps")
                    + " in "
                    + duration.toMillis()
                    + " ms, ending at "
                    + url
                    + (skippedSteps.isEmpty() ? "" : "; " + skippedSteps.size() + " skipped"))
        + (signals.confidence() == Signals.Confidence.HIGH ? "" : "\n  " + signals)
        + "\n  Report:   "
        + report;
  }
}
