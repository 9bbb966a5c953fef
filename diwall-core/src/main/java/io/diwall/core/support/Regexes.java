package io.diwall.core.support;

import io.diwall.ErrorCodes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The regular expressions that steps bring, run within a deadline. */
public final class Regexes {
  private Regexes() {}

  public static void requireValid(String regex) {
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
