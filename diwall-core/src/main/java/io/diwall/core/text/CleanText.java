package io.diwall.core.text;

import com.google.errorprone.annotations.CompileTimeConstant;
import com.google.errorprone.annotations.RestrictedApi;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Text that may leave: what the guards have cleaned, and Diwall's own wording around it. */
public final class CleanText {
  private final String text;

  private CleanText(String text) {
    this.text = text;
  }

  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public static CleanText vouch(String cleaned) {
    return new CleanText(cleaned);
  }

  /** Diwall's own wording, which is never searched for secrets, with a part for each {@code %s}. */
  @SuppressWarnings("AnnotateFormatMethod") // The template is a constant, and all parts are text.
  public static CleanText of(@CompileTimeConstant String template, CleanText... parts) {
    return new CleanText(parts.length == 0 ? template : template.formatted((Object[]) parts));
  }

  public static CleanText of(long number) {
    return new CleanText(Long.toString(number));
  }

  public static CleanText join(@CompileTimeConstant String separator, List<CleanText> parts) {
    return new CleanText(
        parts.stream().map(part -> part.text).collect(Collectors.joining(separator)));
  }

  /** Set apart as a page's words, on one line of at most {@code max} characters. */
  public CleanText quoted(int max) {
    return new CleanText(Texts.quote(text, max));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CleanText clean && text.equals(clean.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
