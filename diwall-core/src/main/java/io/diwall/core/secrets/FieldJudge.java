package io.diwall.core.secrets;

import io.diwall.core.support.Texts;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides whether a field takes a secret. */
public final class FieldJudge {
  private static final Pattern AUTOCOMPLETE =
      Pattern.compile("(?i)password|one-time-code|cc-number|cc-csc");
  private static final Set<String> NEVER =
      Set.of(
          "select", "email", "date", "datetime-local", "time", "month", "week", "range", "color");

  private final SensitiveWords words;
  private final List<String> exempt;

  public FieldJudge(SensitiveWords words, List<String> exempt) {
    this.words = words;
    this.exempt = exempt;
  }

  /**
   * Judges a field by what the page says of it.
   *
   * @param facts gives a field's attributes, and its {@code label} and {@code group}
   */
  public boolean isSensitive(UnaryOperator<String> facts) {
    String type = facts.apply("type");
    if (type.equals("password")) {
      return true;
    }
    if (NEVER.contains(type)
        || Stream.of("name", "id", "label").map(facts).anyMatch(this::isExempt)) {
      return false;
    }
    return AUTOCOMPLETE.matcher(facts.apply("autocomplete")).find()
        || Stream.of("name", "id", "label", "placeholder", "group")
            .map(facts)
            .anyMatch(words::isSensitive);
  }

  boolean isSensitive(String nameOrLabel) {
    return !isExempt(nameOrLabel) && words.isSensitive(nameOrLabel);
  }

  boolean isExempt(String nameOrLabel) {
    return !exempt.isEmpty() && exempt.contains(Texts.squeeze(nameOrLabel));
  }
}
