package io.diwall.core.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Signals;
import io.diwall.Write;
import io.diwall.core.page.PageServices;
import io.diwall.core.pipeline.FinishedStep;
import io.diwall.core.pipeline.RunContext;
import io.diwall.core.result.CleanFailure;
import io.diwall.core.result.FinalPage;
import io.diwall.core.result.RunFacts;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import io.diwall.core.vault.VaultSource;
import io.diwall.core.wire.ResultJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends a run: the last look at its page, the saved login, the result, the report and the journal.
 */
final class RunFinisher {
  private static final Logger LOG = LoggerFactory.getLogger(RunFinisher.class);

  private final Run run;
  private final RunContext context;
  private final Ending ending;
  private final List<FinishedStep> steps;
  private Optional<Failure> failure;
  private FinalPage page = FinalPage.NONE;
  private Optional<RunFacts.SavedLoginFile> savedLogin = Optional.empty();
  private boolean textWithheld;

  private RunFinisher(Run run, Ending ending) {
    this.run = run;
    this.context = run.context;
    this.ending = ending;
    this.steps = run.state.steps();
    this.failure = ending.failure();
  }

  /**
   * @param captures whether to take the final ones, which a session has no need of
   */
  static RunResult finish(Run run, Ending ending, boolean captures) {
    // Files and the browser's thread cannot be used while the flag is up.
    boolean interrupted = Thread.interrupted();
    try {
      var finisher = new RunFinisher(run, ending);
      try {
        run.servicesIfAny().ifPresent(services -> finisher.leave(services, captures, interrupted));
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
      if (!run.isFinished()) {
        var finisher = new RunFinisher(run, Ending.of(Optional.of(failureFor(run, e))));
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
        run.context.guards().text()::own);
  }

  private void leave(PageServices services, boolean captures, boolean interrupted) {
    var look = new LastLook(run, this::attempt);
    page = look.page();
    if (context.isStopped()
        || failure.filter(reason -> reason.code().equals(ErrorCodes.BROWSER_LOST)).isPresent()) {
      return;
    }
    services.effects().takeIn();
    if (interrupted) {
      services.text().leavePageAlone();
    } else {
      services.text().outdate();
      attempt(() -> services.downloads().save(false));
      if (services.browser().usableTab().isPresent()) {
        if (captures) {
          look.capture(failure.isPresent(), captureOfFailedStep());
        }
        look.read();
        page = look.page();
      }
    }
    run.login.keep(services.browser());
    context
        .options()
        .saveLogin()
        .ifPresent(file -> attempt(() -> savedLogin = Optional.of(run.saveLogin(file))));
    // What happened after the last step, or in a run without steps, still belongs on record.
    services
        .text()
        .reporting(true, services.effects()::report)
        .forEach(effect -> context.warnings().add("Outside any step: " + effect.description()));
  }

  private Optional<Path> captureOfFailedStep() {
    return steps.stream()
        .filter(step -> !step.succeeded())
        .flatMap(step -> step.capture().stream())
        .findFirst();
  }

  /**
   * The first failure is the one that is reported. A page that closes or asks something now fails
   * nothing.
   */
  private void attempt(Runnable work) {
    Optional<Fault> fault = Fault.caught(work);
    textWithheld |= fault.filter(met -> met.is(ErrorCodes.TREE_WITHHELD)).isPresent();
    fault
        .filter(met -> !met.is(ErrorCodes.DIALOG_OPEN, ErrorCodes.TREE_WITHHELD))
        .ifPresent(this::fail);
  }

  private void fail(Fault fault) {
    if (failure.isEmpty()) {
      Fault told =
          fault.is(ErrorCodes.WRITE_FAILED) && steps.stream().anyMatch(FinishedStep::succeeded)
              ? fault.preceding("The page took the run's steps, so do not repeat them.")
              : fault;
      failure = Optional.of(CleanFailure.of(told, context.guards().text()::own));
    }
  }

  private RunResult record() {
    context.record().awaitCapture();
    Duration duration = run.finish();
    failure.map(Failure::code).ifPresent(run.log::failed);
    Scenario export = run.exported();
    context.record().warnings().all().forEach(context.warnings()::add);
    RunFacts facts = facts(duration);
    ObjectNode json = ResultJson.write(facts);
    Optional<Fault> unrecorded = Fault.caught(() -> context.record().finish(json, export));
    unrecorded.ifPresent(this::fail);
    RunFacts last = unrecorded.isEmpty() ? facts : facts(duration);
    ObjectNode lastJson = unrecorded.isEmpty() ? json : ResultJson.write(last);
    if (unrecorded.isPresent() && !Files.isRegularFile(last.report())) {
      ResultJson.dropReport(lastJson);
    }
    var result =
        new FinishedRun(
            last, List.copyOf(steps), context.record().directory(), export, lastJson.toString());
    LOG.debug("Run {} ended: {}", result.operationId(), failure.map(Failure::code).orElse("done"));
    context.console().ifPresent(console -> console.end(outcome(), page.capture()));
    context.tell(listener -> listener.runFinished(result));
    return result;
  }

  private String outcome() {
    return failure
        .map(
            reason ->
                reason.code().equals(ErrorCodes.STOPPED_BY_OWNER)
                    ? "Stopped: " + reason.found()
                    : "Failed: " + Texts.cut(reason.found(), 200))
        .orElse("Ended");
  }

  private RunFacts facts(Duration duration) {
    List<Write> writes = context.gate().log().all();
    Signals signals = RunSignals.of(run, ending.cap(), textWithheld);
    VaultSource vault = VaultSource.of(context.settings().guards().vault());
    return new RunFacts(
        context.record().operationId(),
        context.record().report(),
        duration,
        failure,
        steps.stream().map(FinishedStep::facts).toList(),
        ending.skipped(),
        ending.expired(),
        writes,
        context.gate().log().sentSecrets(),
        context.gate().questions(),
        signals,
        page,
        savedLogin,
        run.login.drift(),
        new RunFacts.Circumstances(
            context.settings(),
            run.scenario.header(),
            run.profile,
            vault.directory(),
            vault.source(),
            run.relaxedGuards(),
            run.state.models(),
            run.state.usedDomClick(),
            run.servicesIfAny().filter(open -> open.photographer().hasTruncated()).isPresent(),
            context.guards().text().redactions()));
  }
}
