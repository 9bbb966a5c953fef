package io.diwall.core.act;

import io.diwall.Effect;
import java.nio.file.Path;
import java.util.Optional;

/** Something that a step caused, in cleaned words. */
public record StepEffect(String type, String description, Optional<Path> file) implements Effect {
  StepEffect(String type, String description) {
    this(type, description, Optional.empty());
  }

  @Override
  public String toString() {
    return description;
  }
}
