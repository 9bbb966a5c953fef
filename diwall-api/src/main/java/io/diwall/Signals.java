package io.diwall;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The obstacles of a run. Diwall reports them and leaves the decision to you. Immutable. */
public interface Signals {
  /** How far the page can be taken at face value. */
  enum Confidence {
    /** Nothing stood out. */
    HIGH,
    /** There were page errors, a cap, or a WAF that was ignored on request. */
    MODERATE,
    /** The login is inactive or has drifted, or a WAF answered. */
    LOW
  }

  /** What the scenario's login indicators say. */
  enum Login {
    /** Logged in. */
    ACTIVE,
    /** Not logged in. */
    INACTIVE,
    /** There is no indicator, or no page to check it on. */
    UNKNOWN
  }

  /** Returns false after an inactive login, drift, a WAF or a cap. */
  boolean readyToAct();

  /** Returns the confidence that the worst obstacle leaves. */
  Confidence confidence();

  /** Returns the reasons for the two values above. Never empty. */
  List<String> reasons();

  /** Returns the HTTP status of the first page. */
  OptionalInt httpStatus();

  /** Returns the HTTP status of the last page loaded. */
  OptionalInt lastHttpStatus();

  /** Returns how many pages looked like a web application firewall's block or challenge. */
  int wafBlocks();

  /** Returns what the login indicators say. */
  Login login();

  /** Returns whether a resumed login landed on another page than the one it asked for. */
  boolean drifted();

  /**
   * Returns the cap that ended the run: {@code max_pages_par_run} or {@code max_actions_par_run}.
   */
  Optional<String> capReached();

  /** Returns how many pages were loaded after the first. */
  int pagesVisited();

  /** Returns the first 100 uncaught script errors. */
  List<String> scriptErrors();

  /** Returns the first 100 console errors. */
  List<String> consoleErrors();

  /** Returns the origins that the allow-list stopped. */
  List<String> blockedOrigins();

  /** Returns what weakens the setup: an unencrypted vault, no sandbox, a guard switched off. */
  List<String> warnings();

  /** Returns whether a capture was withheld because it could not be masked. */
  boolean captureWithheld();

  /** Returns whether page text was withheld because it could not be cleaned. */
  boolean treeWithheld();

  /** Returns whether an HTTP status alone counts as a firewall's block: 403 or 429. */
  static boolean isWafStatus(int status) {
    return status == 403 || status == 429;
  }
}
