package io.diwall;

import io.diwall.internal.Checks;

/**
 * A rectangle, in CSS pixels unless stated otherwise.
 *
 * @param x the left edge
 * @param y the top edge
 * @param width the width
 * @param height the height
 */
public record Region(int x, int y, int width, int height) {
  /** Refuses a negative size. */
  public Region {
    Checks.atLeast(0, width, "width");
    Checks.atLeast(0, height, "height");
  }

  /** Returns whether the two rectangles share a pixel. */
  public boolean intersects(Region other) {
    return x < (long) other.x + other.width
        && other.x < (long) x + width
        && y < (long) other.y + other.height
        && other.y < (long) y + height;
  }
}
