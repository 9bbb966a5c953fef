package io.diwall.core.result;

import io.diwall.Question;
import io.diwall.core.handlers.Outcome;
import io.diwall.core.text.Texts;
import io.diwall.internal.Kind;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/** A question and its answer. Every part must be cleaned already. */
public record RecordedQuestion(
    Kind kind,
    OptionalInt step,
    String summary,
    Outcome outcome,
    Optional<String> note,
    Optional<Path> capture)
    implements Question {
  /** What came of a question, in a few words. */
  public static String outcomeOf(Question question) {
    return switch (question.outcome()) {
          case APPROVED -> "The owner said yes.";
          case APPROVED_ALWAYS -> "The owner said yes, for always.";
          case REFUSED -> "The owner said no.";
          case UNANSWERED -> "Nobody answered, which counts as no.";
        }
        + question.note().map(words -> " They add: " + Texts.quote(words)).orElse("");
  }

  @Override
  public String toString() {
    return summary + "\n" + outcomeOf(this);
  }
}
