package io.diwall.core;

import io.diwall.core.platform.Os;
import io.diwall.core.platform.Terminal;
import java.io.IOException;

/** The user's terminal. Unlike {@link System#console()}, it is found when the output is piped. */
public final class UserTerminal {
  private static final Terminal TERMINAL = new Terminal(Os.current(), System.getenv());

  private UserTerminal() {}

  /** Returns whether standard input is a terminal. */
  public static boolean takesInput() {
    return TERMINAL.takesInput();
  }

  /** Returns whether standard error is a terminal. */
  public static boolean showsErrors() {
    return TERMINAL.showsErrors();
  }

  /**
   * Asks for a line without showing it. {@link UserFiles#decode} makes text of it.
   *
   * @throws IOException if what is typed could not be hidden, in which case nothing is read
   */
  public static byte[] readHidden(String prompt) throws IOException {
    return TERMINAL.readHidden(prompt);
  }
}
