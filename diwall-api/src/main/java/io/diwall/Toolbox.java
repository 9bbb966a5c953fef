package io.diwall;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A browser as tools for a model, in no framework's terms: names, descriptions, JSON Schemas and a
 * call. It owns one {@link Session}, which its {@code open} tool starts. Thread-safe: calls take
 * turns.
 */
public interface Toolbox extends AutoCloseable {
  /** Returns the tools to offer the model. */
  List<Tool> tools();

  /**
   * Runs a tool. It does not throw for a malformed call or a failed action: the reply tells the
   * model what to correct. Interrupting the calling thread ends a wait, and no further step begins.
   *
   * @param name the tool's name
   * @param arguments a JSON object; null or blank for none
   */
  Reply call(String name, @Nullable String arguments);

  /** Returns the session, once a page has been opened: for its report, export and signals. */
  Optional<Session> session();

  /**
   * Adds an approver, beside the runner's, to the sessions that are opened from now on. An MCP
   * server adds its client's user in this way, so a toolbox that wraps another should pass it on.
   */
  default void addApprover(Approver approver) {}

  /** Closes the session, but not the runner. */
  @Override
  void close();

  /** How much of the page an acting tool returns. {@code observe} always gives all. */
  enum Replies {
    /** The whole viewport. */
    FULL,
    /** What the model has not been told yet, as in {@link View#since}. */
    CHANGES
  }

  /** What a model is told about one tool. */
  interface Tool {
    /** Returns the name to call it by. */
    String name();

    /** Returns what it does. */
    String description();

    /** Returns the JSON Schema of its arguments. */
    String inputSchema();

    /** Returns {@code name}, {@code description} and the schema as {@code parameters}, in JSON. */
    String toJson();

    /** Returns whether it only looks, so that a host need not ask before running it. */
    boolean isReadOnly();
  }

  /** What a call gives the model. */
  interface Reply {
    /** Returns the cleaned, bounded text. */
    String text();

    /** Returns the masked and marked viewport, if images are on and the model asked for one. */
    Optional<MaskedImage> image();

    /** Returns whether the call was malformed or its action failed. */
    boolean isError();
  }
}
