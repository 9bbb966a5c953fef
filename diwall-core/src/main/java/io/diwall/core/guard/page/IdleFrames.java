package io.diwall.core.guard.page;

import io.diwall.core.browser.Command;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Lets the frames of one capture go unfollowed, and finds out afterwards whether that was right. If
 * not, the capture is thrown away, so it is tried only where the one before saw nothing move.
 */
final class IdleFrames {
  /** Fewer cost less to follow than a second capture would now and then. */
  private static final int MANY = 10;

  private final Tab tab;
  private final ScanScope scope;
  private final boolean expected;
  private OptionalLong layouts = OptionalLong.empty();

  IdleFrames(Tab tab, ScanScope scope, boolean expected) {
    this.tab = tab;
    this.scope = scope;
    this.expected = expected;
  }

  /** Starts counting, once the page is scanned and before its frames are. */
  void beforeScansOf(int frames) {
    // A capture of the whole page lays it out anew.
    if (frames >= MANY && scope.pixels() && !scope.wholePage()) {
      layouts = tab.layouts();
    }
  }

  boolean areExpected() {
    return expected && layouts.isPresent();
  }

  /** After the capture. Returns the wait for whether all has stood still since the scans. */
  BooleanSupplier startCheck(FrameScans top) {
    if (!top.hasIdleFrames()) {
      return this::isLayoutAsScanned;
    }
    Supplier<PageReply> untold = top.document.start(Command.FRAMES_STAYED_IDLE);
    return () -> untold.get().isTrue() && isLayoutAsScanned();
  }

  boolean isLayoutAsScanned() {
    return layouts.isPresent() && layouts.equals(tab.layouts());
  }
}
