package io.diwall;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a {@link Watcher} found or did. Immutable and cleaned. */
public interface WatchResult {
  /** The outcomes. Only {@link #SAVED} touches the reference. */
  enum State {
    /** A reference was saved, or a change accepted. */
    SAVED,
    /** The page looks and reads like its reference. */
    UNCHANGED,
    /** It does not. */
    CHANGED,
    /** The site did not answer, or answered with an HTTP error. */
    UNAVAILABLE,
    /** A web application firewall answered in its place. */
    BLOCKED,
    /** The login failed or has expired. */
    LOGIN_LOST,
    /** The check could not be made, for instance because there is no reference. */
    ERROR
  }

  /** Returns the outcome. */
  State state();

  /** Returns whether the page differs from its reference. */
  default boolean changed() {
    return state() == State.CHANGED;
  }

  /** Returns whether this is the first check to see this change, restarts included. */
  boolean newChange();

  /** Returns whether the page was compared or saved, and the model and notifier did their part. */
  default boolean succeeded() {
    return failure().isEmpty();
  }

  /** Returns what went wrong. A changed page has a failure too if its model or alert failed. */
  Optional<Failure> failure();

  /** Returns the watched address, without its query. */
  String url();

  /** Returns the watch's name. */
  Optional<String> name();

  /** Returns when this happened. */
  Instant time();

  /** Returns the verdict on the pixels alone: a changed digit is a change with a stable verdict. */
  Optional<Verdict> verdict();

  /** Returns the share of pixels that changed, from 0 to 1. */
  double changedRatio();

  /** Returns where pixels changed, in the capture, from the top. At most 100. */
  List<Region> regions();

  /** Returns the lines of text that changed. At most 200. */
  List<TextChange> textChanges();

  /** Returns the model's description of the change. */
  Optional<String> description();

  /** Returns what limits this result, such as a reference without text. */
  List<String> warnings();

  /** Returns the masked capture. */
  Optional<Path> capture();

  /** Returns the HTML view of a change: before, after and difference. */
  Optional<Path> report();

  /** Returns the result in a few lines for a person. */
  String summary();

  /** Returns the result as one line of JSON. */
  String toJson();

  /**
   * Returns this result if it {@link #succeeded}.
   *
   * @throws DiwallException with the failure's code and message otherwise
   */
  default WatchResult orThrow() {
    failure()
        .ifPresent(
            failure -> {
              throw new DiwallException(
                  failure.code(), failure.message() + ErrorCodes.helpLine(failure.code()));
            });
    return this;
  }

  /** A line of text that changed. */
  interface TextChange {
    /** Returns the line in the reference, or an empty string if it is new. */
    String before();

    /** Returns the line now, or an empty string if it is gone. */
    String after();
  }
}
