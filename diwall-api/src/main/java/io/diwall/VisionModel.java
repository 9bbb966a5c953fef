package io.diwall;

import io.diwall.internal.Urls;
import java.util.Optional;

/**
 * A model that looks at masked captures. Implementations must be thread-safe, bound their own
 * waits, and report any failure or unusable reply with a {@link DiwallException}.
 */
public interface VisionModel {
  /** Finds what is described. Empty means that the model says it is not there. */
  Optional<Point> locate(MaskedImage image, String description);

  /** Describes what changed between two captures, following the user's instructions if any. */
  Comparison compare(MaskedImage before, MaskedImage after, String instructions);

  /** Says which model answers and where the images go. */
  Identity identity();

  /**
   * A position in the pixels of the image that was passed in.
   *
   * @param x from the left edge
   * @param y from the top edge
   */
  record Point(int x, int y) {}

  /**
   * A model's view of two captures.
   *
   * @param changed whether it sees a change
   * @param description what changed
   * @param important whether it rates the change as urgent
   */
  record Comparison(boolean changed, String description, boolean important) {}

  /**
   * What results and the journal record about a model.
   *
   * @param name the model's name
   * @param digest the digest of its weights, or an empty string
   * @param quantization its quantisation, or an empty string
   * @param endpoint the http or https origin that receives the images
   */
  record Identity(String name, String digest, String quantization, String endpoint) {
    /** Returns whether the images leave this machine. */
    public boolean external() {
      return Urls.findOrigin(endpoint).filter(Urls::isLoopback).isEmpty();
    }
  }
}
