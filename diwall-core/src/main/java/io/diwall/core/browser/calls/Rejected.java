package io.diwall.core.browser.calls;

import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;

/** The browser turned a call down, mostly because its document or element is gone. */
public final class Rejected extends Fault {
  private static final long serialVersionUID = 1L;

  public Rejected() {
    super(
        ErrorCodes.TARGET_NOT_FOUND,
        "the page to stay as it was during the step",
        "it changed under the step",
        "Observe the page again.");
  }
}
