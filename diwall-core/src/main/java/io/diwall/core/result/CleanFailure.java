package io.diwall.core.result;

import io.diwall.DiwallException;
import io.diwall.Failure;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * A failure as hosts see it.
 *
 * @param where such as " at step 2 of 3: click mark 4"; empty outside any step
 */
public record CleanFailure(
    String code,
    OptionalInt step,
    CleanText where,
    CleanText needed,
    CleanText met,
    CleanText advice)
    implements Failure {

  public static CleanFailure of(Fault fault, Function<String, CleanText> clean) {
    return of(fault, OptionalInt.empty(), CleanText.of(""), clean);
  }

  /** A total of 0 is a session's, which has none. */
  public static CleanFailure at(
      int index, int total, CleanText step, Fault fault, Function<String, CleanText> clean) {
    CleanText where =
        CleanText.of(
            total > 0 ? " at step %s of %s: %s" : " at step %s: %3$s",
            CleanText.of(index + 1L),
            CleanText.of(total),
            step);
    return of(fault, OptionalInt.of(index), where, clean);
  }

  private static CleanFailure of(
      Fault fault, OptionalInt step, CleanText where, Function<String, CleanText> clean) {
    return new CleanFailure(
        fault.code(),
        step,
        where,
        clean.apply(fault.expected()),
        clean.apply(fault.found()),
        fault.nextMove());
  }

  @Override
  public String expected() {
    return needed.toString();
  }

  @Override
  public String found() {
    return met.toString();
  }

  @Override
  public String nextMove() {
    return advice.toString();
  }

  @Override
  public String message() {
    if (step.isEmpty() && expected().isEmpty()) {
      return (met + " " + advice).strip();
    }
    return code
        + where
        + (expected().isEmpty() ? "\n  " + met : "\n  Expected: " + needed + "\n  Found:    " + met)
        + (nextMove().isEmpty() ? "" : "\n  " + advice);
  }

  public DiwallException toException(Path report) {
    return new DiwallException(this, Optional.empty(), Optional.of(report));
  }

  @Override
  public String toString() {
    return message();
  }
}
