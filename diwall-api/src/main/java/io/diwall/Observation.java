package io.diwall;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What an agent may see of a page, cleaned and bounded. Immutable. */
public interface Observation {
  /**
   * Returns the description for a model: address, title, dialogs and messages, then text and
   * controls. Whatever the page wrote stands inside double quotes.
   */
  String text();

  /** Returns the controls that {@link #text()} names. */
  List<Mark> marks();

  /** Returns the masked and marked viewport, unless it was withheld or not asked for. */
  Optional<MaskedImage> image();

  /**
   * Returns {@link #image()} as PNG bytes.
   *
   * @throws DiwallException if there is none
   */
  default byte[] png() {
    return image()
        .orElseThrow(
            () ->
                new DiwallException(
                    ErrorCodes.CAPTURE_WITHHELD,
                    "This observation has no capture: it was withheld or not asked for. Check"
                        + " image() first."))
        .png();
  }

  /** Returns the file that holds the image. */
  Optional<Path> capture();

  /** Returns the address, with harmless parameters kept. */
  String url();

  /** Returns the cleaned title. */
  String title();

  /** Returns the text of the native dialog that waits for an answer. */
  Optional<String> dialog();

  /** Returns how many {@link View#part(int) parts} the whole description has. */
  int parts();

  /**
   * Returns whether the capture or the page's text was withheld because it could not be cleaned.
   */
  boolean withheld();
}
