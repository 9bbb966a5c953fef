package io.diwall;

import java.nio.file.Path;

/** Follows progress, on the thread that runs the steps. An exception from it is ignored. */
public interface RunListener {
  /** A run or session has got its folder. */
  default void runStarted(String operationId, Path directory) {}

  /** A step is starting. {@code description} is cleaned. */
  default void stepStarted(String operationId, int index, String description) {}

  /** A step has ended, well or not. */
  default void stepFinished(String operationId, StepResult step) {}

  /** A run has ended, or a session was closed. */
  default void runFinished(RunResult result) {}
}
