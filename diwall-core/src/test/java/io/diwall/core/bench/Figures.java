package io.diwall.core.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers what several fresh JVMs measure into one table of medians and ranges. */
final class Figures {
  static final int JVMS = Integer.getInteger("jvms", 5);

  private final Map<String, Map<String, List<Double>>> rows = new LinkedHashMap<>();

  /** For the JVM that measures. */
  static void report(String row, String column, double value) {
    System.out.println(row + "\t" + column + "\t" + value);
  }

  /** Runs a part of the benchmark in each JVM, one after the other, and prints the table. */
  static void ofFreshJvms(String part, String... options) throws IOException {
    var figures = new Figures();
    var command = java(System.getProperty("java.class.path"), options);
    command.addAll(List.of(Bench.class.getName(), part, Bench.ONCE));
    for (int i = 0; i < JVMS; i++) {
      Process jvm =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      new String(jvm.getInputStream().readAllBytes(), UTF_8)
          .lines()
          .map(line -> line.split("\t", -1))
          .forEach(cells -> figures.add(cells[0], cells[1], Double.parseDouble(cells[2])));
      Bench.require(jvm.onExit().join().exitValue() == 0, "the measurement ended well");
    }
    figures.print();
  }

  /** The start of a command for a JVM with its defaults, as a host would have it. */
  static List<String> java(String classPath, String... options) {
    var command = new ArrayList<String>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Dorg.slf4j.simpleLogger.defaultLogLevel=error", "-cp", classPath));
    command.addAll(List.of(options));
    return command;
  }

  void add(String row, String column, double value) {
    rows.computeIfAbsent(row, key -> new LinkedHashMap<>())
        .computeIfAbsent(column, key -> new ArrayList<>())
        .add(value);
  }

  void print() {
    List<String> columns =
        rows.values().stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    printRow("", columns.stream());
    printRow("---", columns.stream().map(column -> "---"));
    rows.forEach(
        (name, row) ->
            printRow(
                name,
                columns.stream()
                    .map(column -> row.containsKey(column) ? summary(row.get(column)) : "")));
  }

  private static void printRow(String first, Stream<String> cells) {
    System.out.println(cells.collect(Collectors.joining(" | ", "| " + first + " | ", " |")));
  }

  private static String summary(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    double median = sorted.get(sorted.size() / 2);
    String number =
        median < 0.2
            ? "%.3f"
            : median < 10 ? "%.2f" : median < 100 && median != Math.rint(median) ? "%.1f" : "%,.0f";
    return String.format(
        Locale.ROOT,
        "%s (%<s to %<s)".formatted(number),
        median,
        sorted.get(0),
        sorted.get(sorted.size() - 1));
  }
}
