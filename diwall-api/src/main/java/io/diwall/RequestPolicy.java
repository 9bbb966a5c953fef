package io.diwall;

import io.diwall.internal.Checks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides whether a request may leave the browser. It sees reads too, and each redirect hop.
 *
 * <p>The request waits, and so do those behind it: answer at once, and leave what takes time to an
 * {@link Approver}. Several threads may call a policy, and it must not call the runner. An
 * exception counts as a refusal.
 */
@FunctionalInterface
public interface RequestPolicy {

  /** Returns what happens to the request. */
  Decision decide(Request request);

  /** Returns a policy that refuses every {@linkplain Request#isWrite() write}. */
  static RequestPolicy readOnly() {
    return request -> request.isWrite() ? Decision.deny("read-only") : Decision.allow();
  }

  /**
   * A request as the page made it. <b>Nothing in it is cleaned</b>: like a {@link Sanitiser}, a
   * policy sees secrets, and must not log them.
   */
  interface Request {
    /** The method of a request that opens a WebSocket. */
    String WEBSOCKET = "WEBSOCKET";

    /** Returns the method in upper case, or {@link #WEBSOCKET}. */
    String method();

    /** Returns the address with its query. Of a {@code wss://} address only the origin is known. */
    String url();

    /** Returns whether the method is other than GET, HEAD and OPTIONS. */
    default boolean isWrite() {
      return !Set.of("GET", "HEAD", "OPTIONS").contains(method());
    }

    /** Returns a header, whose name may be given in any case. */
    Optional<String> header(String name);

    /** Returns the decoded values of the query, the form and the top-level JSON keys, by name. */
    Map<String, List<String>> fields();

    /** Returns whether the request may have fields that could not be read, as in a huge body. */
    boolean hasUnreadFields();
  }

  /** A policy's answer. */
  final class Decision {
    /** The answers, from the mildest to the strictest. */
    public enum Kind {
      /** The request goes. */
      ALLOW,
      /** The request is held until the {@link Approver} has answered. */
      ASK,
      /** The request is not sent. */
      DENY
    }

    private static final Decision ALLOW = new Decision(Kind.ALLOW, "");

    private final Kind kind;
    private final String rule;

    private Decision(Kind kind, String rule) {
      this.kind = kind;
      this.rule = rule;
    }

    /** Lets the request go, unless another policy is stricter. */
    public static Decision allow() {
      return ALLOW;
    }

    /** Has the approver decide. {@code rule} says why, to people and to the agent. */
    public static Decision ask(String rule) {
      return new Decision(Kind.ASK, Checks.notBlank(rule, "rule"));
    }

    /** Refuses the request. {@code rule} says why, to people and to the agent. */
    public static Decision deny(String rule) {
      return new Decision(Kind.DENY, Checks.notBlank(rule, "rule"));
    }

    /** Returns the answer. */
    public Kind kind() {
      return kind;
    }

    /** Returns the rule behind a question or a refusal; empty text otherwise. */
    public String rule() {
      return rule;
    }

    @Override
    public String toString() {
      return rule.isEmpty() ? kind.name() : kind + " (" + rule + ")";
    }
  }
}
