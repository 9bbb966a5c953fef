package io.diwall.core.handlers;

import com.google.errorprone.annotations.CompileTimeConstant;
import io.diwall.Target;
import io.diwall.core.result.StepValue;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a handler has to report: that it is done, with whatever it brings back, or a fault.
 *
 * @param notes what else the step's author should know
 * @param capture one that the action itself took
 * @param hit the control that a click on the picture turned out to hit, for replaying it
 * @param answeredOpenDialog whether it answered a dialog that the step before had opened
 */
public record Outcome(
    List<CleanText> notes,
    Optional<StepValue> value,
    Optional<Path> capture,
    Optional<Target> hit,
    boolean answeredOpenDialog,
    Optional<Fault> fault) {
  public static final Outcome DONE =
      new Outcome(
          List.of(), Optional.empty(), Optional.empty(), Optional.empty(), false, Optional.empty());

  public Outcome {
    notes = List.copyOf(notes);
  }

  static Outcome noting(@CompileTimeConstant String template, CleanText... parts) {
    return new Outcome(
        List.of(CleanText.of(template, parts)),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        false,
        Optional.empty());
  }

  /** Runs commands that have nothing to report. */
  static Outcome after(Runnable commands) {
    commands.run();
    return DONE;
  }

  Outcome withValue(StepValue read) {
    return new Outcome(notes, Optional.of(read), capture, hit, answeredOpenDialog, fault);
  }

  Outcome withCapture(Path file) {
    return new Outcome(notes, value, Optional.of(file), hit, answeredOpenDialog, fault);
  }

  Outcome withHit(Target control) {
    return new Outcome(notes, value, capture, Optional.of(control), answeredOpenDialog, fault);
  }

  Outcome withDialogAnswered() {
    return new Outcome(notes, value, capture, hit, true, fault);
  }

  Outcome failing(Fault reason) {
    return new Outcome(notes, value, capture, hit, answeredOpenDialog, Optional.of(reason));
  }

  /** Goes on, unless this has failed. What is known so far is kept even if the rest throws. */
  Outcome then(Supplier<Outcome> rest) {
    if (fault.isPresent()) {
      return this;
    }
    try {
      Outcome next = rest.get();
      return new Outcome(
          Stream.concat(notes.stream(), next.notes.stream()).toList(),
          next.value.or(() -> value),
          next.capture.or(() -> capture),
          next.hit.or(() -> hit),
          answeredOpenDialog || next.answeredOpenDialog,
          next.fault);
    } catch (Fault thrown) {
      return failing(thrown);
    }
  }
}
