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
import io.diwall.StepResult;
import io.diwall.Write;
import io.diwall.core.act.PageServices;
import io.diwall.core.act.Photographer;
import io.diwall.core.guard.PageSnapshot;
import io.diwall.core.guard.ScanScope;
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
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a run: the last looks at the page, the saved login, the result, the report and the journal.
 */
final class RunFinisher {
  private static final Logger LOG = LoggerFactory.getLogger(RunFinisher.class);

  final Run run;
  final List<StepResult> steps;
  Optional<Failure> failure;
  String url = "";
  String title = "";
  Optional<Path> capture = Optional.empty();
  Optional<Path> markedCapture = Optional.empty();
  Optional<String> tree = Optional.empty();
  Optional<PageView> markedView = Optional.empty();
  List<Integer> counts = List.of();
  List<Write> writes = List.of();

  private RunFinisher(Run run, Optional<Failure> failure) {
    this.run = run;
    this.steps = run.steps.all(run.frictions::warn);
    this.failure = failure;
  }

  /**
   * @param lastLook whether to take the final captures, which a session has no need of
   */
  static RunResult of(Run run, Optional<Failure> failure, boolean lastLook) {
    // Files and the browser's thread cannot be used while the flag is up.
    boolean interrupted = Thread.interrupted();
    try {
      var finisher = new RunFinisher(run, failure);
      try {
        run.servicesIfAny().ifPresent(services -> finisher.leave(services, lastLook, interrupted));
      } finally {
        run.releaseBrowser();
      }
      return finisher.record();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** An {@code Error} from the host's code goes on to the host, once the run is on record. */
  static <T> T onRecord(Run run, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      if (!run.finished) {
        var finisher = new RunFinisher(run, Optional.of(failureFor(run, e)));
        run.releaseBrowser();
        finisher.record();
      }
      throw e;
    }
  }

  static CleanFailure failureFor(Run run, Throwable thrown) {
    return CleanFailure.of(
        new Fault(
            ErrorCodes.INTERNAL,
            "",
            OperatorLog.classAndPlace(thrown),
            "Its message is withheld because it might quote a secret."),
        run.guards.text());
  }

  private void leave(PageServices services, boolean lastLook, boolean interrupted) {
    url = services.page().url().toString();
    if (failure.filter(reason -> reason.code().equals(ErrorCodes.BROWSER_LOST)).isPresent()) {
      return;
    }
    attempt(
        () ->
            run.briefly(
                () -> {
                  services.effects().takeIn();
                  if (interrupted) {
                    // The caller wants to go, and the page may be the reason: it is asked nothing.
                    services.scanner().learnFromOutside();
                    return true;
                  }
                  services.effects().saveDownloads();
                  return services.pageSecrets().learnWhatCanBe();
                }));
    if (!interrupted && services.browser().usableTab().isPresent()) {
      if (lastLook) {
        attempt(() -> look(services));
      }
      attempt(run::checkLogin);
      attempt(
          () ->
              run.briefly(
                  () ->
                      services
                          .locator()
                          .retry(
                              () -> {
                                title = services.page().title();
                                counts =
                                    run.options.captures() == RunOptions.Captures.NONE
                                        ? services.page().counts()
                                        : List.of();
                                url = services.page().url().toString();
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
    services
        .effects()
        .report()
        .forEach(effect -> run.frictions.warn("Outside any step: " + effect.description()));
  }

  private void look(PageServices services) {
    boolean pictures = run.options.captures() != RunOptions.Captures.NONE;
    if (failure.isPresent()) {
      capture =
          steps.stream()
              .filter(step -> !step.succeeded())
              .flatMap(step -> step.capture().stream())
              .findFirst()
              .or(() -> pictures ? services.photographer().viewport("echec") : Optional.empty());
    }
    if (run.options.marks()) {
      Optional<Photographer.Shot> shot = services.photographer().marked(pictures);
      markedCapture = shot.flatMap(taken -> taken.save("marques"));
      markedView = shot.map(Photographer.Shot::view).filter(view -> !view.withheld());
    }
    Optional<PageSnapshot> whole =
        pictures && failure.isEmpty()
            ? services.photographer().wholePage(ScanScope.PAGE)
            : Optional.empty();
    whole
        .map(snapshot -> snapshot.picture().plain())
        .ifPresent(
            image -> {
              capture = Optional.of(services.files().save("page", image));
              run.options.finalCapture().ifPresent(file -> copy(image, file));
            });
    if (run.options.tree()) {
      tree =
          whole
              .or(() -> services.photographer().look(ScanScope.PAGE))
              .map(PageSnapshot::view)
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
    StepRunner.guarded(work)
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
    failure = failure.or(() -> Optional.of(CleanFailure.of(fault, run.guards.text())));
  }

  private RunResult record() {
    run.finished = true;
    failure.map(Failure::code).ifPresent(run.log::failed);
    Duration duration = Duration.ofNanos(System.nanoTime() - run.started);
    Scenario export = run.exported();
    writes = run.gate.log().all();
    Signals signals = RunSignals.of(run);
    ObjectNode json = ResultJson.of(this, signals, duration);
    Optional<Fault> unrecorded = StepRunner.guarded(() -> run.record.finish(json, export));
    unrecorded.ifPresent(this::fail);
    var result =
        new RunOutcome(
            failure,
            steps,
            run.skipped,
            run.relaxedGuards(),
            writes,
            run.gate.log().sentSecrets(),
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
