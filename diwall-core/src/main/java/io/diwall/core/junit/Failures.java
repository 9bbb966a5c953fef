package io.diwall.core.junit;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/**
 * Turns what ends a test into what test runners and IDEs show best, with the way to its reports.
 */
final class Failures {
  private Failures() {}

  static Throwable translated(Throwable thrown, List<Path> reports) {
    String where =
        reports.stream().map(report -> "\n  Report:   " + report).collect(Collectors.joining());
    if (thrown instanceof DiwallException exception && isAssertion(exception)) {
      return assertion("", exception, where);
    } else if (reports.isEmpty() || thrown instanceof TestAbortedException) {
      return thrown;
    } else if (thrown instanceof AssertionFailedError failed
        && failed.isExpectedDefined()
        && failed.isActualDefined()) {
      return inPlaceOf(
          thrown,
          new AssertionFailedError(
              thrown.getMessage() + where,
              failed.getExpected(),
              failed.getActual(),
              thrown.getCause()));
    } else if (thrown instanceof AssertionError) {
      return inPlaceOf(
          thrown, new AssertionFailedError(thrown.getMessage() + where, thrown.getCause()));
    }
    // Any other exception keeps its class, which a test may expect.
    var pointer = new AssertionError("What the browser did:" + where);
    pointer.setStackTrace(new StackTraceElement[0]);
    thrown.addSuppressed(pointer);
    return thrown;
  }

  static AssertionFailedError unread(DiwallException exception) {
    return assertion(
        "The test never looked at this failure. End the call with orThrow(), or read its"
            + " outcome.\n",
        exception,
        "");
  }

  private static boolean isAssertion(DiwallException exception) {
    return exception.failure().isPresent()
        || exception.code().equals(ErrorCodes.CAP_REACHED)
        || exception.code().equals(ErrorCodes.EXPECTATION_FAILED);
  }

  private static AssertionFailedError assertion(
      String opening, DiwallException exception, String otherReports) {
    String evidence =
        "\n  Help:     "
            + ErrorCodes.manualEntry(exception.code())
            + exception.capture().map(file -> "\n  Capture:  " + file).orElse("")
            + exception.report().map(file -> "\n  Report:   " + file).orElse(otherReports);
    return inPlaceOf(
        exception,
        exception
            .failure()
            .map(
                failure ->
                    new AssertionFailedError(
                        opening + failure.message() + evidence,
                        failure.expected(),
                        failure.found()))
            .orElseGet(
                () -> new AssertionFailedError(opening + exception.getMessage() + evidence)));
  }

  private static AssertionFailedError inPlaceOf(Throwable thrown, AssertionFailedError error) {
    error.setStackTrace(thrown.getStackTrace());
    Stream.of(thrown.getSuppressed()).forEach(error::addSuppressed);
    return error;
  }
}
