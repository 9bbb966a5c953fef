package io.diwall.watch;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds which rows of one picture became which rows of another, so that an insertion is not taken
 * for a change to everything below it. Each vertical strip is aligned by itself, because a sidebar
 * stays where it is while the main column moves.
 */
final class Alignment {
  static final int STRIP = 64;
  private static final int MAX_SHIFTS = 8;
  private static final int MIN_VOTES = 6;

  /** The hash of a row that holds ignored pixels. */
  private static final long UNKNOWN = 0;

  // What the search minimises.
  private static final int MISMATCH = 3;
  private static final int NEW_ROW = 2;
  private static final int HALF_KNOWN = 1;
  private static final int JUMP = 4;

  /** Rows that correspond. What lies between two runs was inserted or removed. */
  record Run(int beforeY, int afterY, int length) {}

  private Alignment() {}

  /** Returns the runs of each strip, from the top. */
  static List<List<Run>> of(PixelRows before, PixelRows after) {
    long[][] was = hashes(before);
    long[][] is = hashes(after);
    int[] shifts = likelyShifts(was, is, after.height - before.height);
    return IntStream.range(0, was.length).mapToObj(i -> align(was[i], is[i], shifts)).toList();
  }

  private static long[][] hashes(PixelRows picture) {
    long[][] hashes = new long[(picture.width + STRIP - 1) / STRIP][picture.height];
    for (int y = 0; y < picture.height; y++) {
      int[] row = picture.rows[y];
      boolean repeats = y > 0 && row == picture.rows[y - 1];
      for (int strip = 0; strip < hashes.length; strip++) {
        hashes[strip][y] = repeats ? hashes[strip][y - 1] : hash(row, strip * STRIP);
      }
    }
    return hashes;
  }

  private static long hash(int[] row, int from) {
    long hash = 1;
    int anyBits = 0;
    for (int x = from; x < Math.min(from + STRIP, row.length); x++) {
      hash = (hash + row[x]) * 0x9e3779b97f4a7c15L;
      anyBits |= row[x];
    }
    return anyBits < 0 ? UNKNOWN : hash;
  }

  /** Rows that occur once in each picture vote for the distance that they moved. */
  private static int[] likelyShifts(long[][] was, long[][] is, int growth) {
    var votes = new TreeMap<Integer, Integer>();
    for (int strip = 0; strip < was.length; strip++) {
      if (Arrays.equals(was[strip], is[strip])) {
        continue;
      }
      Map<Long, Integer> origins = uniqueRows(was[strip]);
      uniqueRows(is[strip])
          .forEach(
              (hash, y) -> {
                Integer origin = origins.get(hash);
                if (origin != null) {
                  votes.merge(y - origin, 1, Integer::sum);
                }
              });
    }
    IntStream voted =
        votes.entrySet().stream()
            .filter(vote -> vote.getValue() >= MIN_VOTES)
            .sorted(Map.Entry.<Integer, Integer>comparingByValue().reversed())
            .limit(MAX_SHIFTS)
            .mapToInt(Map.Entry::getKey);
    return IntStream.concat(IntStream.of(0, growth), voted).distinct().sorted().toArray();
  }

  private static Map<Long, Integer> uniqueRows(long[] hashes) {
    var rows = new HashMap<Long, Integer>();
    for (int y = 0; y < hashes.length; y++) {
      rows.merge(hashes[y], y, (first, second) -> -1);
    }
    rows.remove(UNKNOWN);
    rows.values().removeIf(y -> y < 0);
    return rows;
  }

  /** The cheapest path through the states (row of the new picture, shift), from top to bottom. */
  private static List<Run> align(long[] was, long[] is, int[] shifts) {
    if (shifts.length == 1 || Arrays.equals(was, is)) {
      return List.of(new Run(0, 0, is.length));
    }
    int n = shifts.length;
    int[] removal = newRowCosts(was, is);
    int[] insertion = newRowCosts(is, was);
    var paths = new Paths((is.length + 1) * n, Arrays.binarySearch(shifts, 0));
    for (int y = 0; y <= is.length; y++) {
      for (int k = n - 1; k >= 0; k--) { // A removal keeps y and lowers the shift.
        int state = y * n + k;
        int origin = y - shifts[k];
        if (!paths.reached(state)) {
          continue;
        }
        if (y < is.length && origin < was.length) {
          paths.offer(state, state + n, mismatch(was[origin], is[y]));
        }
        for (int j = 0; j < n; j++) {
          int rows = Math.abs(shifts[j] - shifts[k]);
          if (j > k && y + rows <= is.length) {
            paths.offer(state, (y + rows) * n + j, JUMP + insertion[y + rows] - insertion[y]);
          } else if (j < k && origin + rows <= was.length) {
            paths.offer(state, y * n + j, JUMP + removal[origin + rows] - removal[origin]);
          }
        }
      }
    }
    var runs = new ArrayDeque<Run>();
    int state = is.length * n + Arrays.binarySearch(shifts, is.length - was.length);
    while (state >= 0) {
      int start = state;
      while (start >= n && paths.previous[start] == start - n) {
        start -= n;
      }
      runs.addFirst(new Run(start / n - shifts[start % n], start / n, (state - start) / n));
      state = paths.previous[start];
    }
    return List.copyOf(runs);
  }

  private static int mismatch(long was, long is) {
    return was == is ? 0 : was == UNKNOWN || is == UNKNOWN ? HALF_KNOWN : MISMATCH;
  }

  /**
   * Running totals, so that any range costs one subtraction. Blank space is free: a row that
   * repeats the one above and is in the other picture too. Otherwise a plain block that changed
   * colour could pass for one gap that closed and another that opened.
   */
  private static int[] newRowCosts(long[] hashes, long[] other) {
    long[] known = other.clone();
    Arrays.sort(known);
    int[] totals = new int[hashes.length + 1];
    for (int y = 0; y < hashes.length; y++) {
      boolean free =
          hashes[y] == UNKNOWN
              || (y > 0
                  && hashes[y] == hashes[y - 1]
                  && Arrays.binarySearch(known, hashes[y]) >= 0);
      totals[y + 1] = totals[y] + (free ? 0 : NEW_ROW);
    }
    return totals;
  }

  private static final class Paths {
    final int[] previous;
    private final int[] costs;

    Paths(int states, int start) {
      previous = new int[states];
      costs = new int[states];
      Arrays.fill(costs, Integer.MAX_VALUE);
      costs[start] = 0;
      previous[start] = -1;
    }

    boolean reached(int state) {
      return costs[state] != Integer.MAX_VALUE;
    }

    void offer(int from, int to, int cost) {
      if (costs[from] + cost < costs[to]) {
        costs[to] = costs[from] + cost;
        previous[to] = from;
      }
    }
  }
}
