package io.diwall.core.run;

import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Mark;
import io.diwall.Question;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.SentSecret;
import io.diwall.Signals;
import io.diwall.StepResult;
import io.diwall.Write;
import io.diwall.core.result.RunFacts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A run's result, as hosts see it. */
final class FinishedRun implements RunResult {
  private final RunFacts facts;
  private final List<StepResult> steps;
  private final Path directory;
  private final Scenario export;
  private final String json;

  FinishedRun(
      RunFacts facts, List<StepResult> steps, Path directory, Scenario export, String json) {
    this.facts = facts;
    this.steps = steps;
    this.directory = directory;
    this.export = export;
    this.json = json;
  }

  @Override
  public Optional<Failure> failure() {
    return facts.failure();
  }

  @Override
  public List<StepResult> steps() {
    return steps;
  }

  @Override
  public List<Integer> skippedSteps() {
    return facts.skipped();
  }

  @Override
  public List<String> relaxedGuards() {
    return facts.circumstances().relaxedGuards();
  }

  @Override
  public List<Write> writes() {
    return facts.writes();
  }

  @Override
  public List<SentSecret> sentSecrets() {
    return facts.sentSecrets();
  }

  @Override
  public List<Question> questions() {
    return facts.questions();
  }

  @Override
  public Signals signals() {
    return facts.signals();
  }

  @Override
  public String url() {
    return facts.page().url();
  }

  @Override
  public String title() {
    return facts.page().title();
  }

  @Override
  public Optional<Path> capture() {
    return facts.page().capture();
  }

  @Override
  public Optional<Path> markedCapture() {
    return facts.page().markedCapture();
  }

  @Override
  public List<Mark> marks() {
    return facts.page().marked().map(marked -> List.<Mark>copyOf(marked.marks())).orElse(List.of());
  }

  @Override
  public Optional<String> tree() {
    return facts.page().tree();
  }

  @Override
  public String operationId() {
    return facts.operationId();
  }

  @Override
  public Path directory() {
    return directory;
  }

  @Override
  public Path report() {
    return facts.report();
  }

  @Override
  public Duration duration() {
    return facts.duration();
  }

  @Override
  public Scenario export() {
    return export;
  }

  @Override
  public String toJson() {
    return json;
  }

  @Override
  public String toString() {
    String success =
        "Succeeded: %d %s in %d ms, ending at %s"
            .formatted(
                steps.size(), steps.size() == 1 ? "step" : "steps", duration().toMillis(), url());
    return failure()
            .map(
                failure ->
                    failure.message() + "\n  Help:     " + ErrorCodes.manualEntry(failure.code()))
            .orElse(success)
        + (signals().confidence() == Signals.Confidence.HIGH ? "" : "\n  " + signals())
        + (Files.isRegularFile(report()) ? "\n  Report:   " + report() : "");
  }
}
