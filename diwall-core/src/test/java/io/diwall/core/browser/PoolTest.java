package io.diwall.core.browser;

import static io.diwall.Target.text;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.JournalEntry;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(90)
class PoolTest extends BrowserTest {
  private final Children children = new Children();
  private final String url = site.home("");
  private final Scenario visit = Scenario.at(url).expectVisible(text("Order"));

  @Test
  void aFullPoolSaysSoAfterItsLimitAndIsFreeAgainAfterAFailedOpen() {
    try (Runner runner = builder().maxBrowsers(1).maxWaitForBrowser(BRIEF).build()) {
      try (Session holder = runner.open(url)) {
        RunResult refused = runner.run(visit, QUICK);

        assertThat(failureOf(refused, ErrorCodes.POOL_EXHAUSTED).message())
            .contains("400 ms", "maxBrowsers");
        assertThat(refused.duration()).isGreaterThan(BRIEF.minusMillis(5));
        assertThat(holder.observe().text()).contains("Order");
      }
      Scenario wrong = visit.then(Action.expectTitle("Bank").timeout(BRIEF));
      assertThatThrownBy(() -> runner.open(wrong, QUICK)).isInstanceOf(DiwallException.class);

      runner.run(visit, QUICK).orThrow();
    }
  }

  @Test
  void manyThreadsTakeTurnsAtOneWarmBrowser() {
    try (Runner runner = builder().maxBrowsers(1).build()) {
      runner.run(visit, QUICK).orThrow();
      List<ProcessHandle> warm = children.browsers();

      Stream.generate(() -> inBackground(() -> runner.run(visit, QUICK)))
          .limit(12)
          .toList()
          .forEach(run -> run.join().orThrow());

      assertThat(children.browsers()).hasSize(1).isEqualTo(warm);
    }
  }

  @Test
  void aBrowserThatDiesOrFreezesWhileIdleFailsNoRun() {
    try (Runner runner = builder().maxBrowsers(1).build()) {
      runner.run(visit, QUICK).orThrow();
      children.browsers().get(0).destroyForcibly();
      runner.run(visit, QUICK).orThrow();

      List<ProcessHandle> frozen = children.all();
      Children.suspend(children.browsers().get(0));
      runner.run(visit, QUICK).orThrow();

      assertThat(frozen).noneMatch(Children::isRunning);
    }
  }

  @Test
  void aForgottenSessionAndThenItsIdleBrowserAreClosed() {
    Duration idle = Duration.ofSeconds(1);
    try (Runner runner =
        builder().maxBrowsers(1).sessionIdleLimit(idle).browserIdleLimit(idle).build()) {
      Session forgotten = runner.open(url);
      forgotten.perform(Action.pause(idle.multipliedBy(2))).orThrow();
      assertThat(forgotten.observe().text()).as("a long call is no idleness").contains("Order");

      Children.assertEnd(children.all());

      assertThat(forgotten.report()).content().contains("without a call");
      assertThatThrownBy(forgotten::observe)
          .isInstanceOfSatisfying(
              DiwallException.class,
              e -> assertThat(e.code()).isEqualTo(ErrorCodes.SESSION_EXPIRED));
      runner.run(visit, QUICK).orThrow();
    }
  }

  @Test
  void closingEndsBusyAndWaitingCallersAndLeavesNoProcessOrThread(@TempDir Path folder) {
    Set<Thread> earlier = Thread.getAllStackTraces().keySet();
    String stalling = site.route("/stall", exchange -> site.stall());
    Runner runner =
        builder().outputDirectory(folder).allowOrigins(site.origin()).maxBrowsers(1).build();
    Session session = runner.open(url);
    CompletableFuture<StepResult> busy =
        inBackground(() -> session.perform(Action.navigate(stalling).timeout(Duration.ofHours(1))));
    CompletableFuture<RunResult> waiting = inBackground(() -> runner.run(visit, QUICK));
    Eventually.holds(() -> assertThat(site.requestsTo("/stall")).isNotEmpty());
    Eventually.holds(() -> assertThat(outcomes(folder)).hasSize(2));
    List<ProcessHandle> processes = children.all();

    runner.close();

    assertThat(processes).isNotEmpty().noneMatch(Children::isRunning);
    failureOf(busy.join(), ErrorCodes.BROWSER_LOST);
    assertThat(failureOf(waiting.join(), ErrorCodes.BROWSER_LOST).found()).contains("was closed");
    assertThat(outcomes(folder)).containsOnly(JournalEntry.Outcome.FAILED);
    assertThat(children.all()).isEmpty();
    assertThatThrownBy(() -> runner.run(visit)).isInstanceOf(IllegalStateException.class);
    site.close();
    Eventually.holds(() -> assertThat(threadsSince(earlier)).isEmpty());
  }

  @Test
  void anInterruptWhileTheBrowserStartsLeavesNoProcess(@TempDir Path folder) throws IOException {
    Path slow = Wrapper.in(folder, "sleep 60 & wait");
    Thread caller = Thread.currentThread();
    try (Runner runner = builder().browser(slow).build()) {
      CompletableFuture<List<ProcessHandle>> started =
          inBackground(
              () -> {
                Eventually.holds(() -> assertThat(children.all()).hasSize(3));
                List<ProcessHandle> all = children.all();
                caller.interrupt();
                return all;
              });

      RunResult result = runner.run(visit, QUICK);

      assertThat(Thread.interrupted()).isTrue();
      failureOf(result, ErrorCodes.INTERRUPTED);
      assertThat(started.join()).noneMatch(Children::isRunning);
    }
  }

  private static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  private static List<JournalEntry.Outcome> outcomes(Path folder) {
    try (var entries = Diwall.journal(folder.resolve("operations.jsonl")).entries()) {
      return entries.map(JournalEntry::outcome).toList();
    }
  }

  /** Leaves out the JDK's own pools, which shrink by themselves. */
  private static Set<String> threadsSince(Set<Thread> earlier) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !earlier.contains(thread))
        .map(Thread::getName)
        .filter(name -> !name.startsWith("process reaper") && !name.startsWith("ForkJoinPool"))
        .collect(toSet());
  }
}
