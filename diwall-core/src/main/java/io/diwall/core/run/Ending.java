package io.diwall.core.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Mark;
import io.diwall.MaskedImage;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Signals;
import io.diwall.core.act.Photographer;
import io.diwall.core.act.Stage;
import io.diwall.core.guard.Look;
import io.diwall.core.guard.Sight;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.observe.PageView;
import io.diwall.core.observe.ShownMark;
import io.diwall.core.observe.TreeWriter;
import io.diwall.core.support.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a run: the last looks at the page, the saved login, the result, the report and the journal.
 */
final class Ending {
  private static final Logger LOG = LoggerFactory.getLogger(Ending.class);

  final Run run;
  Optional<Failure> failure;
  String url = "";
  String title = "";
  Optional<Path> capture = Optional.empty();
  Optional<Path> markedCapture = Optional.empty();
  Optional<String> tree = Optional.empty();
  Optional<PageView> markedView = Optional.empty();
  List<Integer> counts = List.of();

  private Ending(Run run, Optional<Failure> failure) {
    this.run = run;
    this.failure = failure;
  }

  /**
   * @param lastLook whether to take the final captures, which a session has no need of
   */
  static RunResult of(Run run, Optional<Failure> failure, boolean lastLook) {
    // Files and the browser's thread cannot be used while the flag is up.
    boolean interrupted = Thread.interrupted();
    try {
      var ending = new Ending(run, failure);
      try {
        run.stageIfAny().ifPresent(stage -> ending.leave(stage, lastLook, interrupted));
      } finally {
        run.releaseBrowser();
      }
      return ending.record();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void leave(Stage stage, boolean lastLook, boolean interrupted) {
    url =
        stage
            .browsing
            .tabs()
            .currentIfAny()
            .map(tab -> run.guards.cleaner().url(tab.loading().rawUrl()))
            .orElse("");
    if (failure.filter(reason -> reason.code().equals(ErrorCodes.BROWSER_LOST)).isPresent()) {
      return;
    }
    attempt(
        () ->
            run.briefly(
                () -> {
                  stage.aftermath.takeIn();
                  if (interrupted) {
                    // The caller wants to go, and the page may be the reason: it is asked nothing.
                    stage.eyes.learnCookies();
                    return true;
                  }
                  stage.aftermath.saveDownloads();
                  return stage.eyes.learnWhatCanBe();
                }));
    if (!interrupted
        && stage.browsing.tabs().currentIfAny().filter(tab -> !tab.isStopped()).isPresent()) {
      if (lastLook) {
        attempt(() -> look(stage));
      }
      attempt(run::checkLogin);
      attempt(
          () ->
              run.briefly(
                  () ->
                      stage.locator.retry(
                          () -> {
                            title = stage.title();
                            counts =
                                run.options.captures() == RunOptions.Captures.NONE
                                    ? stage.counts()
                                    : List.of();
                            url = stage.url();
                            return true;
                          })));
    }
    run.options
        .saveLogin()
        .ifPresent(
            file ->
                attempt(
                    () -> {
                      run.savedLoginEncrypted = run.saveLogin(file);
                      run.savedLogin = file;
                    }));
    // What happened after the last step, or in a run without steps, still belongs on record.
    stage
        .aftermath
        .report()
        .forEach(effect -> run.frictions.warn("Outside any step: " + effect.description()));
  }

  private void look(Stage stage) {
    boolean pictures = run.options.captures() != RunOptions.Captures.NONE;
    if (failure.isPresent()) {
      capture =
          run.steps.stream()
              .filter(step -> !step.succeeded())
              .flatMap(step -> step.capture().stream())
              .findFirst()
              .or(() -> pictures ? stage.photographer.viewport("echec") : Optional.empty());
    }
    if (run.options.marks()) {
      Optional<Photographer.Shot> shot = stage.photographer.marked(pictures);
      markedCapture = shot.flatMap(taken -> taken.save("marques"));
      markedView = shot.map(Photographer.Shot::view).filter(view -> !view.withheld());
    }
    Optional<Sight> whole =
        pictures && failure.isEmpty() ? stage.photographer.wholePage(Look.PAGE) : Optional.empty();
    whole
        .map(sight -> sight.picture().plain())
        .ifPresent(
            image -> {
              capture = Optional.of(stage.files.save("page", image));
              run.options.finalCapture().ifPresent(file -> copy(image, file));
            });
    if (run.options.tree()) {
      tree =
          whole
              .or(() -> stage.photographer.look(Look.PAGE))
              .map(Sight::view)
              .filter(view -> !view.withheld())
              .map(TreeWriter::write);
    }
  }

  private void copy(MaskedImage image, Path file) {
    try {
      OwnerOnly.replace(file, image.png());
      capture = Optional.of(file);
    } catch (IOException e) {
      throw Fault.writeFailed(file, e);
    }
  }

  /**
   * The first failure is the one that is reported. A page that closes or asks something now fails
   * nothing.
   */
  private void attempt(Runnable work) {
    StepTaker.guarded(work)
        .ifPresent(
            fault -> {
              if (fault.is(ErrorCodes.DIALOG_OPEN, ErrorCodes.TREE_WITHHELD)) {
                run.frictions.treeWithheld |= fault.is(ErrorCodes.TREE_WITHHELD);
              } else {
                fail(fault);
              }
            });
  }

  private void fail(Fault fault) {
    failure =
        failure.or(
            () ->
                Optional.of(CleanFailure.of(fault, OptionalInt.empty(), "", run.guards.cleaner())));
  }

  private RunResult record() {
    Duration duration = Duration.ofNanos(System.nanoTime() - run.started);
    Scenario export = run.exported();
    Signals signals = RunSignals.of(run);
    ObjectNode json = ResultJson.of(this, signals, duration);
    Optional<Fault> unrecorded = StepTaker.guarded(() -> run.record.finish(json, export));
    unrecorded.ifPresent(this::fail);
    var result =
        new RunOutcome(
            failure,
            List.copyOf(run.steps),
            run.skipped,
            signals,
            url,
            title,
            capture,
            markedCapture,
            markedView.map(view -> List.<Mark>copyOf(ShownMark.onScreen(view))).orElse(List.of()),
            tree,
            run.record.operationId(),
            run.record.directory(),
            run.record.report(),
            duration,
            export,
            (unrecorded.isEmpty() ? json : ResultJson.of(this, signals, duration)).toString());
    LOG.debug("Run {} ended: {}", result.operationId(), failure.map(Failure::code).orElse("done"));
    run.tell(listener -> listener.runFinished(result));
    return result;
  }
}
