package io.diwall;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/** A question for the owner, and what came of it. Immutable and cleaned. */
public interface Question {
  /** What can be asked. More may come. */
  enum Kind {
    /** A {@link RequestPolicy} asks about a request. A yes lets that one request go. */
    REQUEST,
    /** A page would send a vault secret to another site. A yes lasts for the session, or always. */
    SECRET_TO_ANOTHER_SITE,
    /**
     * A model would type a login password into a form that is no login. A yes lasts for the step.
     */
    PASSWORD_IN_A_FORM,
    /**
     * After a login, a model would give data to a site not named. A yes names it for the session.
     */
    DATA_TO_AN_UNNAMED_SITE,
    /**
     * A model would replace a vault entry that is no token of an agent's. A yes lasts for the step.
     */
    REPLACING_A_SECRET
  }

  /** How a question ends. */
  enum Outcome {
    APPROVED,
    APPROVED_ALWAYS,
    REFUSED,
    /** There was nobody to ask, or no answer in time, which counts as no. */
    UNANSWERED;

    /** Returns whether it went ahead. */
    public boolean isApproval() {
      return this == APPROVED || this == APPROVED_ALWAYS;
    }
  }

  /** Returns what was asked. */
  Kind kind();

  /** Returns the step that led to it, from 0; empty before the first. */
  OptionalInt step();

  /** Returns the question in a few lines, with the page's words in double quotes. */
  String summary();

  /** Returns how it ended. */
  Outcome outcome();

  /** Returns the owner's word for the agent. */
  Optional<String> note();

  /** Returns the masked capture that went with it. */
  Optional<Path> capture();
}
