package io.diwall.core.guard.page;

import io.diwall.core.browser.Tab;
import java.util.OptionalLong;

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

  private OptionalLong layouts = OptionalLong.empty();

  IdleFrames(Tab tab, ScanScope scope, boolean lastStoodStill) {
    this.tab = tab;
    this.scope = scope;
    this.lastStoodStill = lastStoodStill;
  }

  /** Starts counting, once the page is scanned and before its frames are. */
  void beforeScansOf(int frames) {
    // A capture of the whole page lays it out anew.
    if (frames >= MANY && scope.pixels() && !scope.wholePage()) {
      layouts = tab.layouts();
    }
  }

  boolean areExpected() {
    return lastStoodStill && layouts.isPresent();
  }

  /** False too if nothing was counted. */
  boolean isLayoutAsScanned() {
    return layouts.isPresent() && layouts.equals(tab.layouts());
  }
}
