package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.role;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.ActionHook;
import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.JournalEntry;
import io.diwall.RequestPolicy;
import io.diwall.RunListener;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One pool in a server: many tenants, the host's own code, and an orderly end. */
class TenantsTest extends BrowserTest {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final PrintStream standardError = System.err;

  @TempDir Path folder;

  @BeforeEach
  void readTheLog() {
    System.setErr(new PrintStream(log, true, UTF_8));
  }

  @AfterEach
  void tidy() {
    System.setErr(standardError);
    threads.shutdownNow();
  }

  @Test
  void twentyTenantsOnTwoBrowsersShareNothing() throws Exception {
    // With "2fa" in it by chance, an echoed password would be the caption of a secret below it.
    List<String> passwords =
        Stream.generate(() -> "P" + UUID.randomUUID().toString().replaceAll("[-f]", "z"))
            .limit(20)
            .toList();
    String url =
        site.home(
            PASSWORD_FIELD
                + "<button onclick=\"fetch('/login?' + document.cookie + localStorage.length + '/'"
                + " + pw.value); document.cookie = 'seen=1'; localStorage.seen = 1; o.textContent ="
                + " 'Own ' + pw.value\">Go</button><p id=o></p><p id=first>"
                + passwords.get(0)
                + "</p>");

    try (Runner pool = builder().maxBrowsers(2).build()) {
      List<Future<RunResult>> runs =
          threads.invokeAll(
              IntStream.range(0, 20)
                  .<Callable<RunResult>>mapToObj(
                      i ->
                          () -> {
                            WritableVault own = Diwall.inMemoryVault();
                            own.put(url, "password", Secret.copyOf(passwords.get(i).toCharArray()));
                            return pool.run(
                                Scenario.at(url)
                                    .fillSecret(css("#pw"), "password")
                                    .click(css("button"))
                                    .read(css("#o"))
                                    .read(css("#first")),
                                QUICK
                                    .vault(own)
                                    .allowOrigins(site.origin())
                                    .outputDirectory(folder.resolve("runs" + i))
                                    .journal(folder.resolve(i + ".jsonl")));
                          })
                  .toList());

      for (int i = 0; i < 20; i++) {
        RunResult result = runs.get(i).get().orThrow();
        assertThat(result.steps().get(2).value()).contains("Own <secret_redige>");
        // To the others, the first tenant's password is mere text: what is hidden does not cross.
        assertThat(result.steps().get(3).value())
            .contains(i == 0 ? "<secret_redige>" : passwords.get(0));
        assertThat(result.directory()).startsWith(folder.resolve("runs" + i));
        try (Stream<JournalEntry> entries =
            Diwall.journal(folder.resolve(i + ".jsonl")).entries()) {
          assertThat(entries.map(JournalEntry::operationId)).containsExactly(result.operationId());
        }
      }
    }
    assertThat(site.requestsTo("/login"))
        .extracting(Site.Request::uri)
        .containsExactlyInAnyOrderElementsOf(
            passwords.stream().map(password -> "/login?0/" + password).toList());
  }

  @Test
  void aRunNarrowsTheRunnersAllowListAndCannotWidenIt() {
    String url = site.home("<img src=STRANGER/pixel>");

    assertThat(
            runner()
                .run(Scenario.at(url), QUICK.allowOrigins(site.origin()))
                .orThrow()
                .signals()
                .blockedOrigins())
        .containsExactly(site.stranger());
    try (Runner confined = builder().allowOrigins(site.origin()).build()) {
      confined.run(Scenario.at(url), QUICK.allowOrigins(site.origin(), site.stranger())).orThrow();
      failureOf(
          confined.run(Scenario.at(site.stranger()), QUICK.allowOrigins(site.stranger())),
          ErrorCodes.ORIGIN_NOT_ALLOWED);
    }
    assertThat(site.requests()).noneMatch(request -> request.host().startsWith("localhost"));

    runner().run(Scenario.at(url), QUICK).orThrow();
    assertThat(site.requestsTo("/pixel")).hasSize(1);
  }

  @Test
  void aPatternIsHiddenInTextAndPixelsAcrossElements() {
    String url =
        site.home(
            "<p>Staff <b class=ink>EMP-</b><i class=ink>12</i><u class=ink>3456</u> and"
                + " EMP-12.</p><input class=ink value=EMP-654321><script>document.title = 'Of"
                + " EMP-999999'</script>");

    try (Runner runner = builder().hide(Pattern.compile("EMP-\\d{6}")).build()) {
      RunResult result = runner.run(Scenario.at(url).read(css("p + div + p"))).orThrow();

      assertThat(result.steps().get(0).value()).contains("Staff <secret_redige> and EMP-12.");
      assertClean(result.directory(), "3456 and");
      assertThat(Evidence.text(result.directory()))
          .doesNotContain("EMP-123456", "EMP-654321", "EMP-999999");
    }
  }

  @Test
  void aHostsVaultCanGiveTheKeyOfSavedLogins() throws IOException {
    String url = site.home("<script>document.cookie = 'sid=canary-cookie'</script>");
    Path login = folder.resolve("login.json");
    runner()
        .run(Scenario.at(url), QUICK.vault(hostVault("k".repeat(32), () -> {})).saveLogin(login))
        .orThrow();

    assertThat(Files.readString(login)).doesNotContain("canary-cookie");
    failureOf(
        runner()
            .run(
                Scenario.atSavedLogin(),
                QUICK.vault(hostVault("x".repeat(32), () -> {})).resumeLogin(login)),
        ErrorCodes.STATE_UNREADABLE);
    Path journal = folder.resolve("journal.jsonl");
    runner()
        .run(
            Scenario.atSavedLogin(),
            QUICK.vault(hostVault("k".repeat(32), () -> {})).resumeLogin(login).journal(journal))
        .orThrow();
    assertThat(site.requestsTo("/").get(1).headers().get("Cookie"))
        .containsExactly("sid=canary-cookie");
    try (Stream<JournalEntry> entries = Diwall.journal(journal).entries()) {
      assertThat(entries.map(JournalEntry::url)).containsExactly(url);
    }
  }

  @Test
  void aVaultThatHangsMeetsTheDeadlineAndOneThatFailsIsNamedWithoutItsMessage() {
    Scenario login =
        Scenario.at(site.home(PASSWORD_FIELD))
            .then(Action.fillSecret(css("#pw"), "password").timeout(Duration.ofSeconds(1)));
    var never = new Semaphore(0);

    failureOf(
        runner().run(login, QUICK.vault(hostVault("", never::acquireUninterruptibly))),
        ErrorCodes.TIMEOUT);
    never.release();
    RunResult failed =
        runner()
            .run(
                login,
                QUICK.vault(
                    hostVault(
                        "",
                        () -> {
                          throw new IllegalStateException("canary");
                        })));

    failureOf(failed, ErrorCodes.SECRETS_ERROR);
    assertThat(site.typedAt(site.origin())).isEmpty();
    assertThat(log.toString(UTF_8))
        .contains(
            "Run "
                + failed.operationId()
                + ": the host's Vault threw java.lang.IllegalStateException at",
            "TenantsTest.java")
        .doesNotContain("canary");
    assertThat(Evidence.text(failed.directory())).doesNotContain("canary");
  }

  @Test
  void anApproversReasonForRefusingIsNotLoggedAsAFault() {
    Scenario pay =
        Scenario.at(site.home("<form method=post action=/pay><button>Pay</button></form>"))
            .click(css("button"));
    RunOptions asking = QUICK.addRequestPolicy(request -> RequestPolicy.Decision.ask("it costs"));
    Approver away =
        request -> {
          throw new DiwallException(ErrorCodes.REQUEST_REFUSED, "nobody is there");
        };
    Approver broken =
        request -> {
          throw new IllegalStateException();
        };

    RunResult refused = runner().run(pay, asking.addApprover(away));
    runner().run(pay, asking.addApprover(broken));

    assertThat(failureOf(refused, ErrorCodes.REQUEST_REFUSED).found()).contains("nobody is there");
    assertThat(log.toString(UTF_8))
        .contains("Approver threw java.lang.IllegalStateException")
        .doesNotContain("Approver threw io.diwall.DiwallException");
  }

  @Test
  void anErrorFromHostCodeReachesTheHostAndEndsTheRunOnRecord() {
    ActionHook broken =
        request -> {
          if (request.action().key().isPresent()) {
            throw new NoClassDefFoundError("canary");
          }
          return Optional.empty();
        };
    Path journal = folder.resolve("journal.jsonl");
    try (Runner runner = builder().addHook(broken).journal(journal).maxBrowsers(1).build()) {
      assertThatThrownBy(() -> runner.run(Scenario.at(site.home("")).press("Enter"), QUICK))
          .isInstanceOf(NoClassDefFoundError.class);
      Session session = runner.open(Scenario.at(site.origin()));
      assertThatThrownBy(() -> session.perform(Action.press("Enter")))
          .isInstanceOf(NoClassDefFoundError.class);

      try (Stream<JournalEntry> entries = Diwall.journal(journal).entries()) {
        assertThat(entries.map(JournalEntry::outcome))
            .containsExactly(JournalEntry.Outcome.FAILED, JournalEntry.Outcome.FAILED);
      }
    }
    assertThat(log.toString(UTF_8))
        .contains("ActionHook threw java.lang.NoClassDefFoundError")
        .doesNotContain("canary");
  }

  @Test
  void closingASessionEndsAWaitThatAnotherThreadHasUnderWay() throws Exception {
    var started = new CountDownLatch(1);
    try (Runner runner = builder().addListener(onStep(started)).build()) {
      Session session = runner.open(site.home(""));
      Future<Boolean> flagLeftUp =
          threads.submit(
              () -> {
                failureOf(
                    session.perform(Action.waitFor(css("#never")).timeout(Duration.ofHours(1))),
                    ErrorCodes.INTERRUPTED);
                return Thread.currentThread().isInterrupted();
              });
      started.await();

      session.close();

      assertThat(flagLeftUp.get()).isFalse();
      assertThat(session.report()).exists();
    }
  }

  @ParameterizedTest
  @CsvSource({"300, 60, true", "3600000, 0, false"})
  void drainingRefusesNewWorkAndReturnsOnceEveryListenerHasHeard(
      long pause, long limit, boolean inTime) throws Exception {
    var started = new CountDownLatch(1);
    var heard = new CopyOnWriteArrayList<RunResult>();
    Runner runner =
        builder()
            .addListener(onStep(started))
            .addListener(
                new RunListener() {
                  @Override
                  public void runFinished(RunResult result) {
                    pause(200);
                    heard.add(result);
                  }
                })
            .build();
    Future<RunResult> run =
        threads.submit(
            () -> runner.run(Scenario.at(site.home("")).pause(Duration.ofMillis(pause)), QUICK));
    started.await();

    assertThat(runner.drain(Duration.ofSeconds(limit))).isEqualTo(inTime);

    assertThat(heard).extracting(RunResult::succeeded).containsExactly(inTime);
    assertThat(run.get().succeeded()).isEqualTo(inTime);
    assertThat(log.toString(UTF_8).contains(run.get().operationId() + ": its browser was lost"))
        .isEqualTo(!inTime);
    assertThatThrownBy(() -> runner.open(site.origin())).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aSessionWithAFailedStepThatExpiresSaysBothEverywhere() throws IOException {
    Path journal = folder.resolve("journal.jsonl");
    try (Runner runner =
        builder()
            .journal(journal)
            .maxBrowsers(1)
            .maxWaitForBrowser(Duration.ZERO)
            .sessionIdleLimit(Duration.ofSeconds(5))
            .build()) {
      Session session = runner.open(Scenario.at(site.home("")), QUICK.named("Order check"));
      failure(session, Action.expectVisible(css("#never")), ErrorCodes.EXPECTATION_FAILED);
      RunResult crowdedOut =
          runner.run(Scenario.at(site.origin()), QUICK.journal(folder.resolve("other.jsonl")));
      Eventually.holds(
          () ->
              assertThat(folder.resolve("journal.index.html"))
                  .exists()
                  .content()
                  .contains("step 1 failed, expired", "badge failed"));

      assertThat(Files.readString(session.report()))
          .contains("Order check <span class=\"badge failed\">", "step 1 failed, expired");
      try (Stream<JournalEntry> entries = Diwall.journal(journal).entries()) {
        assertThat(entries.map(entry -> entry.operationId() + entry.outcome()))
            .containsExactly(session.operationId() + "FAILED");
      }
      assertThat(log.toString(UTF_8))
          .contains(
              session.operationId() + ": the session expired",
              crowdedOut.operationId() + ": the pool is exhausted");
    }
  }

  @Test
  void aPathFollowsTheBaseUrlAndHostsCanReadWhatWasDone() {
    site.page("/app/me", "<select><option>One<option>Two</select>");
    Action choose = Action.select(role("combobox"), "Two").forAccount("ops");

    RunResult result =
        runner()
            .run(
                Scenario.at("/me").navigate("/me?again").then(choose),
                QUICK.baseUrl(site.origin() + "/app/").recordRelaxation("ours"))
            .orThrow();

    assertThat(site.requestsTo("/app/me")).hasSize(2);
    assertThat(result.relaxedGuards()).containsExactly("ours");
    Action done = result.steps().get(1).action();
    assertThat(
            List.of(
                done.options(), done.account().orElseThrow(), done.target().orElseThrow().value()))
        .containsExactly(List.of("Two"), "ops", "combobox");
    assertThat(
            failureOf(runner().run(Scenario.at("/me"), QUICK), ErrorCodes.URL_FORBIDDEN).message())
        .contains("baseUrl");
  }

  private static RunListener onStep(CountDownLatch started) {
    return new RunListener() {
      @Override
      public void stepStarted(String operationId, int index, String description) {
        started.countDown();
      }
    };
  }

  private static Vault hostVault(String key, Runnable onRead) {
    return new Vault() {
      @Override
      public List<VaultEntry> entries(String origin) {
        return VAULT.entries(origin);
      }

      @Override
      public Optional<Secret> read(VaultEntry entry) {
        onRead.run();
        return VAULT.read(entry);
      }

      @Override
      public Optional<Secret> savedLoginKey() {
        return Optional.of(Secret.copyOf(key.toCharArray()));
      }
    };
  }
}
