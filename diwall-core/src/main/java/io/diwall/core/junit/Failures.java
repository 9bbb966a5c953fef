package io.diwall.core.junit;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.RunResult;
import io.diwall.StepResult;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.opentest4j.AssertionFailedError;

/** Turns failed results into what test runners and IDEs show as a failed assertion. */
final class Failures {
  private static final int KEPT = 32;

  /** This thread's failures, newest first. An exception has only the words of its result. */
  private static final ThreadLocal<Deque<Noted>> NOTED = ThreadLocal.withInitial(ArrayDeque::new);

  private record Noted(Failure failure, Optional<Path> capture, Path report) {
    /** A run's exception ends with its report, which tells two like failures apart. */
    boolean caused(DiwallException exception) {
      String message = exception.getMessage();
      return message.equals(failure.message())
          || (message.startsWith(failure.message()) && message.endsWith(report.toString()));
    }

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
        .ifPresent(failure -> note(new Noted(failure, result.capture(), result.report())));
  }

  static void note(StepResult step, Path report) {
    step.failure().ifPresent(failure -> note(new Noted(failure, step.capture(), report)));
  }

  private static void note(Noted failure) {
    Deque<Noted> noted = NOTED.get();
    noted.addFirst(failure);
    if (noted.size() > KEPT) {
      noted.removeLast();
    }
  }

  /** Returns the assertion for what {@code orThrow()} threw, and anything else as it is. */
  static Throwable translated(Throwable thrown) {
    Deque<Noted> noted = NOTED.get();
    NOTED.remove();
    if (!(thrown instanceof DiwallException exception)) {
      return thrown;
    }
    AssertionFailedError error;
    Optional<Noted> cause = noted.stream().filter(failure -> failure.caused(exception)).findFirst();
    if (cause.isPresent()) {
      error = cause.get().error();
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
