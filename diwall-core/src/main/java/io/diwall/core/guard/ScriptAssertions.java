package io.diwall.core.guard;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.PageReply;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.core.wire.Json;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Checks a script's raw value against its step's assertion. */
public final class ScriptAssertions {
  private ScriptAssertions() {}

  /** Refuses an assertion that cannot be read, before anything runs. */
  public static void validate(ActionSpec action) {

    action.find(Arg.EXPECTED_MATCH).ifPresent(ScriptAssertions::compile);
    action.find(Arg.EXPECTED_JSON).ifPresent(ScriptAssertions::parse);
  }

  /** Says what was expected, if the value is not that. */
  public static Optional<String> unmet(ActionSpec action, PageReply reply, Deadline deadline) {
    JsonNode value = reply.open(Access.GUARD);
    return action
        .find(Arg.EXPECTED_JSON)
        .filter(json -> !Json.same(parse(json), value))
        .map(json -> "the value " + Texts.cut(json, 300))
        .or(
            () ->
                action
                    .find(Arg.EXPECTED_PART)
                    .filter(part -> !value.isTextual() || !value.asText().contains(part))
                    .map(part -> "a string that contains " + Texts.quote(part, 300)))
        .or(
            () ->
                action
                    .find(Arg.EXPECTED_MATCH)
                    .filter(
                        regex -> !value.isTextual() || !isFound(regex, value.asText(), deadline))
                    .map(regex -> "a string that matches " + Texts.quote(regex, 300)));
  }

  public static void requireRegex(String regex) {
    compile(regex);
  }

  public static boolean isFound(String regex, String text, Deadline deadline) {
    try {
      return compile(regex).matcher(new Bounded(text, deadline)).find();
    } catch (StackOverflowError e) {
      throw new Fault(
          ErrorCodes.LIMIT_EXCEEDED,
          "a regular expression that can be run on this text",
          "one that recurses too deep",
          "Simplify it.");
    }
  }

  /** Python's named groups and end anchor are understood too. */
  private static Pattern compile(String regex) {
    String java =
        Pattern.compile("\\(\\?P([<=])(\\w+)[>)]")
            .matcher(regex)
            .replaceAll(
                group ->
                    Matcher.quoteReplacement(
                        (group.group(1).equals("<") ? "(?<" : "\\k<")
                            + group.group(2).replace("_", "U")
                            + ">"));
    try {
      return Pattern.compile(java, Pattern.UNICODE_CHARACTER_CLASS);
    } catch (PatternSyntaxException e) {
      throw new Fault(
          ErrorCodes.SCENARIO_INVALID,
          "a regular expression",
          e.getDescription() + " near character " + e.getIndex(),
          "Correct it.");
    }
  }

  private static JsonNode parse(String json) {
    try {
      return Json.MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new Fault(
          ErrorCodes.SCENARIO_INVALID,
          "the expected value as JSON",
          "text that is not JSON",
          "Put a string in double quotes.");
    }
  }

  /** A regular expression cannot be interrupted, but the text that it reads can stop it. */
  private record Bounded(String text, Deadline deadline) implements CharSequence {
    @Override
    public char charAt(int index) {
      if (deadline.passed()) {
        throw new Fault(
            ErrorCodes.TIMEOUT,
            "the regular expression to end within " + deadline,
            "it was still running",
            "Simplify it.");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return "";
    }
  }
}
