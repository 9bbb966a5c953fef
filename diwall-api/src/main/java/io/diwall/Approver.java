package io.diwall;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Answers for the owner when a {@link RequestPolicy} asks. The request is held meanwhile, and the
 * step's deadline stands still.
 *
 * <p>It runs on a thread of its own, one question at a time for each run, and must not call that
 * run's session. An exception counts as a refusal, for which a {@link DiwallException} gives the
 * reason. So does the end of the question's time, at which the thread is interrupted.
 */
@FunctionalInterface
public interface Approver {

  /** Returns whether the request may be sent, this once. */
  boolean approves(Request request);

  /** A request that is held. Immutable and cleaned; the address and fields are the page's words. */
  interface Request {
    /** Returns the method, or {@code WEBSOCKET}. */
    String method();

    /** Returns the address without its query. */
    String url();

    /** Returns the fields, as {@link Write#fields()} does. */
    Map<String, List<String>> fields();

    /** Returns the last step that acted on the page, in words; empty before the first. */
    Optional<String> step();

    /** Returns the rule that asks. */
    String rule();

    /** Returns the masked viewport as it was just before that step, if the run takes captures. */
    Optional<Path> capture();

    /** Returns all of this in a few lines for a person, with the page's words in double quotes. */
    String summary();
  }
}
