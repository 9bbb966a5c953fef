package io.diwall;

import java.nio.file.Path;
import java.util.Optional;

/** Something that a step caused. */
public interface Effect {
  /** Returns one of {@link EffectTypes}. */
  String type();

  /** Returns a cleaned line in which the page's words are in double quotes. */
  String description();

  /** Returns the saved file of a download. */
  Optional<Path> file();
}
