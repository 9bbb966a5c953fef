package io.diwall.watch;

/** Tells an edge that moved by a fraction of a pixel from something that really changed. */
final class AntiAliasing {
  private AntiAliasing() {}

  /**
   * A differing pixel is smoothing if it lies on an edge in both pictures, changes by less than the
   * edge's contrast, and either blends its neighbours or only traded ink with them, as happens
   * along a thin line.
   */
  static boolean explains(PixelRows before, int beforeY, PixelRows after, int afterY, int x) {
    int shift = widestChannel(before.rows[beforeY][x], after.rows[afterY][x]);
    int was = (before.rows[beforeY][x] >> shift) & 255;
    int is = (after.rows[afterY][x] >> shift) & 255;
    int minBefore = 255;
    int maxBefore = 0;
    int minAfter = 255;
    int maxAfter = 0;
    int net = 0;
    int gross = 0;
    for (int dy = -1; dy <= 1; dy++) {
      int[] rowBefore = before.rows[Math.max(0, Math.min(beforeY + dy, before.height - 1))];
      int[] rowAfter = after.rows[Math.max(0, Math.min(afterY + dy, after.height - 1))];
      for (int i = Math.max(0, x - 1); i <= Math.min(x + 1, after.width - 1); i++) {
        if (rowBefore[i] != PixelRows.IGNORED && rowAfter[i] != PixelRows.IGNORED) {
          int a = (rowBefore[i] >> shift) & 255;
          int b = (rowAfter[i] >> shift) & 255;
          minBefore = Math.min(minBefore, a);
          maxBefore = Math.max(maxBefore, a);
          minAfter = Math.min(minAfter, b);
          maxAfter = Math.max(maxAfter, b);
          net += b - a;
          gross += Math.abs(b - a);
        }
      }
    }
    int contrast = Math.min(maxBefore - minBefore, maxAfter - minAfter);
    if (4 * Math.abs(is - was) > 3 * contrast) {
      return false;
    }
    boolean blends = was >= minAfter && was <= maxAfter && is >= minBefore && is <= maxBefore;
    return blends || 2 * Math.abs(net) <= gross;
  }

  private static int widestChannel(int a, int b) {
    int distance = PixelRows.distance(a, b);
    int shift = 0;
    while (Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) != distance) {
      shift += 8;
    }
    return shift;
  }
}
