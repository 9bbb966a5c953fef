package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.testing.Eventually;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The drivers that this JVM starts from now on, and their browsers, as Linux shows them. */
final class Children {
  private final Set<ProcessHandle> earlier = ProcessHandle.current().children().collect(toSet());

  List<ProcessHandle> drivers() {
    return ProcessHandle.current()
        .children()
        .filter(child -> !earlier.contains(child) && arguments(child).contains("run-driver"))
        .toList();
  }

  List<ProcessHandle> all() {
    return drivers().stream()
        .flatMap(driver -> Stream.concat(Stream.of(driver), driver.descendants()))
        .filter(Children::isRunning)
        .toList();
  }

  List<ProcessHandle> browsers() {
    return all().stream()
        .filter(process -> arguments(process).contains("--remote-debugging-pipe"))
        .filter(process -> !arguments(process).contains("--type="))
        .filter(process -> !arguments(process).startsWith("/bin/sh"))
        .toList();
  }

  List<ProcessHandle> renderers() {
    return all().stream().filter(Children::isRenderer).toList();
  }

  static boolean isRenderer(ProcessHandle process) {
    return arguments(process).contains("--type=renderer");
  }

  static String arguments(ProcessHandle process) {
    return read(process, "cmdline");
  }

  /** A file of the process under /proc, or nothing if it has ended. */
  static String read(ProcessHandle process, String name) {
    try {
      return Files.readString(Path.of("/proc", "" + process.pid(), name), ISO_8859_1)
          .replace('\0', ' ');
    } catch (IOException ended) {
      return "";
    }
  }

  /** A process that has ended and waits to be collected has no arguments. */
  static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && !arguments(process).isEmpty();
  }

  static void suspend(ProcessHandle process) {
    try {
      Process kill = new ProcessBuilder("sh", "-c", "kill -STOP " + process.pid()).start();
      assertThat(kill.onExit().join().exitValue()).isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void assertEnd(Collection<ProcessHandle> processes) {
    assertThat(processes).isNotEmpty();
    Eventually.holds(
        () ->
            assertThat(processes.stream().filter(Children::isRunning).map(Children::arguments))
                .isEmpty());
  }
}
