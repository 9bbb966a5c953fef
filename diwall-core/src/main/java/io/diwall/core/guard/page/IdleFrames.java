package io.diwall.core.guard.page;

import io.diwall.core.browser.Tab;

/**
 * Lets the frames of one capture go unfollowed, and finds out afterwards whether that was right. If
 * not, the capture is thrown away, so it is tried only where the one before saw nothing move.
 */
final class IdleFrames {
  /** Fewer cost less to follow than a second capture would now and then. */
  private static final int MANY = 10;

  private final Tab tab;
  private final ScanScope scope;

  /** Whether the last capture read every frame, and saw nothing move. */
  final boolean lastStoodStill;

  private LayoutCount layouts;

  IdleFrames(Tab tab, ScanScope scope, boolean lastStoodStill) {
    this.tab = tab;
    this.scope = scope;
    this.layouts = LayoutCount.none(tab);
    this.lastStoodStill = lastStoodStill;
  }

  /** Starts counting, once the page is scanned and before its frames are. */
  void beforeScansOf(int frames) {
    if (frames >= MANY) {
      layouts = LayoutCount.now(tab, scope);
    }
  }

  boolean areExpected() {
    return lastStoodStill && layouts.count().isPresent();
  }

  /** False too if nothing was counted. */
  boolean isLayoutAsScanned() {
    return layouts.stillHolds();
  }
}
