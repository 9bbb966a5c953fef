package io.diwall.core.secrets;

import io.diwall.ErrorCodes;
import io.diwall.core.secrets.detection.FieldJudge;
import io.diwall.core.secrets.detection.SecretShapes;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a secret that is written into a step, from the step alone. Its faults never quote the
 * value.
 */
public final class PlaintextCheck {
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?:(?:\\.value|\\[\\s*['\"]value['\"]\\s*])\\s*\\+?=(?!=)|\\.setAttribute\\(\\s*['\"]value['\"]\\s*,|\\.val\\()\\s*(?:(['\"`])(?!\\1)|\\d)");
  private static final Pattern QUOTED = Pattern.compile("(['\"`])(.{1,300}?)\\1");
  private static final Pattern NEGATION = Pattern.compile(":not\\([^)]*\\)");
  private static final Pattern NAME = Pattern.compile("(?:=\\s*(['\"])(.*?)\\1)|[#=]([\\w-]++)");
  private static final Pattern LAST_IDENTIFIER = Pattern.compile("([A-Za-z_$][\\w$]{0,80}+)\\??$");

  private final FieldJudge judge;

  public PlaintextCheck(FieldJudge judge) {
    this.judge = judge;
  }

  public static Fault refusal(String found) {
    return new Fault(
        ErrorCodes.PLAINTEXT_SECRET,
        "a secret to come from the vault",
        found,
        "Nothing was typed. Put the value in the vault and use it by name (fillSecret, or"
            + " \"valeur\": \"depuis_secrets\" with \"secret_cle\"). A test can declare a dummy"
            + " value (fillDummy). If the field takes no secret, the host can free it with"
            + " insecureExemptField (--insecure-exempt-field).");
  }

  public void check(ActionSpec action) {
    if (action.kind() == Kind.FILL
        && !action.is(Arg.DUMMY)
        && !action.get(Arg.TEXT).isEmpty()
        && isSensitive(Specs.of(action.get(Arg.TARGET)))) {
      throw refusal("a literal value aimed at a password-like field");
    }
    action
        .find(Arg.SCRIPT)
        .ifPresent(
            script -> {
              if (SecretShapes.hasSecretShape(script)) {
                throw refusal("a script that carries a secret-shaped string");
              }
              if (ASSIGNMENT
                  .matcher(script)
                  .results()
                  .anyMatch(assignment -> namesSensitiveField(script, assignment.start(), 0))) {
                throw refusal("a script that assigns a literal to a password-like field");
              }
            });
  }

  private boolean isSensitive(TargetSpec target) {
    return switch (target.by()) {
      case CSS -> selectsSensitiveField(target.value());
      case LABEL, TEXT -> judge.isSensitive(target.value());
      case ROLE -> target.name() != null && judge.isSensitive(target.name());
      case MARK, POINT -> false;
    };
  }

  /** Only the last part of a selector names the field: a password form has other fields too. */
  private boolean selectsSensitiveField(String selector) {
    String plain = NEGATION.matcher(selector).replaceAll("").strip();
    int start = 0;
    int depth = 0;
    for (int i = 0; i < plain.length(); i++) {
      char c = plain.charAt(i);
      depth += c == '[' || c == '(' ? 1 : c == ']' || c == ')' ? -1 : 0;
      if (depth == 0 && " >+~".indexOf(c) >= 0) {
        start = i + 1;
      }
    }
    String last = plain.substring(start);
    List<String> names =
        NAME.matcher(last)
            .results()
            .map(name -> name.group(2) != null ? name.group(2) : name.group(3))
            .toList();
    return names.stream().noneMatch(judge::isExempt)
        && (names.isEmpty()
            ? judge.isSensitive(last)
            : names.stream().anyMatch(judge::isSensitive));
  }

  /**
   * Whether the expression that ends at an offset is a sensitive field, directly or by a variable.
   */
  private boolean namesSensitiveField(String script, int end, int depth) {
    String before = script.substring(Math.max(0, end - 400), end).strip();
    String expression =
        before.substring(Math.max(before.lastIndexOf(';'), before.lastIndexOf('\n')) + 1);
    Matcher identifier = LAST_IDENTIFIER.matcher(expression);
    if (!identifier.find()) {
      return QUOTED
          .matcher(expression)
          .results()
          .reduce((first, second) -> second)
          .filter(quoted -> selectsSensitiveField(quoted.group(2)))
          .isPresent();
    }
    Matcher declaration =
        Pattern.compile(
                "(?<![\\w$.])" + Pattern.quote(identifier.group(1)) + "\\s*=(?![=>])[^;\\n]++")
            .matcher(script)
            .region(0, end);
    return judge.isSensitive(identifier.group(1))
        || (depth < 3
            && declaration.find()
            && namesSensitiveField(script, declaration.end(), depth + 1));
  }
}
