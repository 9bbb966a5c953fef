package io.diwall.core.bench;

import static io.diwall.Target.css;
import static io.diwall.Target.role;

import io.diwall.Action;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.View;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** A very large page and a long session, in a JVM with a small heap. */
record HeapBench(String url, Path output) {
  private static final int STEPS = 2_000;

  void run() {
    try (Runner runner = new StepBench(url, output).runner()) {
      longSession(runner);
      largePage(runner);
    }
  }

  private void longSession(Runner runner) {
    try (Session session =
        runner.open(Scenario.at(url), RunOptions.defaults().captures(RunOptions.Captures.NONE))) {
      long before = heapAfter(session, STEPS / 2);
      Figures.report(
          "A session of 3,000 steps",
          "Heap's growth, bytes a step",
          (double) (heapAfter(session, STEPS) - before) / STEPS);
    }
  }

  private static long heapAfter(Session session, int steps) {
    for (int i = 0; i < steps; i++) {
      session.perform(Action.click(css("#next"))).orThrow();
    }
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private void largePage(Runner runner) {
    try (Session session = runner.open(url + "?rows=20000")) {
      String button = "Refund 19990";
      double[] ms =
          Bench.medians(
              1,
              3,
              () -> StepBench.step(session, css("#next")),
              () ->
                  Bench.require(
                      session.observe(View.page().search(button)).text().contains("button"),
                      "the row was found"),
              () -> session.perform(Action.read(role("button", button))).orThrow());
      Figures.report("20,000 rows", "Click and observe, ms", ms[0]);
      Figures.report("20,000 rows", "Search, ms", ms[1]);
      Figures.report("20,000 rows", "Read by role, ms", ms[2]);
    }
  }
}
