package io.diwall.core.junit;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.RunResult;
import io.diwall.StepResult;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** Turns failed results into what test runners and IDEs show as a failed assertion. */
final class Failures {
  /** The last failure on this thread. An exception has only the words of its result. */
  private static final ThreadLocal<@Nullable Noted> LAST = new ThreadLocal<>();

  private record Noted(Failure failure, Optional<Path> capture, Path report) {
    AssertionFailedError error() {
      String message =
          failure.message()
              + capture.map(file -> "\n  Capture:  " + file).orElse("")
              + "\n  Report:   "
              + report;
      return new AssertionFailedError(message, failure.expected(), failure.found());
    }
  }

  private Failures() {}

  static void note(RunResult result) {
    result
        .failure()
        .ifPresent(failure -> LAST.set(new Noted(failure, result.capture(), result.report())));
  }

  static void note(StepResult step, Path report) {
    step.failure().ifPresent(failure -> LAST.set(new Noted(failure, step.capture(), report)));
  }

  /** Returns the assertion for what {@code orThrow()} threw, and anything else as it is. */
  static Throwable translated(Throwable thrown) {
    Noted last = LAST.get();
    LAST.remove();
    if (!(thrown instanceof DiwallException exception)) {
      return thrown;
    }
    AssertionFailedError error;
    if (last != null && exception.getMessage().startsWith(last.failure().message())) {
      error = last.error();
    } else if (exception.code().equals(ErrorCodes.CAP_REACHED)
        || exception.code().equals(ErrorCodes.EXPECTATION_FAILED)) {
      error = new AssertionFailedError(exception.getMessage());
    } else {
      return thrown;
    }
    error.setStackTrace(thrown.getStackTrace());
    return error;
  }
}
