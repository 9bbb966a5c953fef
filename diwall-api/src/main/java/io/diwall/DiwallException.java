package io.diwall;

import static java.util.Objects.requireNonNull;

/** A failure with a stable code and a cleaned message that names the cause and the fix. */
public final class DiwallException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;

  /**
   * Creates a failure. It takes no cause, because a library's message may quote a secret.
   *
   * @param code one of {@link ErrorCodes}, or a host's own
   * @param message what went wrong and what to do, free of secrets
   */
  public DiwallException(String code, String message) {
    super(requireNonNull(message, "message"));
    this.code = requireNonNull(code, "code");
  }

  /** Returns the code to branch on. See {@link ErrorCodes}. */
  public String code() {
    return code;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
