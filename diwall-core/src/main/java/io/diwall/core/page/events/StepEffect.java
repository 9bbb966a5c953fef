package io.diwall.core.page.events;

import io.diwall.Effect;
import io.diwall.core.text.CleanText;
import java.nio.file.Path;
import java.util.Optional;

/** Something that a step caused, in cleaned words. */
public record StepEffect(String type, CleanText words, Optional<Path> file) implements Effect {
  public StepEffect(String type, CleanText words) {
    this(type, words, Optional.empty());
  }

  @Override
  public String description() {
    return words.toString();
  }

  @Override
  public String toString() {
    return description();
  }
}
