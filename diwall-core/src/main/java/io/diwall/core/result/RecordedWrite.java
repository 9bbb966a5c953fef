package io.diwall.core.result;

import io.diwall.Write;
import io.diwall.core.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A write. Every part must be cleaned already. */
public record RecordedWrite(
    OptionalInt step,
    String method,
    String url,
    Map<String, List<String>> fields,
    OptionalInt status,
    Decision decision,
    Optional<String> rule,
    int count,
    boolean byOwner)
    implements Write {
  public RecordedWrite answered(int httpStatus) {
    OptionalInt known = httpStatus == 0 ? OptionalInt.empty() : OptionalInt.of(httpStatus);
    return new RecordedWrite(step, method, url, fields, known, decision, rule, count, byOwner);
  }

  /** What became of a write, in a few words. */
  public static String outcome(Write write) {
    String answer =
        write.status().isPresent() ? "HTTP " + write.status().getAsInt() : "no answer seen";
    return (write.byOwner() ? "by the owner, " : "")
        + (write.count() > 1 ? write.count() + " times, " : "")
        + switch (write.decision()) {
          case ALLOWED -> answer;
          case APPROVED -> "approved, " + answer;
          case REFUSED ->
              "refused" + write.rule().map(why -> " by " + Texts.quote(why, 200)).orElse("");
        };
  }

  @Override
  public String toString() {
    return method + " " + Texts.quote(url, 200) + " (" + outcome(this) + ")";
  }
}
