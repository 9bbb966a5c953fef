package io.diwall.core.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Write;
import io.diwall.core.result.RecordedQuestion;
import io.diwall.core.result.RecordedWrite;
import io.diwall.core.result.StepFacts;
import io.diwall.core.support.Json;
import io.diwall.core.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A session's latest steps, in bounded memory. Its report has them all. */
final class History {
  private static final int MAX_STEPS = 200;
  private static final int MAX_LINES = 20;
  private static final int MAX_TEXT = 400;

  private final Deque<ObjectNode> steps = new ArrayDeque<>();
  private String underWay = "";
  private List<Write> laterWrites = List.of();

  void started(String description) {
    underWay = Texts.cut(description, MAX_TEXT);
  }

  void add(StepFacts step) {
    ObjectNode json =
        Json.object()
            .put("number", step.index() + 1)
            .put("text", Texts.cut(step.description(), MAX_TEXT));
    ArrayNode lines = json.putArray("lines");
    step.failure().ifPresent(failure -> line(lines, "failed", failure.found()));
    step.questions().forEach(asked -> line(lines, "question", RecordedQuestion.outcomeOf(asked)));
    step.effects().forEach(effect -> line(lines, effect.type(), effect.description()));
    step.writes().forEach(write -> line(lines, write));
    steps.add(json);
    if (steps.size() > MAX_STEPS) {
      steps.remove();
    }
    underWay = "";
    laterWrites = List.of();
  }

  /** Returns whether that is news. */
  boolean wroteLater(List<Write> writes) {
    List<Write> before = laterWrites;
    laterWrites =
        List.copyOf(writes.subList(Math.max(0, writes.size() - MAX_LINES), writes.size()));
    return !laterWrites.equals(before);
  }

  private static void line(ArrayNode lines, Write write) {
    line(
        lines,
        write.decision() == Write.Decision.REFUSED ? "refused" : "write",
        write.method()
            + " "
            + Texts.cut(write.url(), 200)
            + " ("
            + RecordedWrite.outcome(write)
            + ")");
  }

  private static void line(ArrayNode lines, String tag, String text) {
    if (lines.size() < MAX_LINES) {
      lines.addObject().put("tag", tag.replace('_', ' ')).put("text", Texts.cut(text, MAX_TEXT));
    } else if (lines.size() == MAX_LINES) {
      lines.addObject().put("tag", "more").put("text", "The report has the rest.");
    }
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object().put("underWay", underWay);
    json.putArray("steps").addAll(steps);
    ArrayNode later = json.putArray("later");
    laterWrites.forEach(write -> line(later, write));
    return json;
  }
}
