package io.diwall.watch;

import io.diwall.DiwallException;
import io.diwall.MaskedImage;
import io.diwall.Region;
import io.diwall.Tolerance;
import io.diwall.Verdict;
import io.diwall.VisionModel;
import io.diwall.internal.Checks;
import io.diwall.internal.Specs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How two images differ. Immutable. It holds both in memory, and draws its PNGs on request. */
public final class ImageComparison {
  private static final int MIN_ROWS_SHOWN = 720;
  private static final int MAX_ROWS_SHOWN = 1_440;
  private static final int MARGIN = 100;

  final PixelRows before;
  final PixelRows after;
  private final Tolerance tolerance;
  private final @Nullable ChangeMap map;
  private final long changed;
  private final List<Region> regions;

  /** Without a map, the sizes did not match. */
  ImageComparison(
      PixelRows before,
      PixelRows after,
      Tolerance tolerance,
      @Nullable ChangeMap map,
      long changed) {
    this.before = before;
    this.after = after;
    this.tolerance = tolerance;
    this.map = map;
    this.changed = Math.min(changed, totalPixels());
    regions = map == null ? List.of() : map.regions();
  }

  static ImageComparison sizeMismatch(PixelRows before, PixelRows after, Tolerance tolerance) {
    return new ImageComparison(before, after, tolerance, null, Long.MAX_VALUE);
  }

  /** Returns the verdict. */
  public Verdict verdict() {
    if (map == null) {
      return Verdict.SIZE_MISMATCH;
    }
    if (changed == 0 || changedRatio() < tolerance.stable()) {
      return Verdict.STABLE;
    }
    return changedRatio() < tolerance.regression() ? Verdict.DRIFT : Verdict.REGRESSION;
  }

  /** Returns how many pixels changed, anti-aliasing aside; all of them if the sizes mismatch. */
  public long changedPixels() {
    return changed;
  }

  /** Returns how many pixels the larger image has, ignored ones included. */
  public long totalPixels() {
    return Math.max(Regions.area(before.bounds()), Regions.area(after.bounds()));
  }

  /** Returns the share of pixels that changed, from 0 to 1. */
  public double changedRatio() {
    return (double) changed / totalPixels();
  }

  /** Returns boxes around the changes in the capture, from the top. At most the 100 largest. */
  public List<Region> regions() {
    return regions;
  }

  /** Returns the size of the reference, as a rectangle at the origin. */
  public Region referenceBounds() {
    return before.bounds();
  }

  /** Returns the size of the capture, as a rectangle at the origin. */
  public Region captureBounds() {
    return after.bounds();
  }

  /** Draws the changed pixels in red on the faded capture. None is if the sizes mismatch. */
  public byte[] differencePng() {
    return DifferenceImages.difference(after, marks());
  }

  /** Colours squares of {@code tile} pixels from yellow to red by their share of changes. */
  public byte[] heatMapPng(int tile) {
    return DifferenceImages.heatMap(after, marks(), Checks.atLeast(1, tile, "tile size"));
  }

  /**
   * Shows a model the changed part of both images, with the ignored areas greyed. Diwall cannot
   * tell whether image files hold a secret: by calling this, you vouch that they do not.
   *
   * @throws DiwallException if the model fails or its reply is unusable
   */
  public VisionModel.Comparison insecureDescribe(VisionModel model, String instructions) {
    return describe(model, instructions, regions);
  }

  /** A whole tall page would be shrunk until nothing on it could be read. */
  VisionModel.Comparison describe(VisionModel model, String instructions, List<Region> changes) {
    Region all = changes.stream().reduce(Regions::around).orElse(after.bounds());
    int rows = Math.max(MIN_ROWS_SHOWN, Math.min(all.height() + 2 * MARGIN, MAX_ROWS_SHOWN));
    int top = all.y() - Math.max(MARGIN, (rows - all.height()) / 2);
    return model.compare(image(before.band(top, rows)), image(after.band(top, rows)), instructions);
  }

  private static MaskedImage image(PixelRows picture) {
    return Specs.maskedImage(picture.png(), picture.width, picture.height);
  }

  private ChangeMap marks() {
    return map == null ? new ChangeMap(after.width, after.height) : map;
  }

  @Override
  public String toString() {
    return verdict()
        + ": "
        + changed
        + " of "
        + totalPixels()
        + " pixels changed in "
        + regions.size()
        + " regions";
  }
}
