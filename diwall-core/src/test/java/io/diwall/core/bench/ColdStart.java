package io.diwall.core.bench;

import static io.diwall.Target.css;

import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.testing.BrowserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One step in a JVM of its own, from its start to its end. */
final class ColdStart {
  private ColdStart() {}

  static void compare(String url, Path output) {
    double[] ms =
        Bench.medians(
            1,
            9,
            Stream.of("plain", "cached", "uncached")
                .<Runnable>map(who -> () -> fork(who, url, output))
                .toArray(Runnable[]::new));
    Bench.print(
        "| Plain, ms | Diwall, cached driver, ms | Over plain | Diwall, no cache, ms"
            + " |%n|---|---|---|---|");
    Bench.print("| %.0f | %.0f | %.2f | %.0f |", ms[0], ms[1], ms[1] / ms[0], ms[2]);
  }

  private static void fork(String who, String url, Path output) {
    try {
      Process process =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  ColdStart.class.getName(),
                  who,
                  url,
                  output.toString(),
                  BrowserTest.executable(BrowserTest.SHELL).toString())
              .inheritIO()
              .start();
      Bench.require(process.waitFor() == 0, "the step succeeded");
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public static void main(String[] args) {
    if (args[0].equals("plain")) {
      try (Plain plain = new Plain(Path.of(args[3]))) {
        plain.open(args[1]);
        plain.step();
      }
      return;
    }
    RunnerBuilder builder =
        Diwall.runner().outputDirectory(Path.of(args[2])).browser(Path.of(args[3]));
    try (Runner runner = (args[0].equals("cached") ? builder.cacheDriver() : builder).build();
        Session session = runner.open(args[1])) {
      StepBench.step(session, css("#next"));
    }
  }
}
