package io.diwall.core.pipeline;

import io.diwall.RunListener;
import io.diwall.RunOptions;
import io.diwall.core.config.Settings;
import io.diwall.core.gate.RequestGate;
import io.diwall.core.guard.Guards;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.support.Warnings;
import java.util.function.Consumer;

/** What all the steps of one run share, and none of them changes. */
public record RunContext(
    Settings settings,
    RunOptions options,
    Guards guards,
    RunRecord record,
    RequestGate gate,
    Warnings warnings) {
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
}
