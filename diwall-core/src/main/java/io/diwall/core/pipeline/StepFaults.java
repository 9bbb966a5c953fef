package io.diwall.core.pipeline;

import io.diwall.core.support.Fault;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The faults that one step has met, and which of them is reported. */
final class StepFaults {
  /** In order of rank. A lost browser or an interruption comes before them all. */
  enum Source {
    /** The step was refused before it came near the page. */
    CHECKS,
    /** A request of its own was refused, which explains whatever failed after that. */
    GATE,
    ACTION,
    /** What it set off, such as a download. */
    EFFECTS,
    /** The answer that was announced for its dialog. */
    DIALOG_ANSWER,
    CAPTURE
  }

  private final Map<Source, Fault> bySource = new EnumMap<>(Source.class);

  void add(Source source, Optional<Fault> fault) {
    fault.ifPresent(
        met -> bySource.merge(source, met, (first, next) -> next.endsEverything() ? next : first));
  }

  boolean any() {
    return !bySource.isEmpty();
  }

  /** Whether the browser must not be asked anything more. */
  boolean endEverything() {
    return bySource.values().stream().anyMatch(Fault::endsEverything);
  }

  Optional<Fault> reported() {
    return bySource.values().stream().min(Comparator.comparing(fault -> !fault.endsEverything()));
  }
}
