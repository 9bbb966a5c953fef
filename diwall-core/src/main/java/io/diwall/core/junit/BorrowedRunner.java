package io.diwall.core.junit;

import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * The shared runner as one test sees it: it cannot be closed, its runs carry the test's name, and
 * the sessions left open end with the test.
 */
final class BorrowedRunner implements Runner {
  final Outcomes outcomes = new Outcomes();

  private final Runner shared;
  private final String testName;
  private final Queue<Session> opened = new ConcurrentLinkedQueue<>();
  private final Map<Integer, Session> parameters = new HashMap<>();

  BorrowedRunner(Runner shared, String testName) {
    this.shared = shared;
    this.testName = testName;
  }

  /** A method's first session is its test's first, and so on. */
  synchronized Session parameter(int position, Supplier<Session> open) {
    return parameters.computeIfAbsent(position, unused -> open.get());
  }

  @Override
  public boolean hasConsole() {
    return shared.hasConsole();
  }

  @Override
  public RunResult run(Scenario scenario, RunOptions options) {
    return outcomes.watch(shared.run(scenario, named(options)));
  }

  @Override
  public Session open(Scenario start, RunOptions options) {
    Session real = shared.open(start, named(options));
    opened.add(real);
    outcomes.noteReport(real.report());
    return Outcomes.proxy(
        Session.class,
        real,
        method -> {},
        returned -> returned instanceof StepResult step ? outcomes.watch(step) : returned);
  }

  private RunOptions named(RunOptions options) {
    return options.name().isPresent() ? options : options.named(testName);
  }

  @Override
  public void close() {}

  void endSessions() {
    opened.forEach(Session::close);
  }

  /** The runner is shared, so no test waits for it or ends it. */
  @Override
  public boolean drain(Duration limit) {
    close();
    return false;
  }
}
