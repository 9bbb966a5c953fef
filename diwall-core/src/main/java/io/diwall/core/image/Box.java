package io.diwall.core.image;

import io.diwall.Region;

/** A rectangle by its edges. In JSON it is the array of the four. */
@com.fasterxml.jackson.annotation.JsonFormat(
    shape = com.fasterxml.jackson.annotation.JsonFormat.Shape.ARRAY)
public record Box(int left, int top, int right, int bottom) {
  private static final int FAR = 1 << 28;

  /** The smallest box around a rectangle. */
  public static Box around(double left, double top, double right, double bottom) {
    return new Box(
        clamp(Math.floor(left)),
        clamp(Math.floor(top)),
        clamp(Math.ceil(right)),
        clamp(Math.ceil(bottom)));
  }

  public static Box of(Region region) {
    return around(
        region.x(),
        region.y(),
        (double) region.x() + region.width(),
        (double) region.y() + region.height());
  }

  private static int clamp(double value) {
    return (int) Math.max(-FAR, Math.min(FAR, value));
  }

  public int width() {
    return right - left;
  }

  public int height() {
    return bottom - top;
  }

  public long area() {
    return width() <= 0 || height() <= 0 ? 0 : (long) width() * height();
  }

  public boolean intersects(Box other) {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }

  public Box grown(int margin) {
    return new Box(left - margin, top - margin, right + margin, bottom + margin);
  }

  /** Scales from the origin, then moves. */
  public Box mapped(double scaleX, double scaleY, double x, double y) {
    return around(left * scaleX + x, top * scaleY + y, right * scaleX + x, bottom * scaleY + y);
  }

  public Box moved(double x, double y) {
    return mapped(1, 1, x, y);
  }

  public Box scaled(double scale) {
    return mapped(scale, scale, 0, 0);
  }

  public Box within(Box other) {
    return new Box(
        Math.max(left, other.left),
        Math.max(top, other.top),
        Math.min(right, other.right),
        Math.min(bottom, other.bottom));
  }

  public Box hull(Box other) {
    return new Box(
        Math.min(left, other.left),
        Math.min(top, other.top),
        Math.max(right, other.right),
        Math.max(bottom, other.bottom));
  }

  public Region toRegion() {
    return new Region(left, top, Math.max(0, width()), Math.max(0, height()));
  }
}
