package io.diwall.internal;

import io.diwall.Action;
import java.util.Locale;

/** The kinds of action. The lower-case name is {@link Action#type()}. */
public enum Kind {
  NAVIGATE(false),
  BACK(false),
  FORWARD(false),
  RELOAD(false),
  CLICK(true),
  DOUBLE_CLICK(true),
  CLICK_DESCRIBED(true),
  HOVER(false),
  DRAG(true),
  FILL(true),
  FILL_SECRET(true),
  FILL_TOTP(true),
  FILL_NEW_PASSWORD(true),
  FILL_NTFY_CODE(true),
  STORE_SECRET(false),
  TYPE(true),
  PRESS(true),
  SELECT(true),
  CHECK(true),
  UNCHECK(true),
  SCROLL(false),
  SCROLL_TO(false),
  UPLOAD(true),
  DOWNLOAD(true),
  ACCEPT_DIALOG(true),
  DISMISS_DIALOG(false),
  OPEN_TAB(false),
  SWITCH_TAB(false),
  CLOSE_TAB(false),
  READ(false),
  EVALUATE(true),
  CAPTURE(false),
  HIDE_OVERLAY(false),
  PAUSE(false),
  WAIT_FOR(false),
  WAIT_FOR_ABSENCE(false),
  WAIT_FOR_URL(false),
  WAIT_FOR_NETWORK_IDLE(false),
  EXPECT_VISIBLE(false),
  EXPECT_HIDDEN(false),
  EXPECT_TEXT(false),
  EXPECT_VALUE(false),
  EXPECT_CHECKED(false),
  EXPECT_UNCHECKED(false),
  EXPECT_URL(false),
  EXPECT_TITLE(false);

  private final boolean writes;

  Kind(boolean writes) {
    this.writes = writes;
  }

  /** Whether an action of this kind can change something on the site. */
  public boolean writes() {
    return writes;
  }

  /** The name that hosts see. */
  public String type() {
    return name().toLowerCase(Locale.ROOT);
  }
}
