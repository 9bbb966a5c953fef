package io.diwall.cli;

import java.io.Console;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The user's terminal, which Java's own console gives up on as soon as the output is piped. */
final class Terminal {
  private Terminal() {}

  static boolean takesInput() {
    return isTerminal(0);
  }

  static boolean showsErrors() {
    return isTerminal(2);
  }

  private static boolean isTerminal(int descriptor) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException notLinux) {
      return console() != null;
    }
  }

  /** Asks without echo. */
  static char[] ask(String prompt) {
    Console console = console();
    if (console != null && !new File("/dev/tty").exists()) {
      return Objects.requireNonNullElse(console.readPassword("%s", prompt), new char[0]);
    }
    var restore = new Thread(() -> stty("echo"));
    Runtime.getRuntime().addShutdownHook(restore);
    try {
      if (!stty("-echo")) {
        throw new Refusal(
            Refusal.MISSING_ARGUMENT,
            2,
            "The terminal's echo cannot be turned off. Use a key file or standard input.");
      }
      System.err.print(prompt);
      return SecretInput.line(System.in);
    } finally {
      stty("echo");
      Runtime.getRuntime().removeShutdownHook(restore);
      System.err.println();
    }
  }

  /** From Java 22 on there can be a console without a terminal, and a method to tell. */
  @SuppressWarnings("SystemConsoleNull")
  private static @Nullable Console console() {
    Console console = System.console();
    try {
      return console != null && (boolean) Console.class.getMethod("isTerminal").invoke(console)
          ? console
          : null;
    } catch (ReflectiveOperationException beforeJava22) {
      return console;
    }
  }

  private static boolean stty(String mode) {
    try {
      return new ProcessBuilder("stty", mode)
              .redirectInput(ProcessBuilder.Redirect.INHERIT)
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
