package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts a test's helper program in a JVM of its own. */
public final class Jvm {
  private Jvm() {}

  public static List<String> command(Class<?> main, List<String> options, Object... arguments) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", System.getProperty("java.class.path")));
    command.addAll(options);
    command.add(main.getName());
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return command;
  }

  public static Process start(Class<?> main, Object... arguments) throws IOException {
    return new ProcessBuilder(command(main, List.of("-XX:TieredStopAtLevel=1"), arguments))
        .redirectErrorStream(true)
        .start();
  }

  /** Returns what the process printed, once it has ended well. */
  public static String output(Process process) throws IOException {
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }
}
