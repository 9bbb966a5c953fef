package io.diwall.core.gate;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Approver;
import io.diwall.ErrorCodes;
import io.diwall.RequestPolicy;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.Write;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** A request that a rule asks about. */
class ApprovalTest extends BrowserTest {
  private static final String PAGE =
      """
      <form method=post action=/pay><input name=amount value=40><input id=pw class=ink name=f1><button>Pay</button></form>
      <button onclick="fetch('/pay', {method: 'POST'}).then(() => note.append('Paid'))">Script</button>
      <button onclick="x = new XMLHttpRequest; x.open('POST', '/pay', false); x.send()">Blocking</button>
      <button onclick="navigator.sendBeacon('/pay')">Beacon</button>
      <button onclick="new WebSocket('/pay')">Socket</button>
      <button onclick="setTimeout(() => fetch('/pay', {method: 'POST'}), 900)">Later</button>
      <button onclick="for (let i = 0; i < 30; i++) fetch('/pay', {method: 'POST'})">Many</button><p id=note>
      """;
  private static final RequestPolicy ASKS =
      request ->
          request.url().endsWith("/pay")
              ? RequestPolicy.Decision.ask("payments")
              : RequestPolicy.Decision.allow();
  private static final AtomicReference<Approver> PERSON = new AtomicReference<>();
  private static final Runner ASKING =
      asking().approver(request -> PERSON.get().approves(request)).build();

  private final List<Approver.Request> asked = new CopyOnWriteArrayList<>();

  private static RunnerBuilder asking() {
    return builder().browser(executable(SHELL)).addRequestPolicy(ASKS);
  }

  @AfterAll
  static void closeRunner() {
    ASKING.close();
  }

  private Session openWith(Approver person) {
    PERSON.set(request -> asked.add(request) && person.approves(request));
    return ASKING.open(site.home(PAGE));
  }

  @Test
  void theApproverSeesACleanQuestionWhileNothingHasLeftAndTheDeadlineStandsStill() {
    site.page("/pay", "Thank you");
    var arrivedEarly = new AtomicBoolean();
    try (Session session =
        openWith(
            request -> {
              pause(4_500);
              arrivedEarly.set(!site.requestsTo("/pay").isEmpty());
              return true;
            })) {
      perform(session, Action.fillSecret(css("#pw"), "password"));
      StepResult step =
          session.perform(Action.click(text("Pay")).timeout(Duration.ofSeconds(3))).orThrow();

      assertThat(session.observe().text()).contains("Thank you");
      assertThat(step.writes())
          .last()
          .returns(Write.Decision.APPROVED, Write::decision)
          .returns(OptionalInt.of(200), Write::status);
    }

    assertThat(arrivedEarly).isFalse();
    assertThat(site.requestsTo("/pay"))
        .map(Site.Request::body)
        .containsExactly("amount=40&f1=" + URLEncoder.encode(SECRET, UTF_8));
    assertThat(asked).hasSize(1);
    Approver.Request question = asked.get(0);
    assertThat(question.fields())
        .isEqualTo(Map.of("amount", List.of("40"), "f1", List.of("<secret_redige>")));
    assertThat(question.summary())
        .contains(
            "POST \"" + site.origin() + "/pay\"", "\"amount\" = \"40\"", "Step: click", "payments");
    Path capture = question.capture().orElseThrow();
    assertThat(Evidence.magenta(capture)).isZero();
    assertThat(Evidence.grey(capture)).isPositive();
    assertThat(Evidence.landmark(capture)).isGreaterThan(3_000);
  }

  @Test
  void eachKindOfRequestWaitsForItsAnswer() {
    var answer = new AtomicBoolean();
    try (Session session = openWith(request -> answer.get())) {
      for (String button : List.of("Script", "Blocking", "Beacon", "Socket", "Pay")) {
        int before = site.requestsTo("/pay").size();
        answer.set(false);
        assertThat(
                failureOf(session.perform(Action.click(text(button))), ErrorCodes.REQUEST_REFUSED)
                    .found())
            .contains("payments; the approver said no");
        assertThat(site.requestsTo("/pay")).hasSize(before);
        answer.set(true);
        perform(session, Action.click(text(button)));
        Eventually.holds(() -> assertThat(site.requestsTo("/pay")).hasSize(before + 1));
      }
    }
    assertThat(asked).hasSize(10);
  }

  @Test
  void aQuestionIsPutWhileTheAgentThinks() {
    try (Session session = openWith(request -> true)) {
      perform(session, Action.click(text("Later")));

      Eventually.holds(() -> assertThat(site.requestsTo("/pay")).hasSize(1));
      assertThat(asked)
          .singleElement()
          .matches(question -> question.step().orElseThrow().contains("Later"));
    }
  }

  @Test
  void aPageCannotAskWithoutEnd() {
    try (Session session = openWith(request -> true)) {
      assertThat(
              failureOf(session.perform(Action.click(text("Many"))), ErrorCodes.REQUEST_REFUSED)
                  .found())
          .contains("10 times at most");
    }
    assertThat(asked).hasSize(10);
  }

  @Test
  void anExceptionRefuses() {
    try (Session session =
        openWith(
            request -> {
              throw new IllegalStateException(TOKEN);
            })) {
      assertThat(
              failureOf(session.perform(Action.click(text("Pay"))), ErrorCodes.REQUEST_REFUSED)
                  .found())
          .contains("threw java.lang.IllegalStateException")
          .doesNotContain(TOKEN);
    }
    assertThat(site.requestsTo("/pay")).isEmpty();
  }

  @Test
  void aYesThatComesTooLateSendsNothing() {
    var answered = new CompletableFuture<Boolean>();
    Approver slow =
        request -> {
          site.stall();
          return answered.complete(true);
        };
    try (Runner runner = asking().approver(slow).approvalTimeout(BRIEF).build();
        Session session = runner.open(site.home(PAGE))) {
      assertThat(
              failureOf(session.perform(Action.click(text("Pay"))), ErrorCodes.REQUEST_REFUSED)
                  .found())
          .contains("did not answer");
      Eventually.holds(() -> assertThat(answered).isDone());
      assertThat(session.observe().text()).contains("Order 4821");
    }
    assertThat(site.requestsTo("/pay")).isEmpty();
  }

  @Test
  void closingTheRunnerDuringAQuestionSendsNothing() {
    Runner runner =
        asking()
            .approver(
                request -> {
                  asked.add(request);
                  site.stall();
                  return true;
                })
            .build();
    var result =
        CompletableFuture.supplyAsync(
            () -> runner.run(Scenario.at(site.home(PAGE)).click(text("Script")), QUICK));
    Eventually.holds(() -> assertThat(asked).hasSize(1));

    runner.close();

    assertThat(result.join().succeeded()).isFalse();
    assertThat(result.join().writes()).map(Write::decision).containsExactly(Write.Decision.REFUSED);
    assertThat(site.requestsTo("/pay")).isEmpty();
  }
}
