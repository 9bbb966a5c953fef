package io.diwall;

/** How far two images differ, by the thresholds of a {@link Tolerance}. */
public enum Verdict {
  /** The share of changed pixels is below the stable threshold. */
  STABLE,
  /** It lies between the two thresholds. */
  DRIFT,
  /** It reaches the regression threshold. */
  REGRESSION,
  /** The sizes are too different for the pixels to be compared. */
  SIZE_MISMATCH
}
