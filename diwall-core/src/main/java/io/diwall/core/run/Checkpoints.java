package io.diwall.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.ErrorCodes;
import io.diwall.core.io.Sha256;
import io.diwall.core.state.Checkpoint;
import io.diwall.core.support.Fault;
import io.diwall.core.wire.ScenarioFiles;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a scenario's checkpoint, and tells whether one belongs to this run. */
record Checkpoints(
    Run run, Optional<String> start, List<ActionSpec> steps, Map<String, String> parameters) {

  /** Returns how many steps are done already. */
  int resume() {
    Checkpoint checkpoint =
        run.context.options().checkpoint().flatMap(Checkpoint::read).orElse(null);
    if (checkpoint == null) {
      return 0;
    }
    int done = checkpoint.completedActions();
    if (done > steps.size()
        || differs(checkpoint.scenarioDigest(), stepsDigest(done))
        || differs(checkpoint.valuesDigest(), valuesDigest(done))) {
      throw new Fault(
          ErrorCodes.STATE_UNREADABLE,
          "a checkpoint of this scenario, with these parameters",
          "one whose " + done + " finished steps differ from this scenario's",
          "Nothing was run. Delete the checkpoint to start afresh.");
    }
    if (checkpoint.valuesDigest() == null && !parameters.isEmpty()) {
      run.context
          .warnings()
          .add(
              "The checkpoint does not say which parameters its finished steps had. Check that they"
                  + " were this run's.");
    }
    return done;
  }

  /** An answer to a dialog belongs to the step after it, so it is not finished by itself. */
  void note(int done) {
    Path file = run.context.options().checkpoint().orElse(null);

    if (file != null && !steps.get(done - 1).kind().answersADialog()) {
      // The count comes first: if saving the login fails, a stale login is better than a repeated
      // step.
      new Checkpoint(done, stepsDigest(done), valuesDigest(done)).write(file);
      run.saveLogin(Checkpoint.loginFile(file));
    }
  }

  private static boolean differs(@Nullable String stored, String now) {
    return stored != null && !stored.equals(now);
  }

  /** The digests cover the finished steps only, so that the one that failed can be corrected. */
  private String stepsDigest(int done) {
    return digest(steps.stream().limit(done).map(ActionSpec::identity));
  }

  /** What the steps typed, opened and ran, which their identity leaves out. */
  private String valuesDigest(int done) {
    var values = new ArrayList<>(List.of(start.orElse("")));
    for (ActionSpec step : steps.subList(0, done)) {
      values.add(ScenarioFiles.toJson(step).toString());
      step.find(Arg.SCRIPT)
          .filter(script -> script.contains("params"))
          .ifPresent(script -> values.add(new TreeMap<>(parameters).toString()));
    }
    return digest(values.stream());
  }

  private static String digest(Stream<String> lines) {
    return Sha256.hex(lines.map(line -> line + "\n").collect(Collectors.joining()).getBytes(UTF_8));
  }
}
