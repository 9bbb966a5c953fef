package io.diwall;

import java.nio.file.Path;
import java.util.Optional;

/** Something that a step caused. */
public interface Effect {
  /**
   * Returns {@code navigation}, {@code dialog}, {@code new_tab}, {@code tab_closed}, {@code
   * download}, {@code secret_stored}, {@code blocked}, {@code hit} or {@code note}. More may come.
   */
  String type();

  /** Returns a cleaned line in which the page's words are in double quotes. */
  String description();

  /** Returns the saved file of a download. */
  Optional<Path> file();
}
