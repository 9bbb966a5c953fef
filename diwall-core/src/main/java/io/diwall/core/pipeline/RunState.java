package io.diwall.core.pipeline;

import io.diwall.Scenario;
import io.diwall.VisionModel;
import io.diwall.core.export.Export;
import io.diwall.core.export.PageBusyTime;
import io.diwall.core.page.events.StepActivity;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.ScenarioSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What a run's steps have added up to. Others can read it, and only the pipeline adds to it.
 *
 * <p>A session can go on for days, so its steps are left to the run's folder and read back at its
 * end. Their actions hold literals and may not be written, so they stay, as many as an export
 * takes.
 */
public final class RunState {
  /** A value is held several times over while the result is made. */
  private static final int HEAP_PER_CHARACTER = 64;

  private final RunContext run;
  private final Export export = new Export();
  private final Set<VisionModel.Identity> models = new LinkedHashSet<>();
  private final Map<Integer, FinishedStep> kept = new TreeMap<>();
  private final Map<ActionSpec, ActionSpec> distinct = new HashMap<>();
  private final List<ActionSpec> actions = new ArrayList<>();
  private int firstOnDisk = -1;
  private boolean usedDomClick;

  public RunState(RunContext run) {
    this.run = run;
  }

  /** What steps read can add up to more than the heap holds, so the rest of it stays on disk. */
  public List<FinishedStep> steps() {
    var steps = new TreeMap<>(kept);
    var room = new AtomicLong(Runtime.getRuntime().maxMemory() / HEAP_PER_CHARACTER);
    if (firstOnDisk >= 0) {
      run.record()
          .forEachStep(
              stored -> {
                int size = stored.value().map(value -> value.json().toString().length()).orElse(0);
                steps.putIfAbsent(
                    stored.index(),
                    new FinishedStep(
                        room.addAndGet(-size) < 0 ? stored.withoutValue() : stored,
                        actionAt(stored.index() - firstOnDisk),
                        run.record()));
              });
    }
    if (room.get() < 0) {
      run.warnings()
          .add(
              "The steps read more than the heap holds. The last values are in etapes.jsonl only.");
    }
    return List.copyOf(steps.values());
  }

  /** The steps that succeeded, as a scenario that goes on from the run's own. */
  public Scenario export(ScenarioSpec original, @Nullable String startUrl) {
    return export.toScenario(original, startUrl, run.guards(), run.warnings()::add);
  }

  /** The models that were sent an image. */
  public List<VisionModel.Identity> models() {
    return List.copyOf(models);
  }

  public boolean usedDomClick() {
    return usedDomClick;
  }

  /**
   * @param mayForget whether it is a session's, and its line was written
   */
  void add(FinishedStep step, StepActivity activity, boolean mayForget) {
    models.addAll(activity.models());
    usedDomClick |= activity.hasUsedDomClick();
    if (!mayForget) {
      kept.put(step.index(), step);
    } else if (firstOnDisk < 0) {
      firstOnDisk = step.index();
    }
    if (firstOnDisk >= 0 && hasRoom()) {
      actions.add(shared(step.known().orElseThrow()));
    }
  }

  void addToExport(ActionSpec action, boolean answeredOpenDialog) {
    export.add(shared(action), answeredOpenDialog);
  }

  PageBusyTime busyTime() {
    return export.busyTime();
  }

  /** An equal action that is in memory already, or else this one. */
  private ActionSpec shared(ActionSpec action) {
    return firstOnDisk >= 0 && hasRoom() ? distinct.computeIfAbsent(action, key -> key) : action;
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
