package io.diwall.core.pipeline;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.Effect;
import io.diwall.Failure;
import io.diwall.Question;
import io.diwall.StepResult;
import io.diwall.Write;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.result.StepFacts;
import io.diwall.core.result.StepValue;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.StepJson;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A step's result, as hosts see it.
 *
 * @param known its action, unless a long session has let go of it
 */
public record FinishedStep(StepFacts facts, Optional<ActionSpec> known, RunRecord record)
    implements StepResult {
  @Override
  public int index() {
    return facts.index();
  }

  @Override
  public String description() {
    return facts.description();
  }

  @Override
  public Action action() {
    return Specs.action(
        known.orElseThrow(
            () -> new UnsupportedOperationException("This result does not know its action.")));
  }

  @Override
  public List<List<String>> rows() {
    return facts.value().map(StepValue::rows).orElse(List.of());
  }

  @Override
  public Optional<Failure> failure() {
    return facts.failure();
  }

  @Override
  public List<Effect> effects() {
    return facts.effects();
  }

  @Override
  public List<Write> writes() {
    return facts.writes();
  }

  @Override
  public List<Question> questions() {
    return facts.questions();
  }

  @Override
  public Optional<String> dialog() {
    return facts.dialog();
  }

  @Override
  public Optional<String> value() {
    return facts.value().map(StepValue::text);
  }

  @Override
  public Optional<Path> capture() {
    return facts.capture().filter(record::hasWritten);
  }

  @Override
  public Duration duration() {
    return facts.duration();
  }

  @Override
  public String toJson() {
    return StepJson.write(facts).toString();
  }

  @Override
  public StepResult orThrow() {
    if (failure().isPresent()) {
      throw new DiwallException(failure().get(), capture(), Optional.of(record.report()));
    }
    return this;
  }

  @Override
  public String toString() {
    var text = new StringBuilder(failure().map(Failure::message).orElse("Done: " + description()));
    effects().forEach(effect -> text.append("\n  ").append(effect.description()));
    writes().forEach(write -> text.append("\n  ").append(write));
    value().ifPresent(read -> text.append("\n  Value: ").append(Texts.quote(read, 300)));
    return text.toString();
  }
}
