package io.diwall;

import java.util.List;

/**
 * A whole page at rest, masked and cleaned, for comparing with another. Regions are in image
 * pixels.
 */
public interface Still {
  /** Returns the capture, 16,384 pixels high at most. */
  MaskedImage image();

  /** Returns whether the page goes on below the capture. */
  boolean truncated();

  /**
   * Returns false if a request was still open when the wait ended, or a part of the page looked as
   * if it were loading. A page that is plainly unfinished gives no still.
   */
  boolean finished();

  /** Returns the visible text, a block, table cell or area a line, and the values of fields. */
  List<Line> lines();

  /** Returns where the visible matches of one of the areas that were asked for lie. */
  List<Region> regionsOf(Target area);

  /** Returns the address without its query. */
  String url();

  /** Cleans text about this page, such as a model's description, as the page's own was. */
  String sanitise(String text);

  /** A block of cleaned text. */
  interface Line {
    /** Returns the text, with spaces normalised. */
    String text();

    /** Returns where it lies. */
    Region bounds();
  }
}
