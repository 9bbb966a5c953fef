package io.diwall;

import io.diwall.internal.Specs;

/** A capture that has been through the masker. Only Diwall can make one. Immutable. */
public final class MaskedImage {
  static {
    Specs.<MaskedImage, Specs.ImageSpec>register(
        MaskedImage.class, image -> image.spec, MaskedImage::new);
  }

  private final Specs.ImageSpec spec;

  private MaskedImage(Specs.ImageSpec spec) {
    this.spec = spec;
  }

  /** Returns a copy of the PNG bytes. */
  public byte[] png() {
    return spec.png().clone();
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
