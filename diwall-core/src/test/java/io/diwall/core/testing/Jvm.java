package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts a test's helper program in a JVM of its own. */
public final class Jvm {
  private Jvm() {}

  public static List<String> command(Class<?> main, List<String> options, Object... arguments) {
    return command(System.getProperty("java.class.path"), main, options, arguments);
  }

  /** The optimising compiler is off, since it would take the processor from the browsers. */
  public static List<String> command(
      String classPath, Class<?> main, List<String> options, Object... arguments) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-cp", classPath));
    command.addAll(options);
    command.add(main.getName());
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return command;
  }

  /** This JVM's class path with its folders packed into jars, as a class data archive needs it. */
  public static String classPathOfJars(Path folder) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getProperty("java.class.path"))
        .map(entry -> Files.isDirectory(Path.of(entry)) ? packed(entry, folder) : entry)
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static String packed(String classes, Path folder) {
    String jar = folder.resolve("classes" + classes.hashCode() + ".jar").toString();
    int status =
        ToolProvider.findFirst("jar")
            .orElseThrow()
            .run(System.out, System.err, "cf", jar, "-C", classes, ".");
    assertThat(status).as("the status of jar").isZero();
    return jar;
  }

  public static Process start(Class<?> main, Object... arguments) throws IOException {
    return new ProcessBuilder(command(main, List.of(), arguments))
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
