package io.diwall;

import io.diwall.internal.Doors;
import io.diwall.internal.ImageSpec;

/** A capture that has been through the masker. Only Diwall can make one. Immutable. */
public final class MaskedImage {
  static {
    Doors.<MaskedImage, ImageSpec>register(
        MaskedImage.class, image -> image.spec, MaskedImage::new);
  }

  private final ImageSpec spec;

  private MaskedImage(ImageSpec spec) {
    this.spec = spec;
  }

  /** Returns a copy of the PNG bytes. */
  public byte[] png() {
    return spec.png().get().clone();
  }

  /** Returns the width in device pixels. */
  public int width() {
    return spec.width();
  }

  /** Returns the height in device pixels. */
  public int height() {
    return spec.height();
  }

  @Override
  public String toString() {
    return "MaskedImage " + width() + "x" + height();
  }
}
