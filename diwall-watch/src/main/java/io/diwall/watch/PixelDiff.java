package io.diwall.watch;

import io.diwall.Region;
import io.diwall.Tolerance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Counts and marks the pixels that differ between two pictures of one width. */
final class PixelDiff {
  private final PixelRows before;
  private final PixelRows after;
  private final Tolerance tolerance;
  private final ChangeMap map;

  /** Blank space that came or went, which is only shown when nothing else explains the move. */
  private final List<Region> blanks = new ArrayList<>();

  private boolean contentCameOrWent;

  private PixelDiff(PixelRows before, PixelRows after, Tolerance tolerance) {
    this.before = before;
    this.after = after;
    this.tolerance = tolerance;
    map = new ChangeMap(after.width, after.height);
  }

  /** Compares each pixel with the one at its place. The sizes must be equal. */
  static ImageComparison inPlace(PixelRows before, PixelRows after, Tolerance tolerance) {
    var diff = new PixelDiff(before, after, tolerance);
    return diff.result(
        IntStream.range(0, after.height)
            .parallel()
            .mapToLong(y -> diff.compareRow(y, y, 0, after.width))
            .sum());
  }

  /**
   * Follows content that moved up or down, and counts what was inserted or removed.
   *
   * @param elastic whether an ignored area changed size, which excuses blank space
   */
  static ImageComparison aligned(
      PixelRows before, PixelRows after, Tolerance tolerance, boolean elastic) {
    var diff = new PixelDiff(before, after, tolerance);
    long changed = 0;
    int left = 0;
    for (List<Alignment.Run> runs : Alignment.of(before, after)) {
      changed +=
          diff.compareStrip(runs, left, Math.min(left + Alignment.STRIP, after.width), elastic);
      left += Alignment.STRIP;
    }
    if (!diff.contentCameOrWent) {
      diff.blanks.forEach(diff::mark);
    }
    return diff.result(changed);
  }

  private ImageComparison result(long changed) {
    return new ImageComparison(before, after, tolerance, map, changed);
  }

  private long compareStrip(List<Alignment.Run> runs, int left, int right, boolean elastic) {
    long changed = 0;
    int beforeY = 0;
    int afterY = 0;
    Alignment.Run previous = null;
    for (Alignment.Run run : runs) {
      boolean inserted = run.afterY() > afterY;
      int rows = inserted ? run.afterY() - afterY : run.beforeY() - beforeY;
      if (rows > 0) {
        var band = new Region(left, inserted ? afterY : beforeY, right - left, rows);
        // What is gone has no place in the new picture, so a thin line stands for it.
        Region shown = inserted ? band : new Region(left, afterY - 2, right - left, 4);
        long ink = ink(band, inserted);
        if (ink > 0 && !inserted) {
          mark(shown);
        }
        contentCameOrWent |= ink > 0;
        boolean excused = elastic || rows <= tolerance.height();
        if (!excused) {
          blanks.add(shown);
        }
        changed += excused ? ink : Regions.area(band);
      }
      if (elastic && previous != null && rows > tolerance.height()) {
        changed += inkInPlaceOfIgnored(previous, -1, left, right);
        changed += inkInPlaceOfIgnored(run, 1, left, right);
      }
      previous = run;
      for (int i = 0; i < run.length(); i++) {
        changed += compareRow(run.beforeY() + i, run.afterY() + i, left, right);
      }
      beforeY = run.beforeY() + run.length();
      afterY = run.afterY() + run.length();
    }
    return changed;
  }

  /**
   * Content can take the room that an ignored area gave up, and is then lined up with ignored rows.
   * This counts it, from one end of a run to the first content that both pictures show. Only an
   * area that moved the page beside it is meant: one that floats hides what was always there.
   */
  private long inkInPlaceOfIgnored(Alignment.Run run, int step, int left, int right) {
    var came = new BitSet();
    var went = new BitSet();
    for (int i = step > 0 ? 0 : run.length() - 1; i >= 0 && i < run.length(); i += step) {
      int[] was = before.rows[run.beforeY() + i];
      int[] is = after.rows[run.afterY() + i];
      boolean wasIgnored = isAll(was, left, right, PixelRows.IGNORED);
      boolean isIgnored = isAll(is, left, right, PixelRows.IGNORED);
      if (wasIgnored && !isIgnored) {
        came.set(run.afterY() + i);
      } else if (isIgnored && !wasIgnored) {
        went.set(run.beforeY() + i);
      } else if (!isAll(was, left, right, was[left]) || !isAll(is, left, right, is[left])) {
        break;
      }
    }
    return inkOfRows(came, left, right, true) + inkOfRows(went, left, right, false);
  }

  private long inkOfRows(BitSet rows, int left, int right, boolean inserted) {
    long ink = 0;
    for (int top = rows.nextSetBit(0); top >= 0; top = rows.nextSetBit(rows.nextClearBit(top))) {
      ink += ink(new Region(left, top, right - left, rows.nextClearBit(top) - top), inserted);
    }
    return ink;
  }

  private static boolean isAll(int[] row, int left, int right, int pixel) {
    return Arrays.stream(row, left, right).allMatch(other -> other == pixel);
  }

  private int compareRow(int beforeY, int afterY, int left, int right) {
    int[] was = before.rows[beforeY];
    int[] is = after.rows[afterY];
    int first = Arrays.mismatch(was, left, right, is, left, right);
    if (first < 0) {
      return 0;
    }
    int changed = 0;
    BitSet marks = map.row(afterY);
    for (int x = left + first; x < right; x++) {
      if (differ(was[x], is[x]) && !AntiAliasing.explains(before, beforeY, after, afterY, x)) {
        marks.set(x);
        changed++;
      }
    }
    return changed;
  }

  /** Counts the pixels of a band that stand out from its background, and marks inserted ones. */
  private long ink(Region band, boolean inserted) {
    PixelRows picture = inserted ? after : before;
    int[] above = new int[band.width()];
    int[] below = new int[band.width()];
    for (int i = 0; i < band.width(); i++) {
      int up = nearest(picture, band.x() + i, band.y() - 1, -1);
      int down = nearest(picture, band.x() + i, Regions.bottom(band), 1);
      above[i] = up == PixelRows.IGNORED ? down : up;
      below[i] = down == PixelRows.IGNORED ? up : down;
    }
    // The background is whichever neighbouring row the band is more like.
    boolean likeAbove = ink(picture, band, above, false) <= ink(picture, band, below, false);
    return ink(picture, band, likeAbove ? above : below, inserted);
  }

  private long ink(PixelRows picture, Region band, int[] background, boolean marking) {
    long ink = 0;
    for (int y = band.y(); y < Regions.bottom(band); y++) {
      for (int i = 0; i < background.length; i++) {
        if (differ(picture.rows[y][band.x() + i], background[i])) {
          ink++;
          if (marking) {
            map.row(y).set(band.x() + i);
          }
        }
      }
    }
    return ink;
  }

  private static int nearest(PixelRows picture, int x, int from, int step) {
    for (int y = from; y >= 0 && y < picture.height; y += step) {
      if (picture.rows[y][x] != PixelRows.IGNORED) {
        return picture.rows[y][x];
      }
    }
    return PixelRows.IGNORED;
  }

  private boolean differ(int a, int b) {
    return a != b
        && a != PixelRows.IGNORED
        && b != PixelRows.IGNORED
        && PixelRows.distance(a, b) >= tolerance.noise();
  }

  private void mark(Region area) {
    Region part = Regions.common(area, after.bounds());
    for (int y = part.y(); y < Regions.bottom(part); y++) {
      map.row(y).set(part.x(), Regions.right(part));
    }
  }
}
