package io.diwall.core.page.input;

/** Where the author of a step may take data. The page asks just before any would go. */
public interface DataRules {
  /** May refuse to open an address. */
  void beforeOpening(String url);

  /**
   * May refuse to type, paste or upload something.
   *
   * @param origin that of the frame which would get it; empty if it has none
   */
  void beforeEntering(String origin, String text);

  /** Whether an answer may be given ahead of its dialog, and so without having read it. */
  boolean mayAnswerAhead();
}
