package io.diwall.core.result;

import io.diwall.Effect;
import io.diwall.Failure;
import io.diwall.Question;
import io.diwall.Write;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A finished step. Every text is cleaned.
 *
 * @param type its name in a scenario file
 * @param summary its short form for the journal
 * @param wrote whether it is of a kind that writes, and reached the page
 * @param dialog the message of the dialog that waits for an answer after it
 */
public record StepFacts(
    int index,
    String type,
    String description,
    String summary,
    boolean wrote,
    Duration duration,
    String url,
    List<Effect> effects,
    List<Write> writes,
    List<Question> questions,
    Optional<String> script,
    Optional<StepValue> value,
    Optional<Path> capture,
    List<TimedCapture> film,
    Optional<String> dialog,
    Optional<Failure> failure) {
  public boolean succeeded() {
    return failure.isEmpty();
  }

  public StepFacts withoutValue() {
    return with(Optional.empty(), effects);
  }

  public StepFacts withEffect(Effect effect) {
    return with(value, Stream.concat(effects.stream(), Stream.of(effect)).toList());
  }

  private StepFacts with(Optional<StepValue> newValue, List<Effect> newEffects) {
    return new StepFacts(
        index,
        type,
        description,
        summary,
        wrote,
        duration,
        url,
        newEffects,
        writes,
        questions,
        script,
        newValue,
        capture,
        film,
        dialog,
        failure);
  }
}
