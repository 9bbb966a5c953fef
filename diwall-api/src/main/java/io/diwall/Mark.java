package io.diwall;

import java.util.List;

/** A numbered control. Act on it with {@link Target#mark}. */
public interface Mark {
  /** Returns the number drawn on the capture. */
  int number();

  /** Returns the ARIA role, or {@code clickable} for an element that only a script makes active. */
  String role();

  /** Returns the cleaned accessible name, which may be empty. */
  String name();

  /**
   * Returns what a control without a name may be for, from its tooltip or the name of its icon, or
   * an empty string.
   */
  String hint();

  /** Returns a field's cleaned value; empty for a sensitive field. */
  String value();

  /**
   * Returns states such as {@code checked}, {@code disabled}, {@code required} or {@code secret}.
   */
  List<String> states();

  /**
   * Returns the cleaned text of the table row or list item around the control, or an empty string.
   */
  String row();

  /** Returns where the control lies, measured from the corner of the viewport. */
  Region bounds();
}
