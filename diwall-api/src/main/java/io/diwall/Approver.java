package io.diwall;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Answers for the owner when Diwall cannot know whether something is wanted. What is asked about
 * waits meanwhile, and the step's deadline stands still. With no approver, the answer is no.
 *
 * <p>It runs on a thread of its own, one question at a time for each run, and must not call that
 * run's session. An exception counts as a refusal, for which a {@link DiwallException} gives the
 * reason. So does the end of the question's time, at which the thread is interrupted.
 */
@FunctionalInterface
public interface Approver {
  /**
   * Returns whether it may go ahead. The question's {@link Question.Kind} says how long a yes
   * lasts.
   */
  boolean approves(Request request);

  /** Returns the answer. Override this too, to answer "always" or add a word for the agent. */
  default Answer answer(Request request) {
    return approves(request) ? Answer.yes() : Answer.no();
  }

  /** A question that waits. Immutable and cleaned; the address and fields are the page's words. */
  interface Request {
    /** Returns what is asked. */
    Question.Kind kind();

    /** Returns the method of a held request, or {@code WEBSOCKET}. Empty if no request is held. */
    String method();

    /** Returns where something would be sent or typed, without the query. */
    String url();

    /** Returns what would be sent or typed, as {@link Write#fields()} does. */
    Map<String, List<String>> fields();

    /** Returns the step that led to it, in words; empty before the first. */
    Optional<String> step();

    /** Returns the rule that asks, or Diwall's own reason. */
    String rule();

    /** Returns the masked viewport as it was just before, if the run takes captures. */
    Optional<Path> capture();

    /** Returns whether {@link Answer#always()} would be kept beyond this session. */
    boolean offersAlways();

    /** Returns when the lack of an answer will count as no. */
    Instant expires();

    /** Returns all of this in a few lines for a person, with the page's words in double quotes. */
    String summary();
  }

  /** An owner's answer. Immutable. */
  final class Answer {
    private final Question.Outcome outcome;
    private final Optional<String> note;

    private Answer(Question.Outcome outcome, Optional<String> note) {
      this.outcome = outcome;
      this.note = note;
    }

    /** Lets it go ahead. */
    public static Answer yes() {
      return new Answer(Question.Outcome.APPROVED, Optional.empty());
    }

    /** Lets it go ahead, and stores that in the vault. Where that is not offered, it is a yes. */
    public static Answer always() {
      return new Answer(Question.Outcome.APPROVED_ALWAYS, Optional.empty());
    }

    /** Refuses it. */
    public static Answer no() {
      return new Answer(Question.Outcome.REFUSED, Optional.empty());
    }

    /** Returns this answer with a word for the agent, which also goes on record. */
    public Answer saying(String words) {
      return new Answer(outcome, Optional.of(words.strip()).filter(text -> !text.isEmpty()));
    }

    /** Returns what was decided. */
    public Question.Outcome outcome() {
      return outcome;
    }

    /** Returns the word for the agent. */
    public Optional<String> note() {
      return note;
    }
  }
}
