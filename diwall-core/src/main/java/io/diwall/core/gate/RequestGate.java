package io.diwall.core.gate;

import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.RequestPolicy;
import io.diwall.Write.Decision;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.network.RequestJudge;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.request.JudgedRequest;
import io.diwall.core.guard.request.RequestFields;
import io.diwall.core.guard.request.RequestGuard;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawRequest;
import io.diwall.core.text.Texts;
import io.diwall.internal.Kind;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges each request of one context, puts it on record with its step, and holds it if asked to.
 */
public final class RequestGate implements RequestJudge {
  /** A beacon, or a worker's request, leaves a moment after the page has taken the input. */
  private static final long LINGER_MILLIS = 60;

  private static final long ANSWER_MILLIS = 2_000;
  private static final int MAX_ROUTINES = 10_000;

  private final Settings.Requests settings;
  private final RequestGuard guard;
  private final TextGuard text;
  private final Function<MaskedImage, Path> saveCapture;
  private final WriteLog log;
  private final Questions questions;

  /** What the page has been seen to send by itself. */
  private final Set<Integer> routines = ConcurrentHashMap.newKeySet();

  private volatile boolean hasRefused;
  private volatile @Nullable GatedStep current;
  private volatile @Nullable GatedStep lastThatActed;
  private volatile WriteLog.@Nullable Answer lastApproved;

  public RequestGate(
      Settings.Requests settings, Guards guards, Function<MaskedImage, Path> saveCapture) {
    this.settings = settings;
    this.guard = new RequestGuard(settings, guards.secrets().owned());
    this.text = guards.text();
    this.saveCapture = saveCapture;
    this.log = new WriteLog(text, new RequestFields(text, guards.secrets()));
    this.questions = new Questions(settings);
  }

  public WriteLog log() {
    return log;
  }

  /** Whether a policy, an approver or the confinement of secrets has stopped a request. */
  public boolean hasRefused() {
    return hasRefused;
  }

  /** Whether a person may be shown a capture. None can be taken while a form is held. */
  public boolean mayAsk() {
    return settings.approver() != null && !settings.policies().isEmpty();
  }

  /** Runs {@code action}, on any thread, whenever a request starts to wait for the approver. */
  public void whenHeld(Runnable action) {
    questions.whenHeld(action);
  }

  /**
   * Puts the requests that follow a step's input down to that step.
   *
   * @param index empty for the first page, which is no step
   */
  public void beginStep(
      OptionalInt index,
      Kind kind,
      StepActivity activity,
      CleanText description,
      Optional<MaskedImage> picture) {
    lastThatActed = actingStep();
    current = new GatedStep(index, kind, activity, description, picture);
    lastApproved = null;
    questions.newStep();
  }

  /** Waits for the last requests of a step that has acted, if any could be refused. */
  public void linger(BrowsingContext browser) {
    if (enforces()) {
      browser.sleep(Deadline.inMillis(LINGER_MILLIS));
      do {
        WriteLog.Answer approved = lastApproved;
        browser.await(Deadline.inMillis(ANSWER_MILLIS), () -> approved == null || approved.over);
      } while (questions.putAll(browser::isLost));
    }
  }

  /** Returns why the step failed, if a request of its own was refused. */
  public Optional<Fault> endStep() {
    return Optional.ofNullable(current)
        .flatMap(GatedStep::end)
        .map(
            refusal ->
                new Fault(
                    ErrorCodes.REQUEST_REFUSED,
                    "the request gate to allow "
                        + log.method(refusal.request().method())
                        + " "
                        + Texts.quote(log.address(refusal.request().url(), current), 200),
                    "it was refused (" + refusal.rule() + ")",
                    "That request was not sent, whatever the page shows. Do not look for a way"
                        + " around: only the owner can allow it."));
  }

  @Override
  public boolean enforces() {
    return settings.enforces();
  }

  @Override
  public void whenReadsMatter(Runnable action) {
    guard.secrets().whenAny(action);
  }

  @Override
  public Ruling judge(RawRequest raw, Purpose purpose) {
    var passage = new Passage(guard.judge(raw), purpose);
    RequestPolicy.Decision decision = passage.request.decision();
    switch (decision.kind()) {
      case ALLOW -> passage.decide(Decision.ALLOWED, "");
      case DENY -> passage.decide(Decision.REFUSED, decision.rule());
      case ASK -> questions.hold(passage::question, passage::take);
    }
    return new Ruling(passage.passes, passage.isListed() ? passage::answered : null);
  }

  @Override
  public boolean outsideAllowList(RawRequest raw, Purpose purpose) {
    JudgedRequest request = guard.judge(raw);
    if (request.decision().kind() != RequestPolicy.Decision.Kind.ALLOW) {
      new Passage(request, purpose).decide(Decision.REFUSED, "the allow-list");
      return false;
    }
    log.addSecrets(request, Decision.REFUSED);
    if (request.isWrite()) {
      log.add(request, actingStep(), Decision.REFUSED, "the allow-list");
    }
    return true;
  }

  @Override
  public void hunt(RawRequest raw) {
    log.addSecrets(guard.judge(raw), Decision.ALLOWED);
  }

  @Override
  public void attend(BooleanSupplier browserLost) {
    questions.putAll(browserLost);
  }

  @Override
  public void close() {
    questions.close();
  }

  private @Nullable GatedStep actingStep() {
    GatedStep now = current;
    return now != null && now.hasActed() ? now : lastThatActed;
  }

  /** One request, from its arrival to its answer. */
  private final class Passage {
    final JudgedRequest request;
    final CompletableFuture<Boolean> passes = new CompletableFuture<>();
    private final Purpose purpose;
    private final @Nullable GatedStep step = actingStep();
    private final GatedStep.Link link;
    private volatile WriteLog.@Nullable Answer answer;

    Passage(JudgedRequest request, Purpose purpose) {
      this.request = request;
      this.purpose = purpose;
      if (!enforces() || !isListed() || step == null) {
        link = GatedStep.Link.NONE;
        return;
      }
      int likeness = request.likeness();
      link = step.linkOf(request, purpose, routines.contains(likeness));
      if (!step.isUnderWay() && routines.size() < MAX_ROUTINES) {
        routines.add(likeness);
      }
    }

    boolean isListed() {
      return request.isWrite() || request.decision().kind() != RequestPolicy.Decision.Kind.ALLOW;
    }

    Question question() {
      Optional<GatedStep> taking = Optional.ofNullable(step);
      return new Question(
          log.method(request.method()),
          text.url(request.url()).toString(),
          log.fieldsOf(request, step),
          taking
              .filter(taken -> taken.index.isPresent())
              .map(taken -> text.own(taken.description.toString()).toString()),
          text.own(request.decision().rule()).toString(),
          taking.flatMap(taken -> taken.picture).map(saveCapture));
    }

    void take(Questions.Outcome outcome) {
      String rule = request.decision().rule();
      if (outcome.approved()) {
        decide(Decision.APPROVED, rule);
        lastApproved = answer;
      } else {
        decide(Decision.REFUSED, rule + "; " + outcome.words());
      }
    }

    void decide(Decision decision, String rule) {
      if (decision == Decision.REFUSED) {
        hasRefused = true;
      }
      log.addSecrets(request, decision);
      answer = isListed() ? log.add(request, step, decision, rule) : null;
      if (step != null && decision == Decision.REFUSED) {
        step.refused(new GatedStep.Refusal(request, rule), link);
      } else if (step != null) {
        step.passed(request.isWrite(), purpose, link);
      }
      passes.complete(decision != Decision.REFUSED);
    }

    void answered(int status) {
      Optional.ofNullable(answer).ifPresent(awaited -> awaited.take(status));
    }
  }
}
