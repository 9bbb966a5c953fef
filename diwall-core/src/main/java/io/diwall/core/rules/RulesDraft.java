package io.diwall.core.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.DiwallException;
import io.diwall.Write;
import io.diwall.core.text.Texts;
import java.net.URLEncoder;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Writes the rules file that allows just what a run sent. */
public final class RulesDraft {
  /** Fields that choose what one address does. Others are data, which the next run changes. */
  private static final Pattern VERB =
      Pattern.compile(
          "(?i)(do|act|action|op|operation|operationName|cmd|command|fn|call|task|page|_?method)"
              + "(\\[\\w+])?");

  private static final Pattern HIDDEN = Pattern.compile("%3Credige%3E|<\\w+>");

  private RulesDraft() {}

  public static String of(String operationId, List<Write> writes) {
    var rules = new LinkedHashSet<String>();
    var notes = new LinkedHashSet<String>();
    for (Write write : writes) {
      String rule = write.method() + " " + address(write) + pairs(write.fields());
      if (write.decision() == Write.Decision.REFUSED) {
        notes.add("Refused, so left out: " + quoted(rule));
      } else if (write.url().equals("*")) {
        notes.add("More writes were only counted, and have no rule.");
      } else if (!isUsable(write, rule)) {
        notes.add("No allow rule can name: " + quoted(rule));
      } else if (!Set.of("GET", "HEAD", "OPTIONS").contains(write.method())) {
        rules.add(quoted(rule));
      }
    }
    var yaml = new StringJoiner("\n", "", "\n");
    yaml.add("# Drafted from the run " + operationId + ". Put * where an id will differ next time.")
        .add("version: 1")
        .add("default: deny")
        .add(rules.isEmpty() ? "allow: []" : "allow:");
    rules.forEach(rule -> yaml.add("  - " + rule));
    notes.forEach(note -> yaml.add("# " + note));
    return yaml.toString();
  }

  private static boolean isUsable(Write write, String rule) {
    try {
      return Rule.METHODS.contains(new Rule(rule).method())
          && !write.url().endsWith("…")
          && !RulePath.isAmbiguous(write.url())
          && write.url().lastIndexOf("//") == write.url().indexOf("//");
    } catch (IllegalArgumentException | DiwallException notARule) {
      return false;
    }
  }

  private static String address(Write write) {
    String url = HIDDEN.matcher(write.url().replace("*", "%2A")).replaceAll("*");
    return url.matches("wss://[^/]*") ? url + "/**" : url;
  }

  private static String pairs(Map<String, List<String>> fields) {
    var pairs = new LinkedHashSet<String>();
    fields.forEach(
        (name, values) -> {
          if (VERB.matcher(name).matches()) {
            // The value of do[save] is a button's label, and that of page may be a number.
            values.forEach(
                value ->
                    pairs.add(
                        " "
                            + name
                            + "="
                            + (name.contains("[") || !value.matches("([A-Za-z][\\w./:-]{0,60})?")
                                ? "*"
                                : value)));
          }
        });
    return String.join("", pairs);
  }

  /** JSON's quoting is YAML's too. All but printable ASCII is escaped as in an address. */
  private static String quoted(String rule) {
    return Texts.quote(
        Pattern.compile("[^ -~]+")
            .matcher(rule)
            .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8)));
  }
}
