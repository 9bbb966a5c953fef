package io.diwall.core.pipeline;

import io.diwall.ErrorCodes;
import io.diwall.RunListener;
import io.diwall.RunOptions;
import io.diwall.core.config.Settings;
import io.diwall.core.console.WatchedSession;
import io.diwall.core.gate.RequestGate;
import io.diwall.core.guard.Guards;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Warnings;
import java.util.Optional;
import java.util.function.Consumer;

/** What all the steps of one run share, and none of them changes. */
public record RunContext(
    Settings settings,
    RunOptions options,
    Guards guards,
    RunRecord record,
    RequestGate gate,
    Warnings warnings,
    Optional<WatchedSession> console) {
  /** Whether captures are kept at all. */
  public boolean takesCaptures() {
    return options.captures() != RunOptions.Captures.NONE;
  }

  public void tell(Consumer<RunListener> news) {
    for (RunListener listener : settings.steps().listeners()) {
      try {
        news.accept(listener);
      } catch (RuntimeException e) {
        // It has been logged, and a listener cannot stop a run.
      }
    }
  }

  public boolean isStopped() {
    return console.filter(WatchedSession::isStopped).isPresent();
  }

  public void requireNotStopped() {
    if (isStopped()) {
      throw stopFault();
    }
  }

  /** Stopping interrupts whatever is under way, which then fails in its own words. */
  public Fault explained(Fault fault) {
    return isStopped() && !fault.is(ErrorCodes.STOPPED_BY_OWNER) ? stopFault() : fault;
  }

  public static Fault stopFault() {
    return new Fault(
        ErrorCodes.STOPPED_BY_OWNER,
        "",
        "the owner stopped the session",
        "Do not start again unless the user asks you to.");
  }
}
