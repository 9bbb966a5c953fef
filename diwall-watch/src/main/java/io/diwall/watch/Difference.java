package io.diwall.watch;

import io.diwall.Region;
import io.diwall.Verdict;
import io.diwall.VisionModel;
import io.diwall.Watch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How two snapshots of a page differ.
 *
 * @param pixels the comparison of the watched part
 * @param edits the changed lines; none if either snapshot has no text
 * @param linesLeftOut whether some text was not compared, since the targets are not the same
 * @param frame where the watched part lies in the new capture
 * @param areaCameOrWent whether the watched areas are in only one of the two
 * @param nothingToWatch whether they are in neither
 */
record Difference(
    ImageComparison pixels,
    List<TextDiff.Edit> edits,
    boolean linesLeftOut,
    Region frame,
    boolean areaCameOrWent,
    boolean nothingToWatch) {
  static Difference between(Snapshot before, Snapshot after, Watch watch) {
    var was = new Focus(watch, before, after);
    var is = new Focus(watch, after, before);
    int width = Math.max(was.frame.width(), is.frame.width());
    PixelRows first = was.picture(width);
    PixelRows second = is.picture(width);
    ImageComparison pixels =
        first.width == second.width
            ? PixelDiff.aligned(
                first, second, watch.tolerance(), !was.ignoredHeights().equals(is.ignoredHeights()))
            : ImageComparison.sizeMismatch(first, second, watch.tolerance());
    if (pixels.verdict() != Verdict.STABLE
        && !watch.watchedTargets().isEmpty()
        && !was.frame.equals(is.frame)) {
      pixels = sameInside(first, second, watch).orElse(pixels);
    }
    boolean readable = before.notes() != null && after.notes() != null;
    return new Difference(
        pixels,
        readable ? TextDiff.between(was, is) : List.of(),
        !is.unmatched.isEmpty(),
        is.frame,
        was.empty() != is.empty(),
        was.empty() && is.empty());
  }

  /** An element that moved may lie a pixel off within its box, which is rounded outward. */
  private static Optional<ImageComparison> sameInside(
      PixelRows first, PixelRows second, Watch watch) {
    if (Math.min(first.width, Math.min(first.height, second.height)) < 8) {
      return Optional.empty();
    }
    return Stream.of(0, -1, 1)
        .map(
            dx -> PixelDiff.aligned(inside(first, 0), inside(second, dx), watch.tolerance(), false))
        .filter(comparison -> comparison.verdict() == Verdict.STABLE)
        .findFirst();
  }

  private static PixelRows inside(PixelRows picture, int dx) {
    Region inner = Regions.moved(Regions.grown(picture.bounds(), -2, -1), dx, 0);
    return picture.cut(inner, List.of(inner));
  }

  boolean changed() {
    return pixels.verdict() != Verdict.STABLE || !edits.isEmpty() || areaCameOrWent;
  }

  boolean large() {
    return pixels.verdict() == Verdict.REGRESSION || pixels.verdict() == Verdict.SIZE_MISMATCH;
  }

  /** The changed regions, in the coordinates of the whole capture. */
  List<Region> regions() {
    return pixels.regions().stream().map(r -> Regions.moved(r, frame.x(), frame.y())).toList();
  }

  VisionModel.Comparison describe(VisionModel model, String instructions) {
    List<Region> places =
        pixels.regions().isEmpty()
            ? edits.stream()
                .map(edit -> Regions.moved(edit.bounds(), -frame.x(), -frame.y()))
                .toList()
            : pixels.regions();
    return pixels.describe(model, instructions, places);
  }
}
