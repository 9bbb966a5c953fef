package io.diwall.cli;

import io.diwall.RunListener;
import io.diwall.RunResult;
import io.diwall.StepResult;
import java.nio.file.Files;
import java.util.Locale;

/** Shows each step on standard error. */
final class Progress implements RunListener {
  @Override
  public void stepStarted(String operationId, int index, String description) {
    System.err.print(
        String.format(Locale.ROOT, "%3d  %s ... ", index + 1, Output.inert(description)));
  }

  @Override
  public void stepFinished(String operationId, StepResult step) {
    System.err.println(step.succeeded() ? step.duration().toMillis() + " ms" : "failed");
  }

  @Override
  public void runFinished(RunResult result) {
    result.failure().ifPresent(failure -> Output.noteFailure(failure.code(), failure.message()));
    result.signals().warnings().forEach(warning -> Output.note("Warning: " + warning));
    if (!result.signals().readyToAct()) {
      result.signals().reasons().forEach(reason -> Output.note("Not ready to act: " + reason));
    }
    if (Files.isRegularFile(result.report())) {
      Output.note("Report: " + result.report());
    }
  }
}
