package io.diwall.core.platform;

import static java.lang.ProcessBuilder.Redirect.DISCARD;
import static java.lang.ProcessBuilder.Redirect.INHERIT;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The user's terminal. Java's own console gives up on it as soon as the output is piped, so a
 * program of the system is asked instead.
 */
public final class Terminal {
  /** Longer than any secret, so that a caller can refuse what was cut. */
  private static final int MAX_LINE_BYTES = 1 << 20;

  /** It has no double quote, which Windows would take out of an argument. */
  private static final String READ_HIDDEN =
      "$ErrorActionPreference = 'Stop'; $t = '';"
          + " while (($k = [Console]::ReadKey($true)).Key -ne 'Enter') {"
          + " if ($k.Key -eq 'Backspace') { $t = $t -replace '.$' }"
          + " elseif ([int]$k.KeyChar) { $t += $k.KeyChar } };"
          + " $b = [Text.Encoding]::UTF8.GetBytes($t);"
          + " [Console]::OpenStandardOutput().Write($b, 0, $b.Length)";

  private final Os os;
  private final Map<String, String> variables;

  public Terminal(Os os, Map<String, String> variables) {
    this.os = os;
    this.variables = variables;
  }

  public boolean takesInput() {
    return switch (os) {
      case LINUX -> isTerminal(0);
      case MACOS -> succeeds(new ProcessBuilder("/bin/test", "-t", "0").redirectInput(INHERIT));
      // It refuses a redirected input, and unlike PowerShell reads none of it.
      case WINDOWS ->
          succeeds(
              new ProcessBuilder(system32("timeout.exe"), "/t", "0")
                  .redirectInput(INHERIT)
                  .redirectOutput(DISCARD));
    };
  }

  public boolean showsErrors() {
    return switch (os) {
      case LINUX -> isTerminal(2);
      case MACOS -> succeeds(new ProcessBuilder("/bin/test", "-t", "2").redirectError(INHERIT));
      case WINDOWS ->
          succeeds(powerShell("exit [int][Console]::IsErrorRedirected").redirectError(INHERIT));
    };
  }

  private static boolean isTerminal(int descriptor) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
          .toString()
          .matches("/dev/(pts/|tty).*");
    } catch (IOException noProc) {
      return console() != null;
    }
  }

  /** Asks on standard error, and reads a line without showing it. */
  public byte[] readHidden(String prompt) throws IOException {
    if (os == Os.WINDOWS) {
      return readOnWindows(prompt);
    }
    var restore = new Thread(() -> stty("echo"));
    Runtime.getRuntime().addShutdownHook(restore);
    try {
      if (!stty("-echo")) {
        throw new IOException("stty cannot turn the echo off");
      }
      System.err.print(prompt);
      var line = new ByteArrayOutputStream();
      for (int next = System.in.read();
          next >= 0 && next != '\n' && line.size() < MAX_LINE_BYTES;
          next = System.in.read()) {
        line.write(next);
      }
      return line.toByteArray();
    } finally {
      stty("echo");
      Runtime.getRuntime().removeShutdownHook(restore);
      System.err.println();
    }
  }

  private byte[] readOnWindows(String prompt) throws IOException {
    Console console = console();
    if (console != null) {
      char[] typed = console.readPassword("%s", prompt);
      ByteBuffer bytes = UTF_8.encode(CharBuffer.wrap(typed == null ? new char[0] : typed));
      byte[] line = new byte[bytes.remaining()];
      bytes.get(line);
      return line;
    }
    System.err.print(prompt);
    Process reader = powerShell(READ_HIDDEN).redirectInput(INHERIT).redirectError(DISCARD).start();
    byte[] typed = reader.getInputStream().readAllBytes();
    System.err.println();
    if (reader.onExit().join().exitValue() != 0) {
      throw new IOException("PowerShell cannot read the keys");
    }
    return typed;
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

  private ProcessBuilder powerShell(String script) {
    return new ProcessBuilder(
        system32("WindowsPowerShell/v1.0/powershell.exe"),
        "-NoProfile",
        "-InputFormat",
        "None",
        "-Command",
        script);
  }

  /** By a bare name, Windows would look in the working folder first. */
  private String system32(String program) {
    return Path.of(
            Os.windowsVariable(variables, "SystemRoot").orElse("C:\\Windows"), "System32", program)
        .toString();
  }

  private static boolean stty(String mode) {
    return succeeds(new ProcessBuilder("stty", mode).redirectInput(INHERIT));
  }

  private static boolean succeeds(ProcessBuilder command) {
    try {
      Process process = command.start();
      process.getOutputStream().close();
      return process.onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
