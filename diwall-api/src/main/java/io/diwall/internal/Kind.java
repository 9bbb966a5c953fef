package io.diwall.internal;

import static io.diwall.internal.Kind.Impact.ACTIVATES;
import static io.diwall.internal.Kind.Impact.LOADS;
import static io.diwall.internal.Kind.Impact.LOOKS;
import static io.diwall.internal.Kind.Impact.WRITES;
import static io.diwall.internal.Kind.Targeting.NONE;
import static io.diwall.internal.Kind.Targeting.OPTIONAL;
import static io.diwall.internal.Kind.Targeting.REQUIRED;

import java.util.List;
import java.util.Locale;

/** The kinds of step. The core does not compile until each has a handler, and a format in files. */
public enum Kind {
  NAVIGATE(LOADS, NONE, Arg.HTTP_CREDENTIALS),
  BACK(LOADS, NONE),
  FORWARD(LOADS, NONE),
  RELOAD(LOADS, NONE),
  CLICK(ACTIVATES, REQUIRED, Arg.FORCE, Arg.DOM_FALLBACK, Arg.HELD_KEYS, Arg.PASSKEY),
  DOUBLE_CLICK(ACTIVATES, REQUIRED, Arg.FORCE, Arg.HELD_KEYS),
  RIGHT_CLICK(ACTIVATES, REQUIRED, Arg.FORCE, Arg.HELD_KEYS),
  CLICK_DESCRIBED(ACTIVATES, NONE),
  HOVER(LOOKS, REQUIRED),
  DRAG(WRITES, REQUIRED, Arg.HELD_KEYS),
  FILL(WRITES, REQUIRED),
  FILL_SECRET(WRITES, REQUIRED),
  FILL_TOTP(WRITES, REQUIRED),
  FILL_NEW_PASSWORD(WRITES, REQUIRED),
  FILL_REPLACEMENT(WRITES, REQUIRED),
  CONFIRM_REPLACEMENT(LOOKS, NONE),
  FILL_NTFY_CODE(WRITES, REQUIRED),
  FILL_EMAIL_CODE(WRITES, REQUIRED),
  OPEN_EMAIL_LINK(LOADS, NONE),
  STORE_SECRET(LOOKS, REQUIRED),
  TYPE(WRITES, NONE),
  PRESS(ACTIVATES, OPTIONAL),
  SELECT(WRITES, REQUIRED),
  CHECK(WRITES, REQUIRED),
  UNCHECK(WRITES, REQUIRED),
  SCROLL(LOOKS, OPTIONAL),
  SCROLL_TO(LOOKS, OPTIONAL),
  UPLOAD(WRITES, REQUIRED),
  DOWNLOAD(WRITES, REQUIRED),
  ACCEPT_DIALOG(WRITES, NONE),
  DISMISS_DIALOG(LOOKS, NONE),
  OPEN_TAB(LOADS, NONE, Arg.HTTP_CREDENTIALS),
  SWITCH_TAB(LOOKS, NONE),
  CLOSE_TAB(LOOKS, NONE),
  READ(LOOKS, REQUIRED),
  READ_TABLE(LOOKS, REQUIRED),
  EVALUATE(WRITES, NONE, Arg.EXPECTED_JSON, Arg.EXPECTED_PART, Arg.EXPECTED_MATCH),
  CAPTURE(LOOKS, NONE),
  HIDE_OVERLAY(LOOKS, REQUIRED),
  ASK_OWNER(ACTIVATES, NONE),
  PAUSE(LOOKS, NONE, Arg.CAPTURE_INTERVAL),
  WAIT_FOR(LOOKS, REQUIRED, Arg.CAPTURE_INTERVAL),
  WAIT_FOR_ABSENCE(LOOKS, REQUIRED, Arg.CAPTURE_INTERVAL),
  WAIT_FOR_URL(LOOKS, NONE, Arg.AFTER_CHANGE, Arg.CAPTURE_INTERVAL),
  WAIT_FOR_NETWORK_IDLE(LOOKS, NONE, Arg.CAPTURE_INTERVAL),
  EXPECT_VISIBLE(LOOKS, REQUIRED, Arg.NEGATED),
  EXPECT_HIDDEN(LOOKS, REQUIRED, Arg.NEGATED),
  EXPECT_COUNT(LOOKS, REQUIRED, Arg.NEGATED),
  EXPECT_TEXT(LOOKS, REQUIRED, Arg.EXACT, Arg.NEGATED),
  EXPECT_MATCH(LOOKS, REQUIRED, Arg.EXACT, Arg.NEGATED),
  EXPECT_TEXTS(LOOKS, REQUIRED, Arg.EXACT, Arg.NEGATED),
  EXPECT_VALUE(LOOKS, REQUIRED, Arg.EXACT, Arg.NEGATED),
  EXPECT_ATTRIBUTE(LOOKS, REQUIRED, Arg.EXACT, Arg.NEGATED),
  EXPECT_CHECKED(LOOKS, REQUIRED, Arg.NEGATED),
  EXPECT_UNCHECKED(LOOKS, REQUIRED, Arg.NEGATED),
  EXPECT_ENABLED(LOOKS, REQUIRED, Arg.NEGATED),
  EXPECT_DISABLED(LOOKS, REQUIRED, Arg.NEGATED),
  EXPECT_URL(LOOKS, NONE, Arg.EXACT, Arg.NEGATED),
  EXPECT_TITLE(LOOKS, NONE, Arg.EXACT, Arg.NEGATED);

  /** What a step is meant to do to the site. */
  public enum Impact {
    LOOKS,
    LOADS,
    WRITES,
    /** Writes, and is the usual way to another page. */
    ACTIVATES
  }

  /** Whether a step names an element. */
  public enum Targeting {
    NONE,
    OPTIONAL,
    REQUIRED
  }

  public final Impact impact;
  public final Targeting targeting;

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list.
  private final List<Arg<?>> modifiers;

  Kind(Impact impact, Targeting targeting, Arg<?>... modifiers) {
    this.impact = impact;
    this.targeting = targeting;
    this.modifiers = List.of(modifiers);
  }

  /** Whether an action of this kind can be given that modifier. */
  public boolean takes(Arg<?> modifier) {
    return modifiers.contains(modifier);
  }

  /** Whether the mouse goes to its targets, which may then be points. */
  public boolean takesPoints() {
    return takes(Arg.HELD_KEYS) || this == HOVER || this == SCROLL;
  }

  public boolean writes() {
    return impact == WRITES || impact == ACTIVATES;
  }

  public boolean sendsKeys() {
    return this == PRESS || this == TYPE;
  }

  public boolean answersADialog() {
    return this == ACCEPT_DIALOG || this == DISMISS_DIALOG;
  }

  /** Whether it only lets time pass. One that gives up has timed out, and no expectation failed. */
  public boolean waits() {
    return takes(Arg.CAPTURE_INTERVAL);
  }

  /** The name that hosts see, as {@code Action.type()}. */
  public String type() {
    return name().toLowerCase(Locale.ROOT);
  }
}
