package io.diwall.core.tools;

import static java.util.Map.entry;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import java.util.Map;

/** A session's own advice may name Java methods, flags and file keys, which a model cannot use. */
final class ModelAdvice {
  private static final String OWNERS_BUSINESS = "Only the owner can change that: tell the user.";

  static final Map<String, String> BY_CODE =
      Map.ofEntries(
          entry(
              ErrorCodes.PLAINTEXT_SECRET,
              "Nothing was done. Call list_secrets, then fill_secret with a name."),
          entry(ErrorCodes.DIALOG_OPEN, "Call answer_dialog first."),
          entry(ErrorCodes.MARK_STALE, "Nothing was done. Use a mark from the page below."),
          entry(ErrorCodes.TIMEOUT, "See the page below. If it is only slow, call wait."),
          entry(
              ErrorCodes.PATH_REFUSED,
              "Nothing was uploaded. Ask the user for a file in an upload folder."),
          entry(
              ErrorCodes.REFUSED_BY_HOST,
              "Nothing was done. Do not look for a way around: tell the user."),
          entry(
              ErrorCodes.DOWNLOAD_FAILED,
              "Nothing was saved. Check the target. If the file is too large or too slow, tell the"
                  + " user."),
          entry(ErrorCodes.SECRETS_NOT_CONFIGURED, "Nothing was typed. " + OWNERS_BUSINESS),
          entry(
              ErrorCodes.LIMIT_EXCEEDED,
              "Ask for less. If you need all of it, tell the user, who sets the limits."),
          entry(
              ErrorCodes.URL_FORBIDDEN,
              "Nothing was opened. Give the whole http:// or https:// address of a site."),
          entry(
              ErrorCodes.POOL_EXHAUSTED, "No browser was free. Try again later, or tell the user."),
          entry(ErrorCodes.INCOMPATIBLE_OPTIONS, "Nothing was done. " + OWNERS_BUSINESS));

  private ModelAdvice() {}

  static String on(Failure failure) {
    return BY_CODE.getOrDefault(failure.code(), failure.nextMove());
  }

  /** For a call that had no step to fail, such as a first page that did not open. */
  static String wordsOf(DiwallException e) {
    return e.failure()
        .map(
            failure ->
                "Failed ("
                    + failure.code()
                    + "):"
                    + (failure.expected().isEmpty()
                        ? " "
                        : "\nExpected: " + failure.expected() + "\nFound: ")
                    + failure.found()
                    + "\n"
                    + on(failure))
        .orElseGet(
            () ->
                e.code().equals(ErrorCodes.SESSION_EXPIRED)
                    ? "The session was idle for too long."
                    : e.getMessage())
        .strip();
  }
}
