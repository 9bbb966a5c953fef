package io.diwall.core.guard.page;

import io.diwall.core.browser.Tab;
import java.util.OptionalLong;

/** How often the browser had worked out a tab's styles or layout at some moment. */
record LayoutCount(Tab tab, OptionalLong count) {
  /**
   * Nothing is counted without a capture, nor for one of the whole page, which lays it out anew.
   */
  static LayoutCount now(Tab tab, ScanScope scope) {
    return scope.pixels() && !scope.wholePage() ? new LayoutCount(tab, tab.layouts()) : none(tab);
  }

  static LayoutCount none(Tab tab) {
    return new LayoutCount(tab, OptionalLong.empty());
  }

  /** False too if nothing was counted. */
  boolean stillHolds() {
    return count.isPresent() && count.equals(tab.layouts());
  }
}
