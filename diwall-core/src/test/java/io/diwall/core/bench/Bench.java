package io.diwall.core.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.core.testing.Site;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The parts of {@code scripts/bench} that drive a browser or the sanitiser. Prints Markdown. */
public final class Bench {
  static final String ONCE = "once";

  private Bench() {}

  public static void main(String[] args) throws Exception {
    if (args.length == 1 && !args[0].equals("cold")) {
      Figures.ofFreshJvms(
          args[0], args[0].equals("heap") ? new String[] {"-Xmx256m"} : new String[0]);
      return;
    }
    // Else the JDK's server holds each small answer back for 40 ms.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    Path output = Files.createTempDirectory("diwall-bench");
    try (Site site = new Site();
        InputStream page = Bench.class.getResourceAsStream("admin.html")) {
      String html = new String(page.readAllBytes(), UTF_8);
      String url =
          site.route("/admin.html", exchange -> Site.reply(exchange, 200, "text/html", html));
      switch (args[0]) {
        case "steps" -> new StepBench(url, output).steps();
        case "targets" -> new StepBench(url, output).targets();
        case "pages" -> new StepBench(url, output).pages(site);
        case "heap" -> new HeapBench(url, output).run();
        case "frames" -> new StepBench(url, output).frames(site);
        case "console" -> ConsoleBench.run(site, output);
        case "tree" -> new StepBench(url, output).tree();
        case "requests" -> new RequestBench(site, output, new AtomicInteger()).run();
        case "tasks" -> TaskBench.run(output, args[1], args[2]);
        case "memory" -> MemoryBench.run(url, output);
        case "cold" -> ColdStart.compare(url, output);
        case "sanitiser" -> SanitiserBench.run();
        default -> throw new IllegalArgumentException("No such part: " + args[0]);
      }
    } finally {
      try (Stream<Path> files = Files.walk(output)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  /**
   * Runs the contenders in turn, so that drift hits all alike. Returns their medians in
   * milliseconds.
   */
  static double[] medians(int warmUp, int rounds, Runnable... contenders) {
    double[][] times = new double[contenders.length][rounds];
    for (int round = -warmUp; round < rounds; round++) {
      for (int turn = 0; turn < contenders.length; turn++) {
        int i = Math.floorMod(turn + round, contenders.length);
        long start = System.nanoTime();
        contenders[i].run();
        times[i][Math.max(0, round)] = (System.nanoTime() - start) / 1e6;
      }
    }
    return Arrays.stream(times)
        .mapToDouble(own -> Arrays.stream(own).sorted().toArray()[rounds / 2])
        .toArray();
  }

  static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }

  /** A measurement of work that went wrong is worth nothing. */
  static void require(boolean holds, String what) {
    if (!holds) {
      throw new IllegalStateException("Not so: " + what);
    }
  }
}
