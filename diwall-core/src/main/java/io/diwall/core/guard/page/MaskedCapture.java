package io.diwall.core.guard.page;

import io.diwall.Mark;
import io.diwall.MaskedImage;
import io.diwall.core.image.Box;
import io.diwall.core.image.MarkPainter;
import io.diwall.core.image.Raster;
import io.diwall.core.png.BandedPng;
import io.diwall.core.support.Background;
import io.diwall.internal.Specs;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A capture and the masks that it needs. Its pixels can only be had with the masks painted on. */
public final class MaskedCapture {
  private static final int GREY = 0x808080;

  private final RawCapture raw;
  private final BandedPng encoder;
  private final List<Box> masks;
  private final double scale;
  private final boolean truncated;

  /**
   * @param masks in CSS pixels from the capture's corner
   */
  MaskedCapture(
      RawCapture raw, BandedPng encoder, List<Box> masks, double scale, boolean truncated) {
    this.raw = raw;
    this.encoder = encoder;
    this.scale = scale;
    this.truncated = truncated;
    var bounds = new Box(0, 0, raw.width(), raw.height());
    this.masks =
        masks.stream()
            .map(box -> box.scaled(scale).within(bounds))
            .filter(box -> box.area() > 0)
            .toList();
  }

  /** Image pixels for each CSS pixel. */
  public double scale() {
    return scale;
  }

  /** Whether the page goes on beyond the capture. */
  public boolean isTruncated() {
    return truncated;
  }

  public MaskedImage plain() {
    return marked(List.of());
  }

  public MaskedImage marked(List<? extends Mark> marks) {
    if (masks.isEmpty() && marks.isEmpty()) {
      return Specs.maskedImage(raw.png, raw.width(), raw.height());
    }
    List<MarkPainter.Label> labels =
        marks.stream()
            .map(mark -> new MarkPainter.Label(mark.number(), Box.of(mark.bounds()).scaled(scale)))
            .toList();
    return painted(painter -> painter.draw(labels));
  }

  /** With a target drawn around a point, given in image pixels. */
  public MaskedImage showing(int x, int y) {
    return painted(painter -> painter.drawPoint(x, y));
  }

  /** The caller goes on meanwhile, and waits only if it asks for the bytes. */
  private MaskedImage painted(Consumer<MarkPainter> decoration) {
    Supplier<Raster> pixels = raw.take();
    return Specs.maskedImage(
        Background.start(
            () -> {
              Raster raster = pixels.get();
              masks.forEach(mask -> raster.fill(mask, GREY));
              decoration.accept(new MarkPainter(raster, scale));
              return raster.encode(encoder);
            }),
        raw.width(),
        raw.height());
  }
}
