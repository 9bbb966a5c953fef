package io.diwall.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a toolbox's reply as a model would. */
public final class Replies {
  private Replies() {}

  /** Returns the mark of the first control with this name. */
  public static int mark(String reply, String name) {
    return find(reply, "\\w+ " + Pattern.quote('"' + name + '"'));
  }

  /** Returns the first mark that is followed by a match of the expression. */
  public static int find(String reply, String expression) {
    Matcher control = Pattern.compile("\\[(\\d+)] " + expression).matcher(reply);
    assertThat(control.find()).as("%s in:%n%s", expression, reply).isTrue();
    return Integer.parseInt(control.group(1));
  }
}
