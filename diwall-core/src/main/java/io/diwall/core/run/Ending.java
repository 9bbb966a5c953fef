package io.diwall.core.run;

import io.diwall.Failure;
import java.util.List;
import java.util.Optional;

/**
 * Why a run's steps have stopped.
 *
 * @param cap the one that was reached, by its name in the configuration file
 * @param skipped the steps that it left out
 * @param expired whether a session was closed for being idle
 */
record Ending(
    Optional<Failure> failure, Optional<String> cap, List<Integer> skipped, boolean expired) {
  static final Ending COMPLETE = of(Optional.empty());

  static Ending of(Optional<Failure> failure) {
    return new Ending(failure, Optional.empty(), List.of(), false);
  }
}
