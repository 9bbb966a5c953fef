package io.diwall.watch;

import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.Region;
import io.diwall.Tolerance;
import io.diwall.Verdict;
import io.diwall.core.png.PngFile;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** Compares two PNG files, without a browser. Immutable: each method returns a new comparer. */
public final class ImageComparer {
  private final Tolerance tolerance;
  private final List<Region> ignored;

  private ImageComparer(Tolerance tolerance, List<Region> ignored) {
    this.tolerance = tolerance;
    this.ignored = ignored;
  }

  /** Returns a comparer with {@link Tolerance#defaults()} that ignores nothing. */
  public static ImageComparer defaults() {
    return new ImageComparer(Tolerance.defaults(), List.of());
  }

  /** Sets how much the images may differ. */
  public ImageComparer tolerance(Tolerance tolerance) {
    return new ImageComparer(requireNonNull(tolerance, "tolerance"), ignored);
  }

  /** Leaves a rectangle out of both images. Its pixels still count in the total. */
  public ImageComparer ignoring(Region area) {
    return new ImageComparer(
        tolerance,
        Stream.concat(ignored.stream(), Stream.of(requireNonNull(area, "area"))).toList());
  }

  /**
   * Compares each pixel with the one at its place, ignoring anti-aliasing. The widths must be equal
   * and the heights within the tolerance, or the verdict is {@link Verdict#SIZE_MISMATCH}.
   *
   * @throws DiwallException if a file is missing, corrupt or above 100 megapixels
   */
  public ImageComparison compare(Path reference, Path capture) {
    PngFile first = PngFile.read(reference);
    PngFile second = PngFile.read(capture);
    var decoding = CompletableFuture.supplyAsync(() -> PixelRows.decode(first).ignoring(ignored));
    PixelRows after = PixelRows.decode(second).ignoring(ignored);
    PixelRows before;
    try {
      before = decoding.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof DiwallException known ? known : e;
    }
    if (before.width != after.width
        || Math.abs(before.height - after.height) > tolerance.height()) {
      return ImageComparison.sizeMismatch(before, after, tolerance);
    }
    return before.height == after.height
        ? PixelDiff.inPlace(before, after, tolerance)
        : PixelDiff.aligned(before, after, tolerance, false);
  }
}
