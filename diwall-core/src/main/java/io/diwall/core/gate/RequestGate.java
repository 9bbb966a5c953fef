package io.diwall.core.gate;

import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.Question;
import io.diwall.RequestPolicy;
import io.diwall.Write;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.network.RequestJudge;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.request.JudgedRequest;
import io.diwall.core.guard.request.RequestFields;
import io.diwall.core.guard.request.RequestGuard;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.journal.RunFiles;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.secrets.known.OwnedSecrets;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawRequest;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.CaptureNames;
import io.diwall.internal.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Judges each request of one context, puts it on record with its step, and holds it if asked to.
 */
public final class RequestGate implements RequestJudge {
  /** A beacon, or a worker's request, leaves a moment after the page has taken the input. */
  private static final long LINGER_MILLIS = 60;

  private static final long ANSWER_MILLIS = 2_000;
  private static final int MAX_REMEMBERED = 10_000;

  private final Settings.Requests settings;
  private final RequestGuard guard;
  private final TextGuard text;
  private final Credentials credentials;
  private final RunFiles files;
  private final WriteLog log;
  private final Questions questions;
  private final NamedSites sites;
  private final SingleSignOn signOn;

  /** What the page has been seen to send by itself. */
  private final Set<Integer> routines = ConcurrentHashMap.newKeySet();

  private final Map<Objection, CompletableFuture<OwnersAnswer>> verdicts =
      new ConcurrentHashMap<>();

  /** Objections that no click or key has caused, as those to a script that records the session. */
  private final Set<Objection> inBackground = ConcurrentHashMap.newKeySet();

  private volatile boolean hasRefused;
  private volatile Runnable onRefused = () -> {};
  private volatile @Nullable GatedStep current;
  private volatile @Nullable GatedStep lastThatActed;
  private volatile WriteLog.@Nullable Answer lastApproved;

  public RequestGate(Settings settings, List<String> allowedByRun, Guards guards, RunFiles files) {
    this.settings = settings.requests();
    this.guard = new RequestGuard(this.settings, guards.secrets().owned());
    this.text = guards.text();
    this.credentials = guards.credentials();
    this.files = files;
    this.log = new WriteLog(text, new RequestFields(text, guards.secrets()));
    this.questions = new Questions(this.settings, text);
    this.sites = new NamedSites(settings, allowedByRun, credentials);
    this.signOn = new SingleSignOn(credentials);
  }

  public WriteLog log() {
    return log;
  }

  public NamedSites sites() {
    return sites;
  }

  /** Every question so far. */
  public List<Question> questions() {
    return questions.all();
  }

  /** The questions that no step has reported yet. */
  public List<Question> takeQuestionsForStep() {
    return questions.takeForStep();
  }

  /** Whether any request has been stopped, other than by the allow-list. */
  public boolean hasRefused() {
    return hasRefused;
  }

  /** Whether a rule may ask, so that a capture before each step is worth its time. */
  public boolean mayAsk() {
    return settings.approver() != null && !settings.policies().isEmpty();
  }

  /** Runs {@code action}, on any thread, whenever a request starts to wait for the approver. */
  public void whenHeld(Runnable action) {
    questions.whenHeld(action);
  }

  /** Runs {@code action}, on any thread, whenever a request is stopped. */
  public void whenRefused(Runnable action) {
    onRefused = action;
  }

  /**
   * Asks about the current step itself, and waits for the answer.
   *
   * @param capture shows the page, if there is anyone to show it to
   */
  public OwnersAnswer ask(Doubt doubt, Supplier<Optional<Path>> capture, BrowsingContext browser) {
    Optional<Path> shown = settings.approver() == null ? Optional.empty() : capture.get();
    CompletableFuture<OwnersAnswer> verdict =
        questions.hold(new Questions.Asking(current, () -> doubt, () -> shown, Optional.empty()));
    questions.putAll(browser::isLost);
    return verdict.join();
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

  /**
   * Waits for the last requests of a step that has acted, and for the answers to those approved.
   */
  public void linger(BrowsingContext browser) {
    if (enforces()) {
      browser.sleep(Deadline.inMillis(LINGER_MILLIS));
    }
    do {
      WriteLog.Answer approved = lastApproved;
      browser.await(Deadline.inMillis(ANSWER_MILLIS), () -> approved == null || approved.over);
    } while (questions.putAll(browser::isLost));
  }

  /** Returns why the step failed, if a request of its own was refused. */
  public Optional<Fault> endStep() {
    return Optional.ofNullable(current).flatMap(GatedStep::end).map(this::faultOf);
  }

  private Fault faultOf(GatedStep.Refusal refusal) {
    return new Fault(
        ErrorCodes.REQUEST_REFUSED,
        "the request gate to allow "
            + log.method(refusal.request().method())
            + " "
            + Texts.quote(log.address(refusal.request().url(), current), 200),
        "it was refused (" + refusal.rule() + ")",
        CleanText.of(
            "That request was not sent, whatever the page shows. Do not look for a way around: only"
                + " the owner can allow it%s",
            refusal
                .remedy()
                .map(remedy -> CleanText.of(", with: %s", text.own(remedy)))
                .orElse(CleanText.of("."))));
  }

  /** How the owner can allow what was kept from other sites. */
  public List<String> remedies() {
    return verdicts.entrySet().stream()
        .filter(asked -> asked.getValue().isDone() && !asked.getValue().join().approved())
        .flatMap(asked -> asked.getKey().remedy().stream())
        .map(remedy -> text.own(remedy).toString())
        .sorted()
        .limit(5)
        .toList();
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
  public boolean searchesRequestsTo(String origin) {
    return guard.secrets().anyForeignTo(origin);
  }

  @Override
  public Ruling judge(RawRequest raw, Purpose purpose) {
    JudgedRequest request = guard.judge(raw);
    RequestPolicy.Decision decision = request.decision();
    boolean denied = decision.kind() == RequestPolicy.Decision.Kind.DENY;
    List<Objection> objections = denied ? List.of() : objectionsTo(request);
    var passage = new Passage(request, purpose, denied || !objections.isEmpty());
    if (denied) {
      passage.refuse(decision.rule(), Optional.empty());
    } else {
      passage.clear(objections.iterator(), "");
    }
    return passage.ruling();
  }

  @Override
  public Ruling witness(RawRequest raw, Purpose purpose) {
    var passage = new Passage(guard.judge(raw), purpose, false);
    passage.pass("");
    return passage.ruling();
  }

  private List<Objection> objectionsTo(JudgedRequest request) {
    String origin = text.origin(request.origin()).orElse("");
    var objections = new ArrayList<Objection>();
    request
        .secretsLeavingTheirSite()
        .forEach(secret -> objections.add(Objection.ofSecret(origin, secret)));
    if (sites.isModelsChoice(origin)) {
      objections.add(Objection.ofUnnamedSite(origin));
    }
    // An owner who drives needs no yes from themselves. The two above happen out of their sight.
    GatedStep step = current;
    if (request.decision().kind() == RequestPolicy.Decision.Kind.ASK
        && (step == null || !step.isOwnersTurn())) {
      objections.add(Objection.ofRule(origin, request.decision().rule()));
    }
    return objections;
  }

  @Override
  public boolean outsideAllowList(RawRequest raw, Purpose purpose) {
    JudgedRequest request = guard.judge(raw);
    if (request.decision().kind() != RequestPolicy.Decision.Kind.ALLOW) {
      new Passage(request, purpose, true).refuse("the allow-list", Optional.empty());
      return false;
    }
    log.addSecrets(request, Write.Decision.REFUSED);
    if (request.isWrite()) {
      log.add(request, actingStep(), Write.Decision.REFUSED, "the allow-list");
    }
    return true;
  }

  @Override
  public void stopped(RawRequest raw) {
    JudgedRequest request = guard.judge(raw);
    log.addSecrets(request, Write.Decision.REFUSED);
    if (request.isWrite()) {
      log.add(request, actingStep(), Write.Decision.REFUSED, "the browser's own request");
    }
  }

  @Override
  public void searchForSecrets(RawRequest raw) {
    log.addSecrets(guard.judge(raw), Write.Decision.ALLOWED);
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
    private final JudgedRequest request;
    private final Purpose purpose;
    private final boolean listed;
    private final CompletableFuture<Boolean> passes = new CompletableFuture<>();
    private final @Nullable GatedStep step = actingStep();
    private GatedStep.Link link = GatedStep.Link.NONE;
    private volatile WriteLog.@Nullable Answer answer;

    Passage(JudgedRequest request, Purpose purpose, boolean contested) {
      this.request = request;
      this.purpose = purpose;
      this.listed = contested || request.isWrite();
      if (listed && step != null) {
        // Telling a heartbeat costs a pass over the body, which only a refusal needs.
        int likeness = enforces() || contested ? request.likeness() : 0;
        link = step.linkOf(request, purpose, likeness != 0 && routines.contains(likeness));
        if (!step.isUnderWay() && routines.size() < MAX_REMEMBERED) {
          routines.add(likeness);
        }
      }
    }

    Ruling ruling() {
      return new Ruling(passes, listed ? this::answered : null);
    }

    /**
     * Asks about each objection in turn.
     *
     * @param approvedBy the last one that got a yes; empty if there was none
     */
    void clear(Iterator<Objection> objections, String approvedBy) {
      if (!objections.hasNext()) {
        pass(approvedBy);
        return;
      }
      Objection objection = objections.next();
      var unused =
          verdictOn(objection)
              .thenAccept(
                  verdict -> {
                    objection.secret().ifPresent(credentials::noteAskedAbout);
                    if (!verdict.approved()) {
                      refuse(objection.rule() + "; " + verdict.words(), objection.remedy());
                      return;
                    }
                    if (objection.kind() == Question.Kind.DATA_TO_AN_UNNAMED_SITE) {
                      sites.name(objection.origin());
                    }
                    clear(objections, objection.rule());
                  });
    }

    /**
     * A script that sends at every key is asked about once, and fails no step. What a click or a
     * key sends is asked about again after a no, since the owner may want it after all.
     */
    private CompletableFuture<OwnersAnswer> verdictOn(Objection objection) {
      if (!objection.isRemembered()) {
        return questions.hold(asking(objection));
      } else if (verdicts.size() >= MAX_REMEMBERED && !verdicts.containsKey(objection)) {
        return CompletableFuture.completedFuture(
            OwnersAnswer.unanswered("there were too many to ask"));
      }
      if (link != GatedStep.Link.FIRM
          && (step == null || !step.activates() || inBackground.contains(objection))) {
        link = GatedStep.Link.NONE;
      }
      if (link == GatedStep.Link.NONE) {
        inBackground.add(objection);
      }
      return verdicts.compute(
          objection,
          (key, before) ->
              before == null
                      || (link != GatedStep.Link.NONE
                          && before.isDone()
                          && !before.join().approved())
                  ? questions.hold(asking(objection))
                  : before);
    }

    private Questions.Asking asking(Objection objection) {
      return new Questions.Asking(
          step,
          () -> doubtOf(objection),
          // No capture can be taken while a form is held.
          () ->
              Optional.ofNullable(step)
                  .flatMap(taken -> taken.picture)
                  .map(image -> files.save(CaptureNames.QUESTION, image))
                  .or(files::lastCapture),
          objection.secret().flatMap(secret -> credentials.allowance(secret, objection.origin())));
    }

    private Doubt doubtOf(Objection objection) {
      String method = log.method(request.method());
      String url = log.address(request.url(), step);
      return new Doubt(
          objection.kind(),
          "The page wants to send " + method + " " + Texts.quote(url),
          method,
          url,
          log.fieldsOf(request, step),
          text.own(objection.rule()).toString());
    }

    void pass(String approvedBy) {
      record(approvedBy.isEmpty() ? Write.Decision.ALLOWED : Write.Decision.APPROVED, approvedBy);
      if (!approvedBy.isEmpty() && link != GatedStep.Link.NONE) {
        lastApproved = answer;
      }
      if (step != null) {
        step.passed(request, purpose, link);
        // A strength meter sends a password as it is typed, which changes nothing.
        if (!step.showedPieces()) {
          request.noteDelivery(
              () ->
                  Optional.ofNullable(answer)
                      .map(
                          given ->
                              given.over && given.status == 0 ? OwnedSecrets.FAILED : given.status)
                      .orElse(0));
        }
      }
      String origin = text.origin(request.origin()).orElse("");
      if (signOn.returnsToApplication(origin, request.isWrite(), purpose, step)) {
        sites.noteSignOn(origin);
      }
      passes.complete(true);
    }

    void refuse(String rule, Optional<String> remedy) {
      hasRefused = true;
      onRefused.run();
      record(Write.Decision.REFUSED, rule);
      if (step != null) {
        step.refused(new GatedStep.Refusal(request, rule, remedy), link);
      }
      passes.complete(false);
    }

    private void record(Write.Decision decision, String rule) {
      log.addSecrets(request, decision);
      answer = listed ? log.add(request, step, decision, rule) : null;
    }

    private void answered(int status) {
      Optional.ofNullable(answer).ifPresent(awaited -> awaited.take(status));
    }
  }
}
