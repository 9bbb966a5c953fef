package io.diwall.core.bench;

import io.diwall.Runner;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;

/** What idle sessions of one runner hold outside the JVM. It reads Linux's {@code /proc}. */
final class MemoryBench {
  private static final int SESSIONS = 20;

  private MemoryBench() {}

  static void run(String url, Path output) throws IOException, InterruptedException {
    try (Runner runner =
        Diwall.runner()
            .vault(Diwall.inMemoryVault())
            .outputDirectory(output)
            .browser(BrowserTest.executable(BrowserTest.SHELL))
            .maxBrowsers(SESSIONS)
            .build()) {
      for (int i = 0; i < SESSIONS; i++) {
        Bench.require(
            !runner.open(url + "?rows=20").observe().marks().isEmpty(), "the page is open");
      }
      Thread.sleep(10_000);
      var megabytes = new TreeMap<String, Double>();
      for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
        Path folder = Path.of("/proc", String.valueOf(process.pid()));
        // A page that several processes share counts once.
        double own =
            Files.readAllLines(folder.resolve("smaps_rollup")).stream()
                .filter(line -> line.startsWith("Pss:"))
                .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
                .sum();
        String command = Files.readString(folder.resolve("cmdline"));
        megabytes.merge("All", own, Double::sum);
        megabytes.merge(
            command.contains("run-driver")
                ? "Driver"
                : command.contains("--type=renderer") ? "Renderer" : "Rest of the browser",
            own,
            Double::sum);
      }
      megabytes.forEach((part, sum) -> Figures.report("MB a session", part, sum / SESSIONS));
    }
  }
}
