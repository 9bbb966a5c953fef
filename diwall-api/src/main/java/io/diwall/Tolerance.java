package io.diwall;

import io.diwall.internal.Checks;

/** How much two images may differ. Immutable: each method returns a new tolerance. */
public final class Tolerance {
  private final int noise;
  private final double stable;
  private final double regression;
  private final int height;

  private Tolerance(int noise, double stable, double regression, int height) {
    this.noise = noise;
    this.stable = stable;
    this.regression = regression;
    this.height = height;
  }

  /** Returns a noise of 5, thresholds of 0.002 and 0.05, and 4 pixels of height. */
  public static Tolerance defaults() {
    return new Tolerance(5, 0.002, 0.05, 4);
  }

  /** Counts a pixel as changed when a channel differs by this much or more, from 1 to 255. */
  public Tolerance noise(int level) {
    if (level < 1 || level > 255) {
      throw new IllegalArgumentException(
          "The noise threshold lies between 1 and 255, not " + level + ".");
    }
    return new Tolerance(level, stable, regression, height);
  }

  /** Returns the smallest difference in a channel that counts. */
  public int noise() {
    return noise;
  }

  /** Sets the shares of changed pixels at which a drift and a regression begin. */
  public Tolerance thresholds(double stable, double regression) {
    if (!(stable >= 0 && stable <= regression && regression <= 1)) {
      throw new IllegalArgumentException(
          "The thresholds need 0 <= stable <= regression <= 1, not "
              + stable
              + " and "
              + regression
              + ".");
    }
    return new Tolerance(noise, stable, regression, height);
  }

  /** Returns the share of changed pixels below which an image is stable. */
  public double stable() {
    return stable;
  }

  /** Returns the share of changed pixels from which a change is a regression. */
  public double regression() {
    return regression;
  }

  /** Lets a page grow, shrink or shift vertically by this many pixels. */
  public Tolerance height(int pixels) {
    return new Tolerance(noise, stable, regression, Checks.atLeast(0, pixels, "height tolerance"));
  }

  /** Returns by how many pixels a page may grow, shrink or shift. */
  public int height() {
    return height;
  }
}
