package io.diwall.watch;

import io.diwall.core.png.PngWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/** Draws changes in red over a faded copy of the new picture. */
final class DifferenceImages {
  // An index is heat * GREYS + grey. A palette makes the PNG a third of the work.
  private static final int GREYS = 32;
  private static final int HOTTEST = 7;
  private static final byte[] PALETTE = palette();

  private DifferenceImages() {}

  static byte[] difference(PixelRows picture, ChangeMap map) {
    return PngWriter.write(
        picture.width,
        picture.height,
        1,
        PALETTE,
        (y, row) -> {
          BitSet marks = map.row(y);
          if (y > 0 && picture.rows[y] == picture.rows[y - 1] && marks.equals(map.row(y - 1))) {
            return false;
          }
          fade(picture.rows[y], row);
          for (int x = marks.nextSetBit(0); x >= 0; x = marks.nextSetBit(x + 1)) {
            row[x + 1] = (byte) (HOTTEST * GREYS);
          }
          return true;
        });
  }

  static byte[] heatMap(PixelRows picture, ChangeMap map, int tile) {
    int[] heat = new int[(picture.width - 1) / tile + 1];
    return PngWriter.write(
        picture.width,
        picture.height,
        1,
        PALETTE,
        (y, row) -> {
          if (y % tile == 0) {
            int rows = Math.min(tile, picture.height - y);
            Arrays.fill(heat, 0);
            for (int i = 0; i < rows; i++) {
              map.row(y + i).stream().forEach(x -> heat[x / tile]++);
            }
            Arrays.setAll(
                heat,
                t ->
                    (int)
                        Math.ceil(
                            (double) HOTTEST
                                * heat[t]
                                / rows
                                / Math.min(tile, picture.width - t * tile)));
          }
          fade(picture.rows[y], row);
          for (int x = 0; x < picture.width; x++) {
            row[x + 1] += (byte) (Math.min(HOTTEST, heat[x / tile]) * GREYS);
          }
          return true;
        });
  }

  private static void fade(int[] pixels, byte[] row) {
    for (int x = 0; x < pixels.length; x++) {
      int rgb = pixels[x];
      row[x + 1] = (byte) ((((rgb >> 16) & 255) + ((rgb >> 7) & 510) + (rgb & 255)) >> 5);
    }
  }

  private static byte[] palette() {
    ByteBuffer palette = ByteBuffer.allocate(3 * GREYS * (HOTTEST + 1));
    for (int heat = 0; heat <= HOTTEST; heat++) {
      for (int grey = 0; grey < GREYS; grey++) {
        int light = 255 - 3 * (GREYS - 1 - grey);
        // From yellow for a few pixels to red for all.
        palette.put((byte) (heat == HOTTEST ? 255 : light));
        palette.put((byte) (light * (HOTTEST - heat) / HOTTEST));
        palette.put((byte) (heat == 0 ? light : 0));
      }
    }
    return palette.array();
  }
}
