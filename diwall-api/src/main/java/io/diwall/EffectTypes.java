package io.diwall;

/** The values of {@link Effect#type()}. More may come. */
public final class EffectTypes {
  /** A page was loaded, or the address changed. */
  public static final String NAVIGATION = "navigation";

  /** A native dialog opened. */
  public static final String DIALOG = "dialog";

  /** A tab opened. */
  public static final String NEW_TAB = "new_tab";

  /** A tab closed. */
  public static final String TAB_CLOSED = "tab_closed";

  /** A file was saved. */
  public static final String DOWNLOAD = "download";

  /** A value went into the vault. */
  public static final String SECRET_STORED = "secret_stored";

  /** The allow-list stopped a request. */
  public static final String BLOCKED = "blocked";

  /** Names the element that a point, a description or an inexact target hit. */
  public static final String HIT = "hit";

  /** The owner took over and handed back, with what they wrote. */
  public static final String OWNER = "owner";

  /** Anything else that is worth knowing. */
  public static final String NOTE = "note";

  private EffectTypes() {}
}
