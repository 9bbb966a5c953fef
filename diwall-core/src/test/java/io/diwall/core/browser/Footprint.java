package io.diwall.core.browser;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** What this JVM and its browsers hold after some runs or steps. */
record Footprint(
    int done, double heapMb, int threads, int openFiles, int processes, double processesMb) {
  static final String HEADINGS = "   done  heap MB  threads  open files  processes  their MB";

  private record Limit(
      String name, ToDoubleFunction<Footprint> measure, double slack, double share) {}

  /**
   * Browsers keep a spare renderer or not, and Node and Chromium collect garbage when they like.
   */
  private static final List<Limit> LIMITS =
      List.of(
          new Limit("heap", Footprint::heapMb, 2, 0),
          new Limit("threads", Footprint::threads, 2, 0),
          new Limit("open files", Footprint::openFiles, 4, 0),
          new Limit("processes", Footprint::processes, 1, 0.1),
          new Limit("memory of the processes", Footprint::processesMb, 50, 0.15));

  static Footprint take(int done, Children children) {
    System.gc();
    List<ProcessHandle> processes = children.all();
    return new Footprint(
        done,
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1048576.0,
        Thread.getAllStackTraces().size(),
        Objects.requireNonNull(new File("/proc/self/fd").list()).length,
        processes.size(),
        processes.stream().mapToDouble(Footprint::megabytes).sum());
  }

  /**
   * Names what grew: its lowest value in the last third lies clearly above its highest in the
   * first, so that neither a peak nor a trough counts.
   */
  static List<String> growth(List<Footprint> samples) {
    int third = Math.max(1, samples.size() / 3);
    var grown = new ArrayList<String>();
    for (Limit limit : LIMITS) {
      double early = samples.stream().limit(third).mapToDouble(limit.measure()).max().orElseThrow();
      double late =
          samples.stream()
              .skip(samples.size() - third)
              .mapToDouble(limit.measure())
              .min()
              .orElseThrow();
      if (late > early + Math.max(limit.slack(), limit.share() * early)) {
        grown.add(
            String.format(Locale.ROOT, "%s grew from %.1f to %.1f", limit.name(), early, late));
      }
    }
    return grown;
  }

  /** Private memory, so that neither shared libraries nor other browsers on the machine count. */
  private static double megabytes(ProcessHandle process) {
    return Children.read(process, "status")
            .lines()
            .filter(line -> line.startsWith("RssAnon:"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
            .sum()
        / 1024.0;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%7d %8.1f %8d %11d %10d %9.0f",
        done,
        heapMb,
        threads,
        openFiles,
        processes,
        processesMb);
  }
}
