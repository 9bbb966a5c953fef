package io.diwall.core.browser.calls;

import io.diwall.ErrorCodes;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;

/** A call was still waiting for the browser at its deadline. */
public final class Unanswered extends Fault {
  private static final long serialVersionUID = 1L;

  public Unanswered(Deadline deadline) {
    super(
        ErrorCodes.TIMEOUT,
        "an answer from the page within " + deadline,
        "none: a script is still running, or the server has not replied",
        "Nothing was retried. Check what the step did before repeating it, or raise the timeout.");
  }
}
