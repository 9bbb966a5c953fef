package io.diwall.internal;

import io.diwall.Target;
import java.time.Duration;
import java.util.List;

/**
 * A typed key for one argument of an action.
 *
 * @param <T> the type of the argument's value
 */
@SuppressWarnings("UnusedTypeParameter") // ActionSpec reads it to type the value.
public final class Arg<T> {
  /** What a value is, which says how a file writes it. */
  public enum Shape {
    TEXT,
    TEXTS,
    FLAG,
    INTEGER,
    MILLISECONDS,
    SECONDS,
    TARGET,
    TARGETS
  }

  public static final Arg<Target> TARGET = new Arg<>(Shape.TARGET);
  public static final Arg<Target> DROP_TARGET = new Arg<>(Shape.TARGET);
  public static final Arg<String> URL = text(Syntax.URL);

  /** What is typed, expected, described or answered. */
  public static final Arg<String> TEXT = text(Syntax.PLAIN);

  public static final Arg<String> SECRET_NAME = text(Syntax.VAULT_NAME);
  public static final Arg<String> PASSKEY = text(Syntax.VAULT_NAME);
  public static final Arg<String> ACCOUNT = text(Syntax.VAULT_NAME);
  public static final Arg<String> KEY = text(Syntax.PLAIN);
  public static final Arg<List<String>> OPTIONS = new Arg<>(Shape.TEXTS);
  public static final Arg<List<String>> FILES = new Arg<>(Shape.TEXTS);
  public static final Arg<Integer> PIXELS = integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
  public static final Arg<Integer> PIXELS_X = integer(Integer.MIN_VALUE, Integer.MAX_VALUE);

  /** The keys that are held down during a click or drag. */
  public static final Arg<List<String>> HELD_KEYS = new Arg<>(Shape.TEXTS);

  public static final Arg<Integer> TAB = integer(1, Integer.MAX_VALUE);
  public static final Arg<Integer> LENGTH = integer(12, 128);
  public static final Arg<String> SCRIPT = text(Syntax.SCRIPT);
  public static final Arg<String> EXPECTED_JSON = text(Syntax.JSON);
  public static final Arg<String> EXPECTED_PART = text(Syntax.PLAIN);
  public static final Arg<String> EXPECTED_MATCH = text(Syntax.REGEX);
  public static final Arg<String> URL_GLOB = text(Syntax.PLAIN);
  public static final Arg<String> NAME = text(Syntax.PLAIN);
  public static final Arg<Boolean> HTTP_CREDENTIALS = new Arg<>(Shape.FLAG);
  public static final Arg<Boolean> MARKED = new Arg<>(Shape.FLAG);
  public static final Arg<Boolean> FORCE = new Arg<>(Shape.FLAG);
  public static final Arg<Boolean> DOM_FALLBACK = new Arg<>(Shape.FLAG);
  public static final Arg<Boolean> AFTER_CHANGE = new Arg<>(Shape.FLAG);

  public static final Arg<String> PATTERN = text(Syntax.REGEX);
  public static final Arg<List<String>> TEXTS = new Arg<>(Shape.TEXTS);
  public static final Arg<Integer> COUNT = integer(0, Integer.MAX_VALUE);
  public static final Arg<Boolean> EXACT = new Arg<>(Shape.FLAG);
  public static final Arg<Boolean> NEGATED = new Arg<>(Shape.FLAG);

  /** The owner's word that a literal for a sensitive field is no secret. */
  public static final Arg<Boolean> DUMMY = new Arg<>(Shape.FLAG);

  /** The length of a pause, or of the sleep before a wait. */
  public static final Arg<Duration> DELAY = new Arg<>(Shape.MILLISECONDS);

  public static final Arg<Duration> TIMEOUT = new Arg<>(Shape.MILLISECONDS);
  public static final Arg<Duration> CAPTURE_INTERVAL = new Arg<>(Shape.SECONDS);
  public static final Arg<List<Target>> HIDE = new Arg<>(Shape.TARGETS);
  public static final Arg<Target> STORE_TARGET = new Arg<>(Shape.TARGET);
  public static final Arg<String> STORE_NAME = text(Syntax.VAULT_NAME);

  /** Set on the way to a handler: the text for a list is a label before it is a value. */
  public static final Arg<Boolean> LABEL_FIRST = new Arg<>(Shape.FLAG);

  public final Shape shape;
  public final Syntax syntax;
  public final int min;
  public final int max;

  private Arg(Shape shape) {
    this(shape, Syntax.PLAIN, 0, 0);
  }

  private Arg(Shape shape, Syntax syntax, int min, int max) {
    this.shape = shape;
    this.syntax = syntax;
    this.min = min;
    this.max = max;
  }

  private static Arg<String> text(Syntax syntax) {
    return new Arg<>(Shape.TEXT, syntax, 0, 0);
  }

  private static Arg<Integer> integer(int min, int max) {
    return new Arg<>(Shape.INTEGER, Syntax.PLAIN, min, max);
  }
}
