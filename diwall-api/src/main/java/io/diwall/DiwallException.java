package io.diwall;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure with a stable code and a cleaned message that names the cause and the fix. */
public final class DiwallException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;
  private final transient @Nullable Failure failure;
  private final transient @Nullable Path capture;
  private final transient @Nullable Path report;

  /**
   * Creates a failure. It takes no cause, because a library's message may quote a secret.
   *
   * @param code one of {@link ErrorCodes}, or a host's own
   * @param message what went wrong and what to do, free of secrets
   */
  public DiwallException(String code, String message) {
    super(requireNonNull(message, "message"));
    this.code = requireNonNull(code, "code");
    this.failure = null;
    this.capture = null;
    this.report = null;
  }

  /**
   * Creates the exception for a failed step or run. Its message ends with the code's entry in the
   * manual and the report's path.
   */
  public DiwallException(Failure failure, Optional<Path> capture, Optional<Path> report) {
    super(
        failure.message()
            + ErrorCodes.helpLine(failure.code())
            + expected(report, failure).map(file -> "\n  Report:   " + file).orElse(""));
    this.code = failure.code();
    this.failure = failure;
    this.capture = capture.orElse(null);
    this.report = expected(report, failure).orElse(null);
  }

  /** A report that is still to be written is not promised where files cannot be. */
  private static Optional<Path> expected(Optional<Path> report, Failure failure) {
    return report.filter(
        file -> !failure.code().equals(ErrorCodes.WRITE_FAILED) || Files.isRegularFile(file));
  }

  /** Returns the failure of the step or run, if one failed. */
  public Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  /** Returns the masked capture of the page at the failure. */
  public Optional<Path> capture() {
    return Optional.ofNullable(capture);
  }

  /** Returns the path of the run's report. A session's is written when it closes. */
  public Optional<Path> report() {
    return Optional.ofNullable(report);
  }

  /** Returns the code to branch on. See {@link ErrorCodes}. */
  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** Returns what a stack trace starts with, which always leads to the code's entry. */
  @Override
  public String toString() {
    String help = ErrorCodes.helpLine(code);
    return super.toString() + (getMessage().contains(help) ? "" : help);
  }
}
