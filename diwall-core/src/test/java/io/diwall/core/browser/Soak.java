package io.diwall.core.browser;

import static io.diwall.Target.css;
import static io.diwall.Target.text;

import io.diwall.Action;
import io.diwall.Observation;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.io.Folders;
import io.diwall.core.testing.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * The endurance run behind {@code scripts/soak}. Arguments: runs, threads, steps of one session.
 */
final class Soak {
  private static final int SAMPLES = 10;

  private final Path folder = Files.createTempDirectory("soak-");
  private final SoakSite site = new SoakSite();
  private final WritableVault vault = Diwall.inMemoryVault();
  private final Children children = new Children();
  private final AtomicInteger failures = new AtomicInteger();
  private final AtomicInteger leaks = new AtomicInteger();
  private final List<String> faults = new ArrayList<>();

  private Soak() throws IOException {}

  public static void main(String[] args) throws Exception {
    int runs = Integer.parseInt(args[0]);
    int threads = Integer.parseInt(args[1]);
    int steps = Integer.parseInt(args[2]);
    var soak = new Soak();
    System.out.printf("Heap limit: %d MB%n", Runtime.getRuntime().maxMemory() >> 20);
    try (soak.site) {
      for (int visitor = 0; visitor <= runs; visitor++) {
        soak.vault.put(
            soak.site.origin(),
            "password" + visitor,
            Secret.copyOf(SoakSite.passwordOf(visitor).toCharArray()));
      }
      if (runs > 0) {
        soak.manyRuns(runs, threads);
      }
      if (steps > 0) {
        soak.oneSession(runs, steps);
      }
    } finally {
      Folders.deleteQuietly(soak.folder);
    }
    System.out.println(soak.faults.isEmpty() ? "PASSED" : "FAILED: " + soak.faults);
    System.exit(soak.faults.isEmpty() ? 0 : 1);
  }

  private void manyRuns(int runs, int threads) throws InterruptedException, ExecutionException {
    System.out.printf("%n%d runs from %d threads%n%s%n", runs, threads, Footprint.HEADINGS);
    long start = System.nanoTime();
    var samples = new ArrayList<Footprint>();
    ExecutorService callers = Executors.newFixedThreadPool(threads);
    Runner runner = runner();
    try {
      for (int i = 0; i < SAMPLES; i++) {
        int end = runs * (i + 1) / SAMPLES;
        List<Callable<Object>> wave =
            IntStream.range(runs * i / SAMPLES, end)
                .mapToObj(visitor -> Executors.callable(() -> visit(runner, visitor)))
                .toList();
        for (Future<Object> run : callers.invokeAll(wave)) {
          run.get();
        }
        sample(samples, end);
      }
    } finally {
      callers.shutdown();
      conclude(runner, samples, runs, start);
    }
  }

  private void visit(Runner runner, int visitor) {
    RunResult result = runner.run(login(visitor));
    if (!result.succeeded() || !result.tree().orElse("").contains("You typed <secret_redige>")) {
      fail(result.toString());
    }
    inspect(result.toJson() + Evidence.text(result.directory()));
    Folders.deleteQuietly(result.directory());
  }

  private void oneSession(int visitor, int steps) {
    System.out.printf("%nOne session of %d steps%n%s%n", steps, Footprint.HEADINGS);
    long start = System.nanoTime();
    var samples = new ArrayList<Footprint>();
    Runner runner = runner();
    try (Session session = runner.open(login(visitor), RunOptions.defaults())) {
      for (int i = 1; i <= steps; i++) {
        StepResult step = session.perform(stepNumber(i));
        Observation seen = session.observe();
        if (!step.succeeded() || seen.withheld() || seen.image().isEmpty()) {
          fail(step + "\n" + seen.text());
        }
        inspect(step.toJson() + seen.text());
        if (i * SAMPLES / steps > samples.size()) {
          sample(samples, i);
        }
      }
    } finally {
      conclude(runner, samples, 1, start);
    }
  }

  private Action stepNumber(int i) {
    if (i % 20 == 0) {
      return Action.navigate(site.origin() + "/desk?" + i);
    }
    return i % 4 == 0 ? Action.fill(css("#search"), "order " + i) : Action.click(css("#next"));
  }

  private Scenario login(int visitor) {
    return Scenario.at(site.origin() + "/login?" + visitor)
        .fillSecret(css("#pw"), "password" + visitor)
        .click(css("button"))
        .expectVisible(text("Visitor " + visitor + "."));
  }

  private Runner runner() {
    return Diwall.runner().vault(vault).outputDirectory(folder).build();
  }

  private void sample(List<Footprint> samples, int done) {
    samples.add(Footprint.take(done, children));
    System.out.println(samples.get(samples.size() - 1));
  }

  private void inspect(String output) {
    if (output.contains(SoakSite.PASSWORD_START)) {
      leaks.incrementAndGet();
    }
  }

  private void fail(String what) {
    if (failures.incrementAndGet() <= 5) {
      System.out.println(what);
    }
  }

  private void conclude(Runner runner, List<Footprint> samples, int logins, long start) {
    List<ProcessHandle> processes = children.all();
    runner.close();
    count("failures", failures.getAndSet(0));
    count("logins that did not arrive once", Math.abs(logins - site.logins.getAndSet(0)));
    count("cookies, storage or secrets of another run", site.crossings.getAndSet(0));
    count("secrets in the output", leaks.getAndSet(0));
    count("processes left after close", processes.stream().filter(Children::isRunning).count());
    if (!samples.isEmpty()) {
      faults.addAll(Footprint.growth(samples));
    }
    System.out.printf("  %d seconds%n", (System.nanoTime() - start) / 1_000_000_000);
  }

  private void count(String what, long count) {
    System.out.printf("  %d %s%n", count, what);
    if (count > 0) {
      faults.add(count + " " + what);
    }
  }
}
