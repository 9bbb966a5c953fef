package io.diwall.core.text;

import com.google.errorprone.annotations.RestrictedApi;
import org.jspecify.annotations.Nullable;

/**
 * Something that a page wrote. It can be kept, compared and handed to a guard, but not read. It has
 * no {@code toString}, so the linter refuses it in a concatenation, where it would print no text.
 */
public final class RawText {
  private final String text;

  public RawText(String text) {
    this.text = text;
  }

  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public String open() {
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RawText raw && text.equals(raw.text);
  }

  /** A hash of the text would be printed by {@code toString}, and give a short one away. */
  @Override
  public int hashCode() {
    return 0;
  }
}
