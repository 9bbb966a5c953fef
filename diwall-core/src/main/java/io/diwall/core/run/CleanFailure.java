package io.diwall.core.run;

import io.diwall.DiwallException;
import io.diwall.Failure;
import io.diwall.core.secrets.Cleaner;
import io.diwall.core.support.Fault;
import java.util.OptionalInt;

/** A failure as hosts see it. */
record CleanFailure(
    String code, OptionalInt step, String where, String expected, String found, String nextMove)
    implements Failure {
  /**
   * @param where such as "at step 2 of 3: click mark 4", cleaned; empty outside any step
   */
  static CleanFailure of(Fault fault, OptionalInt step, String where, Cleaner cleaner) {
    return new CleanFailure(
        fault.code(),
        step,
        where,
        cleaner.text(fault.expected()),
        cleaner.text(fault.found()),
        fault.nextMove());
  }

  @Override
  public String message() {
    if (where.isEmpty() && expected.isEmpty()) {
      return (found + " " + nextMove).strip();
    }
    return code
        + (where.isEmpty() ? "" : " " + where)
        + (expected.isEmpty()
            ? "\n  " + found
            : "\n  Expected: " + expected + "\n  Found:    " + found)
        + (nextMove.isEmpty() ? "" : "\n  " + nextMove);
  }

  DiwallException toException() {
    return new DiwallException(code, message());
  }

  @Override
  public String toString() {
    return message();
  }
}
