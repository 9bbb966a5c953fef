package io.diwall.core.run;

import io.diwall.StepResult;
import io.diwall.core.journal.RunRecord;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A run's steps. A session can go on for days, so its steps are left to the run's folder and read
 * back at its end. Their actions hold literals and may not be written, so they stay, as many as an
 * export takes.
 */
final class StepLog {
  /** A value is held several times over while the result is made. */
  private static final int HEAP_PER_CHARACTER = 64;

  private final RunRecord record;
  private final Map<Integer, StepResult> kept = new TreeMap<>();
  private final Map<ActionSpec, ActionSpec> distinct = new HashMap<>();
  private final List<ActionSpec> actions = new ArrayList<>();
  private int firstOnDisk = -1;

  StepLog(RunRecord record) {
    this.record = record;
  }

  /**
   * @param mayForget whether it is a session's, and its line was written
   */
  void add(StepResult step, boolean mayForget) {
    if (!mayForget) {
      kept.put(step.index(), step);
    } else if (firstOnDisk < 0) {
      firstOnDisk = step.index();
    }
    if (firstOnDisk >= 0 && hasRoom()) {
      actions.add(shared(Specs.of(step.action())));
    }
  }

  /** An equal action that is in memory already, or else this one. */
  ActionSpec shared(ActionSpec action) {
    return firstOnDisk >= 0 && hasRoom() ? distinct.computeIfAbsent(action, key -> key) : action;
  }

  /** What steps read can add up to more than the heap holds, so the rest of it stays on disk. */
  List<StepResult> all(Consumer<String> warn) {
    var steps = new TreeMap<>(kept);
    var room = new AtomicLong(Runtime.getRuntime().maxMemory() / HEAP_PER_CHARACTER);
    if (firstOnDisk >= 0) {
      record.forEachStep(
          json -> {
            if (json.has("valeur") && room.addAndGet(-json.get("valeur").toString().length()) < 0) {
              json.remove("valeur");
            }
            steps.computeIfAbsent(
                json.path("index").asInt(),
                index -> StepJson.read(json, actionAt(index - firstOnDisk), record.report()));
          });
    }
    if (room.get() < 0) {
      warn.accept(
          "The steps read more than the heap holds. The last values are in etapes.jsonl only.");
    }
    return List.copyOf(steps.values());
  }

  private boolean hasRoom() {
    return actions.size() < ScenarioSpec.MAX_ACTIONS;
  }

  private Optional<ActionSpec> actionAt(int place) {
    return place >= 0 && place < actions.size()
        ? Optional.of(actions.get(place))
        : Optional.empty();
  }
}
