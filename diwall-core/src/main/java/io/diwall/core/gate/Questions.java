package io.diwall.core.gate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.Question;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.result.RecordedQuestion;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts a run's questions to its approver, and keeps them on record. Wording one takes the guards,
 * so it is put by the thread that drives the run, whose deadlines stand still meanwhile.
 */
final class Questions {
  /** A page that keeps asking must not keep a step from ending, nor wear a person down. */
  private static final int MAX_PER_STEP = 10;

  private static final int MAX_RECORDED = 1_000;
  private static final OwnersAnswer NO_ANSWER =
      OwnersAnswer.unanswered("the approver did not answer");

  /**
   * A question that has not been worded yet.
   *
   * @param always stores an answer for good; empty if that cannot be done
   */
  record Asking(
      @Nullable GatedStep step,
      Supplier<Doubt> doubt,
      Supplier<Optional<Path>> capture,
      Optional<Runnable> always) {}

  private record Held(Asking asking, CompletableFuture<OwnersAnswer> verdict) {}

  private final Settings.Requests settings;
  private final TextGuard text;
  private final Queue<Held> waiting = new ConcurrentLinkedQueue<>();
  private final Queue<Supplier<Question>> unworded = new ConcurrentLinkedQueue<>();
  private final List<Question> recorded = new ArrayList<>();
  private final AtomicInteger asked = new AtomicInteger();
  private int givenToSteps;
  private volatile Runnable onHeld = () -> {};
  private volatile boolean closed;

  Questions(Settings.Requests settings, TextGuard text) {
    this.settings = settings;
    this.text = text;
  }

  void whenHeld(Runnable action) {
    onHeld = action;
  }

  void newStep() {
    asked.set(0);
  }

  /** Leaves a question for the thread that drives the run. Any thread may call this. */
  CompletableFuture<OwnersAnswer> hold(Asking asking) {
    var held = new Held(asking, new CompletableFuture<>());
    if (asked.incrementAndGet() > MAX_PER_STEP) {
      held.verdict()
          .complete(OwnersAnswer.unanswered("one step may ask " + MAX_PER_STEP + " times at most"));
    } else if (settings.approver() == null) {
      drop(held, OwnersAnswer.unanswered("there is no approver to ask"));
    } else {
      waiting.add(held);
      if (closed) {
        dropWaiting();
      }
      onHeld.run();
    }
    return held.verdict();
  }

  /** Returns whether there was a question. */
  boolean putAll(BooleanSupplier abandoned) {
    boolean any = false;
    for (Held next = waiting.poll(); next != null; next = waiting.poll()) {
      Asking asking = next.asking();
      OwnersAnswer verdict = Deadline.standingStill(() -> put(asking, abandoned));
      next.verdict().complete(verdict);
      if (verdict.equals(NO_ANSWER)) {
        // Nobody is there for the others either.
        dropWaiting();
      }
      any = true;
    }
    return any;
  }

  void close() {
    closed = true;
    dropWaiting();
  }

  /** Every question so far. */
  List<Question> all() {
    for (Supplier<Question> next = unworded.poll(); next != null; next = unworded.poll()) {
      if (recorded.size() < MAX_RECORDED) {
        recorded.add(next.get());
      }
    }
    return List.copyOf(recorded);
  }

  /** The questions that no step has reported yet. */
  List<Question> takeForStep() {
    List<Question> all = all();
    List<Question> news = List.copyOf(all.subList(givenToSteps, all.size()));
    givenToSteps = all.size();
    return news;
  }

  private void dropWaiting() {
    for (Held held = waiting.poll(); held != null; held = waiting.poll()) {
      drop(held, NO_ANSWER);
    }
  }

  private void drop(Held held, OwnersAnswer verdict) {
    Asking asking = held.asking();
    unworded.add(
        () -> recordOf(asking, worded(asking, Optional.empty()), verdict, Optional.empty()));
    held.verdict().complete(verdict);
  }

  private OwnersAnswer put(Asking asking, BooleanSupplier abandoned) {
    OpenQuestion question;
    try {
      question = worded(asking, asking.capture().get());
    } catch (RuntimeException e) {
      return OwnersAnswer.unanswered("the question could not be put (" + Fault.of(e).code() + ")");
    }
    Optional<String> note = Optional.empty();
    OwnersAnswer verdict = NO_ANSWER;
    try {
      Optional<Approver.Answer> answer = await(question, abandoned);
      note =
          answer
              .flatMap(Approver.Answer::note)
              .map(words -> Texts.cut(text.own(words).toString(), 1_000));
      verdict = answer.map(given -> verdictOf(given, asking)).orElse(NO_ANSWER);
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      verdict =
          OwnersAnswer.unanswered(
              cause instanceof DiwallException own
                  ? own.getMessage()
                  : "the approver threw " + cause.getClass().getName());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Question record = recordOf(asking, question, verdict, note);
    unworded.add(() -> record);
    return verdict;
  }

  /** An "always" that cannot be stored lasts as long as a yes does. */
  private static OwnersAnswer verdictOf(Approver.Answer answer, Asking asking) {
    if (!answer.outcome().isApproval()) {
      return new OwnersAnswer(Question.Outcome.REFUSED, "the approver said no");
    }
    boolean stored =
        answer.outcome() == Question.Outcome.APPROVED_ALWAYS
            && asking.always().filter(store -> Fault.caught(store).isEmpty()).isPresent();
    return new OwnersAnswer(
        stored ? Question.Outcome.APPROVED_ALWAYS : Question.Outcome.APPROVED, "");
  }

  private OpenQuestion worded(Asking asking, Optional<Path> capture) {
    return new OpenQuestion(
        asking.doubt().get(),
        Optional.ofNullable(asking.step())
            .filter(step -> step.index.isPresent())
            .map(step -> text.own(step.description.toString()).toString()),
        capture,
        asking.always().isPresent(),
        Instant.now().plus(Deadline.bounded(settings.approvalTimeout())));
  }

  private static Question recordOf(
      Asking asking, OpenQuestion question, OwnersAnswer verdict, Optional<String> note) {
    GatedStep step = asking.step();
    return new RecordedQuestion(
        question.kind(),
        step == null ? OptionalInt.empty() : step.index,
        question.words(),
        verdict.outcome(),
        note,
        question.capture());
  }

  /** Empty if no answer comes in time. */
  private Optional<Approver.Answer> await(OpenQuestion question, BooleanSupplier abandoned)
      throws ExecutionException, InterruptedException {
    var answer =
        new FutureTask<>(
            () -> requireNonNull(requireNonNull(settings.approver()).answer(question)));
    var thread = new Thread(answer, "diwall-approver");
    thread.setDaemon(true);
    thread.start();
    long start = System.nanoTime();
    try {
      while (Duration.ofNanos(System.nanoTime() - start).compareTo(settings.approvalTimeout()) < 0
          && !abandoned.getAsBoolean()) {
        try {
          return Optional.of(answer.get(50, TimeUnit.MILLISECONDS));
        } catch (TimeoutException stillThinking) {
          // The browser may have been closed meanwhile.
        }
      }
      return Optional.empty();
    } finally {
      answer.cancel(true);
    }
  }
}
