package io.diwall.watch;

import io.diwall.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Which pixels of the new picture changed. */
final class ChangeMap {
  private static final int TILE = 16;
  private static final int MAX_REGIONS = 100;

  /** Marks this close, in tiles, belong together, like the words of a line. */
  private static final int REACH_X = 2;

  private final int width;
  private final BitSet[] rows;

  ChangeMap(int width, int height) {
    this.width = width;
    rows = new BitSet[height];
    Arrays.setAll(rows, y -> new BitSet(0));
  }

  /** Different threads may mark different rows. */
  BitSet row(int y) {
    return rows[y];
  }

  /** Returns the boxes around groups of changed pixels, from the top; the largest if too many. */
  List<Region> regions() {
    int columns = (width + TILE - 1) / TILE;
    Map<Integer, Region> tiles = tiles(columns);
    var groups = new ArrayList<Region>();
    for (Integer seed : new TreeSet<>(tiles.keySet())) {
      Region group = tiles.remove(seed);
      if (group == null) {
        continue;
      }
      var frontier = new ArrayDeque<>(List.of(seed));
      while (!frontier.isEmpty()) {
        int tile = frontier.pop();
        int column = tile % columns;
        for (int dy = -1; dy <= 1; dy++) {
          for (int c = Math.max(0, column - REACH_X);
              c <= Math.min(columns - 1, column + REACH_X);
              c++) {
            int neighbour = tile - column + dy * columns + c;
            Region box = tiles.remove(neighbour);
            if (box != null) {
              group = Regions.around(group, box);
              frontier.push(neighbour);
            }
          }
        }
      }
      groups.add(group);
    }
    return groups.stream()
        .sorted(Comparator.comparingLong(Regions::area).reversed())
        .limit(MAX_REGIONS)
        .sorted(Comparator.comparingInt(Region::y).thenComparingInt(Region::x))
        .toList();
  }

  private Map<Integer, Region> tiles(int columns) {
    var tiles = new HashMap<Integer, Region>();
    for (int y = 0; y < rows.length; y++) {
      for (int x = rows[y].nextSetBit(0); x >= 0; ) {
        int next = (x / TILE + 1) * TILE;
        int length = rows[y].previousSetBit(next - 1) + 1 - x;
        tiles.merge(y / TILE * columns + x / TILE, new Region(x, y, length, 1), Regions::around);
        x = rows[y].nextSetBit(next);
      }
    }
    return tiles;
  }
}
