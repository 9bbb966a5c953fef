package io.diwall.watch;

import io.diwall.Region;

/** Geometry. Users' rectangles can be of any size, so edges saturate. */
final class Regions {
  static final Region EMPTY = new Region(0, 0, 0, 0);

  private Regions() {}

  static int right(Region r) {
    return (int) Math.min(Integer.MAX_VALUE, (long) r.x() + r.width());
  }

  static int bottom(Region r) {
    return (int) Math.min(Integer.MAX_VALUE, (long) r.y() + r.height());
  }

  static long area(Region r) {
    return (long) r.width() * r.height();
  }

  static Region common(Region a, Region b) {
    if (area(a) == 0 || area(b) == 0 || !a.intersects(b)) {
      return EMPTY;
    }
    int x = Math.max(a.x(), b.x());
    int y = Math.max(a.y(), b.y());
    return new Region(x, y, Math.min(right(a), right(b)) - x, Math.min(bottom(a), bottom(b)) - y);
  }

  static Region around(Region a, Region b) {
    int x = Math.min(a.x(), b.x());
    int y = Math.min(a.y(), b.y());
    return new Region(x, y, Math.max(right(a), right(b)) - x, Math.max(bottom(a), bottom(b)) - y);
  }

  static Region grown(Region r, int dx, int dy) {
    return new Region(r.x() - dx, r.y() - dy, r.width() + 2 * dx, r.height() + 2 * dy);
  }

  static Region moved(Region r, int dx, int dy) {
    return new Region(r.x() + dx, r.y() + dy, r.width(), r.height());
  }
}
