package io.diwall.core.testing;

import io.diwall.MaskedImage;
import io.diwall.VisionModel;
import java.util.Optional;

/** A vision model that sees everything at one point. */
public record FixedVision(int x, int y) implements VisionModel {
  @Override
  public Optional<Point> locate(MaskedImage image, String description) {
    return Optional.of(new Point(x, y));
  }

  @Override
  public Comparison compare(MaskedImage before, MaskedImage after, String instructions) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Identity identity() {
    return new Identity("fixed", "", "", "http://localhost");
  }
}
