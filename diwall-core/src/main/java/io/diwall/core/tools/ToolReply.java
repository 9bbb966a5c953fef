package io.diwall.core.tools;

import io.diwall.EffectTypes;
import io.diwall.Failure;
import io.diwall.Question;
import io.diwall.StepResult;
import io.diwall.Write;
import io.diwall.core.result.RecordedQuestion;
import io.diwall.core.result.RecordedWrite;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a tool call did, in lines for a model. It takes half of a reply at most. */
final class ToolReply {

  private static final int MAX_WRITES = 4;

  private final int bound;
  private final List<String> lines = new ArrayList<>();
  private @Nullable String failureCode;
  private int firstStep = Integer.MAX_VALUE;
  private int linesOfEarlierSteps;
  private boolean failed;
  private boolean withholdsPage;

  ToolReply(int bound) {
    this.bound = bound;
  }

  void say(String line) {
    lines.add(line);
  }

  void fail(String line) {
    failed = true;
    say(line);
  }

  void add(StepResult step) {
    firstStep = Math.min(firstStep, step.index());
    step.failure()
        .ifPresentOrElse(failure -> add(step, failure), () -> say("Done: " + step.description()));
    step.value().ifPresent(value -> say("Value: " + Texts.quote(value, bound / 6)));
    step.questions().stream()
        .filter(question -> question.outcome() != Question.Outcome.UNANSWERED)
        .forEach(question -> say(RecordedQuestion.outcomeOf(question)));
    // The owner's words come first, where no bound drops them.
    step.effects().stream()
        .sorted(Comparator.comparing(effect -> !effect.type().equals(EffectTypes.OWNER)))
        .forEach(effect -> say("Effect: " + effect.description()));
  }

  /** Joins what was said of a step of a list into one line, unless it failed. */
  void endStep(int number) {
    List<String> own = lines.subList(linesOfEarlierSteps, lines.size());
    own.set(0, number + ". " + own.get(0));
    if (!failed) {
      String joined = String.join(" | ", own);
      own.clear();
      lines.add(joined);
      linesOfEarlierSteps = lines.size();
    }
  }

  /** How far a list came. It stands first, where no bound drops it. */
  void endSteps(int done, int total) {
    if (done < total) {
      lines.add(
          0,
          "Stopped at step %d of %d. Done: %s. Not run: %s."
              .formatted(done + 1, total, range(1, done), range(done + 2, total)));
    }
    // The failure and the last steps matter more than the first.
    int first = done < total ? 1 : 0;
    int folded = 0;
    while (folded < done && String.join("\n", lines).length() > bound / 2 - 200) {
      lines.remove(first);
      folded++;
    }
    if (folded > 0) {
      lines.add(first, range(1, folded) + ". Done.");
    }
  }

  private static String range(int first, int last) {
    return first > last ? "none" : first == last ? String.valueOf(first) : first + " to " + last;
  }

  /** One line for what the page sent. Its fields are the owner's business, not the model's. */
  void addWrites(List<Write> writes) {
    var counts = new LinkedHashMap<Map.Entry<String, RecordedWrite>, Integer>();
    writes.stream()
        .sorted(Comparator.comparing(write -> write.decision() != Write.Decision.REFUSED))
        .forEach(
            write ->
                counts.merge(Map.entry(when(write), bare(write, 1)), write.count(), Integer::sum));
    List<String> told =
        counts.entrySet().stream()
            .map(same -> same.getKey().getKey() + bare(same.getKey().getValue(), same.getValue()))
            .toList();
    var line = new StringJoiner("; ", "Writes: ", "");
    int named = 0;
    while (named < Math.min(told.size(), MAX_WRITES)
        && (named == 0 || line.length() + told.get(named).length() < bound / 5)) {
      line.add(told.get(named++));
    }
    if (named > 0) {
      say(line + (named < told.size() ? "; and " + (told.size() - named) + " more" : ""));
    }
  }

  /** What a page sent before this call's step must not pass for that step's doing. */
  private String when(Write write) {
    return firstStep < Integer.MAX_VALUE && write.step().orElse(-1) < firstStep ? "earlier, " : "";
  }

  private static RecordedWrite bare(Write write, int count) {
    return new RecordedWrite(
        OptionalInt.empty(),
        write.method(),
        write.url(),
        Map.of(),
        write.status(),
        write.decision(),
        write.rule(),
        count,
        write.byOwner());
  }

  private void add(StepResult step, Failure failure) {
    failureCode = failure.code();
    fail("Failed (" + failure.code() + "): " + step.description());
    if (!failure.expected().isEmpty()) {
      say("Expected: " + failure.expected());
    }
    say("Found: " + failure.found());
    say(ModelAdvice.on(failure));
  }

  /** Puts a line in the place of the last failure's advice, and the page out of the reply. */
  void withholdPage(Failure failure, String advice) {
    lines.remove(ModelAdvice.on(failure));
    withholdsPage = true;
    say(advice);
  }

  boolean withholdsPage() {
    return withholdsPage;
  }

  boolean failed() {
    return failed;
  }

  Optional<String> failureCode() {
    return Optional.ofNullable(failureCode);
  }

  /** Drops whole lines only, so that no quotation is left open. */
  String text() {
    var text = new StringJoiner("\n");
    int dropped = 0;
    for (String line : lines) {
      if (text.length() + line.length() >= bound / 2 - 100) {
        dropped++;
      } else if (!line.isEmpty()) {
        text.add(line);
      }
    }
    return text + (dropped == 0 ? "" : "\nLines left out for length: " + dropped + ".");
  }
}
