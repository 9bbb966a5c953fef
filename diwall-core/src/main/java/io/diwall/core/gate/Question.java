package io.diwall.core.gate;

import io.diwall.Approver;
import io.diwall.core.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** A held request, as the approver sees it. Every part is cleaned. */
record Question(
    String method,
    String url,
    Map<String, List<String>> fields,
    Optional<String> step,
    String rule,
    Optional<Path> capture)
    implements Approver.Request {

  @Override
  public String summary() {
    var lines =
        new StringJoiner("\n").add("The page wants to send " + method + " " + Texts.quote(url));
    fields.forEach(
        (name, values) ->
            values.forEach(
                value -> lines.add("  " + Texts.quote(name) + " = " + Texts.quote(value))));
    step.ifPresent(words -> lines.add("Step: " + words));
    lines.add("Rule: " + Texts.squeeze(rule));
    capture.ifPresent(file -> lines.add("The page before the step: " + file));
    return lines.toString();
  }

  @Override
  public String toString() {
    return summary();
  }
}
