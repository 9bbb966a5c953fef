package io.diwall.watch;

import io.diwall.Region;
import java.util.Arrays;
import java.util.List;

/**
 * Opaque RGB pixels, never changed once made. Equal neighbouring rows may share one array, which
 * makes the blank stretches of a page nearly free.
 */
final class Picture {
  /** Stands for a pixel that is left out. It shows as grey, and no real pixel has its top byte. */
  static final int IGNORED = 0xff808080;

  final int width;
  final int height;
  final int[][] rows;

  Picture(int width, int[][] rows) {
    this.width = width;
    this.height = rows.length;
    this.rows = rows;
  }

  Region bounds() {
    return new Region(0, 0, width, height);
  }

  Picture ignoring(List<Region> areas) {
    int[][] painted = rows.clone();
    for (Region area : areas) {
      Region part = Regions.common(area, bounds());
      for (int y = part.y(); y < Regions.bottom(part); y++) {
        if (painted[y] == rows[y]) {
          painted[y] = rows[y].clone();
        }
        Arrays.fill(painted[y], part.x(), Regions.right(part), IGNORED);
      }
    }
    return new Picture(width, painted);
  }

  /** Returns {@code frame}, white where it is in none of the areas or off this picture. */
  Picture cut(Region frame, List<Region> areas) {
    int[][] cut = new int[frame.height()][frame.width()];
    for (int[] row : cut) {
      Arrays.fill(row, 0xffffff);
    }
    for (Region area : areas) {
      Region part = Regions.common(Regions.common(area, frame), bounds());
      for (int y = part.y(); y < Regions.bottom(part); y++) {
        System.arraycopy(rows[y], part.x(), cut[y - frame.y()], part.x() - frame.x(), part.width());
      }
    }
    return new Picture(frame.width(), cut);
  }

  /** Returns {@code count} rows from {@code top}, moved up if they would pass the bottom. */
  Picture band(int top, int count) {
    int from = Math.max(0, Math.min(top, height - count));
    return new Picture(width, Arrays.copyOfRange(rows, from, Math.min(height, from + count)));
  }

  /** The largest difference between the channels of two pixels. */
  static int distance(int a, int b) {
    int red = Math.abs(((a >> 16) & 255) - ((b >> 16) & 255));
    int green = Math.abs(((a >> 8) & 255) - ((b >> 8) & 255));
    return Math.max(Math.max(red, green), Math.abs((a & 255) - (b & 255)));
  }
}
