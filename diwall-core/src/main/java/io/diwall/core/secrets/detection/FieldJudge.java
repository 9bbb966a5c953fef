package io.diwall.core.secrets.detection;

import io.diwall.core.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides whether a field takes a secret. */
public final class FieldJudge {
  private static final Pattern AUTOCOMPLETE =
      Pattern.compile("(?i)(?<!new-)password|one-time-code|cc-number|cc-csc");
  private static final Pattern AFTERWORD = Pattern.compile("[\n(]");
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
    String autocomplete = facts.apply("autocomplete");
    String label = facts.apply("label");
    boolean ordinary = endsOrdinary(facts.apply("name"));
    if (ordinary) {
      // Such a field's label often goes on with a hint or an error about the password.
      label = AFTERWORD.split(label.strip(), 2)[0];
    }
    return AUTOCOMPLETE.matcher(autocomplete).find()
        || (autocomplete.toLowerCase(Locale.ROOT).contains("new-password")
            && !ordinary
            && !endsOrdinary(label))
        || words.isSensitive(label)
        || Stream.of("name", "id", "placeholder", "group").map(facts).anyMatch(words::isSensitive);
  }

  private static boolean endsOrdinary(String name) {
    List<String> all = SensitiveWords.words(name);
    return !all.isEmpty() && Vocabulary.ORDINARY_FIELD.has(all.get(all.size() - 1));
  }

  public boolean isSensitive(String nameOrLabel) {
    return !isExempt(nameOrLabel) && words.isSensitive(nameOrLabel);
  }

  public boolean isExempt(String nameOrLabel) {
    return !exempt.isEmpty() && exempt.contains(Texts.squeeze(nameOrLabel));
  }
}
