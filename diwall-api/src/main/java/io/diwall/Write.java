package io.diwall;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A request that could change something: any but GET, HEAD and OPTIONS, the opening of a WebSocket,
 * and a read that the gate refused or asked about. Immutable and cleaned.
 */
public interface Write {

  /** What the gate did with a request. */
  enum Decision {
    /** Nothing stood in its way. */
    ALLOWED,
    /** It was held, and the approver let it go. */
    APPROVED,
    /** It was not sent. */
    REFUSED
  }

  /** Returns the index of the last step that had acted on the page; empty before the first. */
  OptionalInt step();

  /** Returns the method, {@code WEBSOCKET}, or {@code *} where many writes are only counted. */
  String method();

  /** Returns the address without its query, or {@code *} where many writes are only counted. */
  String url();

  /** Returns the values of the query, the form and the top-level JSON keys, cut short, by name. */
  Map<String, List<String>> fields();

  /** Returns the HTTP status, if the server had answered when this was reported. */
  OptionalInt status();

  /** Returns what the gate did. */
  Decision decision();

  /** Returns the rule that refused it or asked about it. */
  Optional<String> rule();

  /** Returns how many requests this stands for: more than one when a page sends many. */
  int count();

  /** Returns whether it left while the owner had taken over, after their first click or key. */
  default boolean byOwner() {
    return false;
  }
}
