package io.diwall.core.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** An operating system, and what it calls things. Any other Unix counts as Linux. */
public enum Os {
  LINUX,
  MACOS,
  WINDOWS;

  public static Os current() {
    String name = System.getProperty("os.name", "");
    return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : LINUX;
  }

  /** The file name of a program. */
  public String program(String name) {
    return this == WINDOWS ? name + ".exe" : name;
  }

  /**
   * The language that the user chose in the system's settings, which Java has read. On Linux only
   * variables tell.
   */
  public Optional<String> language(Locale ofJava) {
    return this == LINUX || ofJava.getLanguage().isEmpty()
        ? Optional.empty()
        : Optional.of(
            ofJava.getLanguage()
                + (ofJava.getCountry().isEmpty() ? "" : "-" + ofJava.getCountry()));
  }

  /** Where a browser is installed that is not on the path. */
  public List<Path> browsers(FileSystem files, Map<String, String> variables) {
    return switch (this) {
      case LINUX -> List.of();
      case MACOS ->
          Stream.of("Google Chrome", "Chromium")
              .map(name -> files.getPath("/Applications", name + ".app", "Contents/MacOS", name))
              .toList();
      case WINDOWS ->
          Stream.of("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
              .flatMap(name -> windowsVariable(variables, name).stream())
              .flatMap(
                  folder ->
                      Stream.of("Google\\Chrome", "Chromium")
                          .map(maker -> files.getPath(folder, maker, "Application", "chrome.exe")))
              .toList();
    };
  }

  /** The folders in which Playwright's installer may have put a browser. */
  public List<Path> playwrightCaches(Path home, Map<String, String> variables) {
    Stream<String> parents =
        switch (this) {
          case LINUX -> Stream.of(variables.get("XDG_CACHE_HOME"), ".cache");
          case MACOS -> Stream.of("Library/Caches");
          case WINDOWS -> windowsVariable(variables, "LOCALAPPDATA").stream();
        };
    return parents
        .filter(Objects::nonNull)
        .filter(parent -> !parent.isBlank())
        .map(parent -> home.resolve(parent).resolve("ms-playwright"))
        .toList();
  }

  /** Windows ignores the case of a variable's name, and Java's map of them does not. */
  static Optional<String> windowsVariable(Map<String, String> variables, String name) {
    return variables.entrySet().stream()
        .filter(variable -> variable.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  /** {@code InetAddress.getLocalHost()} would send a DNS query. */
  public String hostname() {
    if (this == WINDOWS) {
      return Objects.requireNonNullElse(System.getenv("COMPUTERNAME"), "localhost");
    }
    Path linux = Path.of("/proc/sys/kernel/hostname");
    var command = new ProcessBuilder("/bin/hostname");
    command.environment().clear();
    try (InputStream in =
        Files.exists(linux) ? Files.newInputStream(linux) : command.start().getInputStream()) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      return "localhost";
    }
  }
}
