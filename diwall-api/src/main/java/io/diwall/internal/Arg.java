package io.diwall.internal;

import io.diwall.Action;
import io.diwall.Target;
import java.time.Duration;
import java.util.List;

/**
 * A typed key for one argument of an action. The factories of {@link Action} show which kinds take
 * which arguments.
 *
 * @param <T> the type of the argument's value
 */
@SuppressWarnings("UnusedTypeParameter") // ActionSpec reads it to type the value.
public final class Arg<T> {
  public static final Arg<Target> TARGET = new Arg<>("target");
  public static final Arg<Target> DROP_TARGET = new Arg<>("dropTarget");
  public static final Arg<String> URL = new Arg<>("url");

  /** What is typed, expected, described or answered. */
  public static final Arg<String> TEXT = new Arg<>("text");

  public static final Arg<String> SECRET_NAME = new Arg<>("secretName");
  public static final Arg<String> ACCOUNT = new Arg<>("account");
  public static final Arg<String> KEY = new Arg<>("key");
  public static final Arg<List<String>> OPTIONS = new Arg<>("options");
  public static final Arg<List<String>> FILES = new Arg<>("files");
  public static final Arg<Integer> PIXELS = new Arg<>("pixels");
  public static final Arg<Integer> TAB = new Arg<>("tab");
  public static final Arg<Integer> LENGTH = new Arg<>("length");
  public static final Arg<String> SCRIPT = new Arg<>("script");

  /** The JSON text of the value that a script must return. */
  public static final Arg<String> EXPECTED_JSON = new Arg<>("expectedJson");

  public static final Arg<String> EXPECTED_PART = new Arg<>("expectedPart");

  /** A regular expression for a script's result, or a glob for a URL. */
  public static final Arg<String> PATTERN = new Arg<>("pattern");

  public static final Arg<String> NAME = new Arg<>("name");
  public static final Arg<Boolean> MARKED = new Arg<>("marked");
  public static final Arg<Boolean> FORCE = new Arg<>("force");
  public static final Arg<Boolean> DOM_FALLBACK = new Arg<>("domFallback");
  public static final Arg<Boolean> AFTER_CHANGE = new Arg<>("afterChange");

  /** The length of a pause, or of the sleep before a wait. */
  public static final Arg<Duration> DELAY = new Arg<>("delay");

  public static final Arg<Duration> TIMEOUT = new Arg<>("timeout");
  public static final Arg<Duration> CAPTURE_INTERVAL = new Arg<>("captureInterval");
  public static final Arg<List<Target>> HIDE = new Arg<>("hide");
  public static final Arg<Target> STORE_TARGET = new Arg<>("storeTarget");
  public static final Arg<String> STORE_NAME = new Arg<>("storeName");

  private final String name;

  private Arg(String name) {
    this.name = name;
  }

  @Override
  public String toString() {
    return name;
  }
}
