package io.diwall.core.guard.page;

import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;

/** A masker threw, so nothing of the page may be shown. Trying again would not help. */
public final class MaskerFailed extends Fault {
  private static final long serialVersionUID = 1L;

  MaskerFailed(String exceptionType) {
    super(
        ErrorCodes.TREE_WITHHELD,
        "every masker to run",
        "one threw " + exceptionType + ", so captures and page text are withheld",
        "Fix the masker that was added to the runner.");
  }
}
