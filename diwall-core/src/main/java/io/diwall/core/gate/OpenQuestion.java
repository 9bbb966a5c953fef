package io.diwall.core.gate;

import io.diwall.Approver;
import io.diwall.Question;
import io.diwall.core.text.Texts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** A doubt as it is put to the approver. */
record OpenQuestion(
    Doubt doubt,
    Optional<String> step,
    Optional<Path> capture,
    boolean offersAlways,
    Instant expires)
    implements Approver.Request {
  @Override
  public Question.Kind kind() {
    return doubt.kind();
  }

  @Override
  public String method() {
    return doubt.method();
  }

  @Override
  public String url() {
    return doubt.url();
  }

  @Override
  public Map<String, List<String>> fields() {
    return doubt.fields();
  }

  @Override
  public String rule() {
    return doubt.rule();
  }

  @Override
  public String summary() {
    return words() + capture.map(file -> "\nThe page before the step: " + file).orElse("");
  }

  /** The summary without the capture's path, which the record has apart. */
  String words() {
    var lines = new StringJoiner("\n").add(doubt.headline());
    fields()
        .forEach(
            (name, values) ->
                values.forEach(
                    value -> lines.add("  " + Texts.quote(name) + " = " + Texts.quote(value))));
    step.ifPresent(words -> lines.add("Step: " + words));
    return lines
        .add(
            (kind() == Question.Kind.REQUEST ? "Rule: " : "Why you are asked: ")
                + Texts.squeeze(rule()))
        .toString();
  }

  @Override
  public String toString() {
    return summary();
  }
}
