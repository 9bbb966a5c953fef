package io.diwall.core.run;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.Effect;
import io.diwall.Failure;
import io.diwall.StepResult;
import io.diwall.Write;
import io.diwall.core.support.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A step's result. */
record StepOutcome(
    int index,
    Optional<ActionSpec> known,
    String description,
    Optional<Failure> failure,
    List<Effect> effects,
    List<Write> writes,
    Optional<String> value,
    List<List<String>> rows,
    Optional<Path> capture,
    Path report,
    Duration duration,
    String toJson)
    implements StepResult {

  @Override
  public Action action() {
    return known.map(Specs::action).orElseGet(StepResult.super::action);
  }

  @Override
  public StepResult orThrow() {
    if (failure.isPresent()) {
      throw new DiwallException(failure.get(), capture, Optional.of(report));
    }
    return this;
  }

  @Override
  public String toString() {
    var text = new StringBuilder(failure.map(Failure::message).orElse("Done: " + description));
    effects.forEach(effect -> text.append("\n  ").append(effect.description()));
    writes.forEach(write -> text.append("\n  ").append(write));
    value.ifPresent(read -> text.append("\n  Value: ").append(Texts.quote(read, 300)));
    return text.toString();
  }
}
