package io.diwall.core.wire;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RequestPolicy;
import io.diwall.RequestPolicy.Decision;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.TextFiles;
import io.diwall.core.rules.Rule;
import io.diwall.core.rules.Rules;
import io.diwall.core.support.Typos;
import io.diwall.core.syntax.FileValue;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a rules file: YAML for .yaml and .yml, else JSON. */
public final class RulesFile {
  static final List<String> KEYS = List.of("default", "allow", "ask", "deny", "version", "$schema");
  private static final List<String> ANSWERS = List.of("allow", "ask", "deny");
  private static final int MAX_BYTES = 1 << 20;

  private RulesFile() {}

  public static RequestPolicy read(Path file) {
    try {
      String text = TextFiles.read(file, MAX_BYTES);
      if (text.isBlank()) {
        throw new FileValue.Fault(1, "The file is empty. Start with \"default: deny\".");
      }
      return rules(ScenarioReader.syntax(text, ScenarioFiles.isYaml(file)));
    } catch (FileValue.Fault fault) {
      throw new DiwallException(
          ErrorCodes.RULES_INVALID, file + ", line " + fault.line + ": " + fault.getMessage());
    } catch (IOException e) {
      throw new DiwallException(
          e instanceof NoSuchFileException ? ErrorCodes.FILE_NOT_FOUND : ErrorCodes.RULES_INVALID,
          "Cannot read the rules " + file + ": " + IoErrors.reason(e) + ".");
    }
  }

  private static Rules rules(FileValue root) {
    Map<String, FileValue> fields = root.fields("The rules file", KEYS);
    FileValue version = fields.get("version");
    if (version != null && !version.text("version").matches("1(\\.0)?")) {
      throw version.fault(
          "This Diwall reads rules of version 1. A later one needs a later Diwall.");
    }
    FileValue otherwise = fields.get("default");
    return new Rules(
        otherwise == null ? Decision.Kind.DENY : answer(otherwise),
        list(fields, "allow"),
        list(fields, "ask"),
        list(fields, "deny"));
  }

  private static Decision.Kind answer(FileValue value) {
    String word = value.isNull() ? "" : value.text("default").strip().toLowerCase(Locale.ROOT);
    if (!ANSWERS.contains(word)) {
      throw value.fault("default must be allow, ask or deny." + meant(word, ANSWERS));
    }
    return Decision.Kind.valueOf(word.toUpperCase(Locale.ROOT));
  }

  /** A list whose rules are all commented out is null to YAML. */
  private static List<Rule> list(Map<String, FileValue> fields, String key) {
    FileValue list = fields.get(key);
    return list == null || list.isNull()
        ? List.of()
        : list.items(key).stream().map(RulesFile::rule).toList();
  }

  private static Rule rule(FileValue item) {
    Rule rule = item.checked(() -> new Rule(item.words("A rule")));
    if (!rule.method().equals("*") && !Rule.METHODS.contains(rule.method())) {
      throw item.fault(
          "The rule's method is unknown; * stands for any." + meant(rule.method(), Rule.METHODS));
    }
    return rule;
  }

  private static String meant(String word, List<String> known) {
    return Typos.nearest(word, known).map(name -> " Did you mean \"" + name + "\"?").orElse("");
  }
}
