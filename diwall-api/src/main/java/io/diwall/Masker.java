package io.diwall;

import java.util.List;

/**
 * Picks what to hide on a page. Diwall paints it grey in captures and takes it out of text.
 *
 * <p>A host's masker runs beside the strict one, on any thread, several times for one capture if
 * the page moves. It sees raw text and must not keep or log it. If it throws, the capture and the
 * page's text are withheld.
 */
@FunctionalInterface
public interface Masker {
  /**
   * Chooses what to hide in one frame.
   *
   * @param items the frame's fields and runs of text, in page order
   * @param masks takes the choices
   */
  void mask(List<Item> items, Masks masks);

  /** A field, or a run of text. */
  interface Item {
    /** Returns whether this is an input, text area, list or editor. */
    boolean isField();

    /** Returns whether this text starts a new line or block, rather than continuing the last. */
    boolean startsBlock();

    /** Returns the raw text, or the field's raw value. */
    String text();

    /** Returns a field's label, or an empty string. */
    String label();

    /**
     * Returns a field's {@code type}, {@code name}, {@code id}, {@code autocomplete}, {@code
     * placeholder} or {@code maxlength}, or an empty string.
     */
    String attribute(String name);

    /** Returns where the item lies in its frame. */
    Region bounds();
  }

  /** Takes a masker's choices. */
  interface Masks {
    /** Hides a whole item. */
    void hide(Item item);

    /** Hides the characters of an item's text from {@code start} up to {@code end}. */
    void hide(Item item, int start, int end);
  }
}
