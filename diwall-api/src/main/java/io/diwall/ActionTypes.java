package io.diwall;

/** The values of {@link Action#type()}, each named after its factory. More may come. */
public final class ActionTypes {
  /** {@value} */
  public static final String NAVIGATE = "navigate";

  /** {@value} */
  public static final String BACK = "back";

  /** {@value} */
  public static final String FORWARD = "forward";

  /** {@value} */
  public static final String RELOAD = "reload";

  /** {@value} */
  public static final String CLICK = "click";

  /** {@value} */
  public static final String DOUBLE_CLICK = "double_click";

  /** {@value} */
  public static final String RIGHT_CLICK = "right_click";

  /** {@value} */
  public static final String CLICK_DESCRIBED = "click_described";

  /** {@value} */
  public static final String HOVER = "hover";

  /** {@value} */
  public static final String DRAG = "drag";

  /** {@value} */
  public static final String FILL = "fill";

  /** {@value} */
  public static final String FILL_SECRET = "fill_secret";

  /** {@value} */
  public static final String FILL_TOTP = "fill_totp";

  /** {@value} */
  public static final String FILL_NEW_PASSWORD = "fill_new_password";

  /** {@value} */
  public static final String FILL_REPLACEMENT = "fill_replacement";

  /** {@value} */
  public static final String CONFIRM_REPLACEMENT = "confirm_replacement";

  /** {@value} */
  public static final String FILL_NTFY_CODE = "fill_ntfy_code";

  /** {@value} */
  public static final String FILL_EMAIL_CODE = "fill_email_code";

  /** {@value} */
  public static final String OPEN_EMAIL_LINK = "open_email_link";

  /** {@value} */
  public static final String STORE_SECRET = "store_secret";

  /** {@value} */
  public static final String TYPE = "type";

  /** {@value} */
  public static final String PRESS = "press";

  /** {@value} */
  public static final String SELECT = "select";

  /** {@value} */
  public static final String CHECK = "check";

  /** {@value} */
  public static final String UNCHECK = "uncheck";

  /** {@value} */
  public static final String SCROLL = "scroll";

  /** {@value} */
  public static final String SCROLL_TO = "scroll_to";

  /** {@value} */
  public static final String UPLOAD = "upload";

  /** {@value} */
  public static final String DOWNLOAD = "download";

  /** {@value} */
  public static final String ACCEPT_DIALOG = "accept_dialog";

  /** {@value} */
  public static final String DISMISS_DIALOG = "dismiss_dialog";

  /** {@value} */
  public static final String OPEN_TAB = "open_tab";

  /** {@value} */
  public static final String SWITCH_TAB = "switch_tab";

  /** {@value} */
  public static final String CLOSE_TAB = "close_tab";

  /** {@value} */
  public static final String READ = "read";

  /** {@value} */
  public static final String EVALUATE = "evaluate";

  /** {@value} */
  public static final String CAPTURE = "capture";

  /** {@value} */
  public static final String HIDE_OVERLAY = "hide_overlay";

  /** {@link Action#askOwner}, or a take-over that nobody asked for. */
  public static final String ASK_OWNER = "ask_owner";

  /** {@value} */
  public static final String PAUSE = "pause";

  /** {@value} */
  public static final String WAIT_FOR = "wait_for";

  /** {@value} */
  public static final String WAIT_FOR_ABSENCE = "wait_for_absence";

  /** {@value} */
  public static final String WAIT_FOR_URL = "wait_for_url";

  /** {@value} */
  public static final String WAIT_FOR_NETWORK_IDLE = "wait_for_network_idle";

  /** {@value} */
  public static final String EXPECT_VISIBLE = "expect_visible";

  /** {@value} */
  public static final String EXPECT_HIDDEN = "expect_hidden";

  /** {@value} */
  public static final String EXPECT_COUNT = "expect_count";

  /** {@value} */
  public static final String EXPECT_TEXT = "expect_text";

  /** {@value} */
  public static final String EXPECT_MATCH = "expect_match";

  /** {@value} */
  public static final String EXPECT_TEXTS = "expect_texts";

  /** {@value} */
  public static final String EXPECT_VALUE = "expect_value";

  /** {@value} */
  public static final String EXPECT_ATTRIBUTE = "expect_attribute";

  /** {@value} */
  public static final String EXPECT_CHECKED = "expect_checked";

  /** {@value} */
  public static final String EXPECT_UNCHECKED = "expect_unchecked";

  /** {@value} */
  public static final String EXPECT_ENABLED = "expect_enabled";

  /** {@value} */
  public static final String EXPECT_DISABLED = "expect_disabled";

  /** {@value} */
  public static final String EXPECT_URL = "expect_url";

  /** {@value} */
  public static final String EXPECT_TITLE = "expect_title";

  /** {@value} */
  public static final String READ_TABLE = "read_table";

  private ActionTypes() {}
}
