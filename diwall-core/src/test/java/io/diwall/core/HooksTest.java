package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.ActionHook;
import io.diwall.ErrorCodes;
import io.diwall.Observation;
import io.diwall.RunListener;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.testing.BrowserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The host sees each action before it runs, and hears of its outcome. */
class HooksTest extends BrowserTest {
  private static final String PAGE =
      "<button onclick=fetch('/wipe')>Wipe all</button><button>Look</button>";

  @Test
  void aHookSeesWhatAMarkStandsForAndCanRefuseIt() {
    List<String> seen = new ArrayList<>();
    ActionHook careful =
        request -> {
          seen.add(request.action().type() + " on " + request.pageUrl());
          if (request.description().contains("Look")) {
            // A person takes longer to answer than the step's deadline.
            pause(1_600);
          }
          return request.description().contains("Wipe")
              ? Optional.of("ask the owner")
              : Optional.empty();
        };
    try (Runner runner = builder().addHook(careful).build();
        Session session = runner.open(site.home(PAGE))) {
      Observation page = session.observe();

      assertThat(
              failure(session, Action.click(markOf(page, "Wipe all")), ErrorCodes.REFUSED_BY_HOST)
                  .found())
          .contains("ask the owner");
      perform(session, Action.click(markOf(page, "Look")).timeout(BRIEF));
      assertThat(site.requestsTo("/wipe")).isEmpty();
      assertThat(seen).hasSize(3).endsWith("click on " + site.origin() + "/");
    }
  }

  @Test
  void aSessionsStepsComeBackFromItsFolderAsTheyWereGiven() {
    List<RunResult> ended = new ArrayList<>();
    RunListener listener =
        new RunListener() {
          @Override
          public void runFinished(RunResult result) {
            ended.add(result);
          }
        };
    String page =
        "<table><tr><td>a<td></table><input><a href=data:text/plain,x download=x.txt>Get</a>"
            + "<button onclick=\"fetch('/wipe', {method: 'POST', body: 'all=1'})\">Wipe</button>";
    List<StepResult> given;
    try (Runner runner = builder().addListener(listener).build();
        Session session = runner.open(site.home(page))) {
      given =
          List.of(
              session.perform(Action.readTable(css("table"))),
              session.perform(Action.fill(css("input"), "typed")),
              session.perform(Action.click(text("Get"))),
              session.perform(Action.click(text("Wipe"))),
              session.perform(Action.evaluate("[1.5, null]")),
              session.perform(Action.click(text("Absent")).timeout(BRIEF)));
    }

    assertThat(ended.get(0).steps().stream().map(HooksTest::allOf))
        .containsExactlyElementsOf(given.stream().map(HooksTest::allOf).toList());
  }

  @Test
  void aSessionWhoseStepsAreGoneSaysSoWhenItCloses() throws IOException {
    Session session = openQuickly("<button>Go</button>");
    perform(session, Action.click(text("Go")));
    Files.writeString(session.directory().resolve("etapes.jsonl"), "");

    assertThatThrownBy(session::close).hasMessageContaining("1 of 1 steps cannot be read back");
  }

  private static List<Object> allOf(StepResult step) {
    return List.of(
        step.index(),
        step.action(),
        step.toString(),
        step.toJson(),
        step.rows(),
        step.value(),
        step.writes(),
        step.capture(),
        step.duration().toMillis(),
        step.failure()
            .map(
                why ->
                    List.of(why.code(), why.step(), why.expected(), why.found(), why.nextMove())),
        step.effects().stream().map(effect -> List.of(effect.type(), effect.file())).toList());
  }

  @Test
  void aHookThatThrowsRefusesAndAListenerThatThrowsChangesNothing() {
    List<String> heard = new ArrayList<>();
    RunListener listener =
        new RunListener() {
          @Override
          public void runStarted(String operationId, Path directory) {
            heard.add("run");
          }

          @Override
          public void stepStarted(String operationId, int index, String description) {
            heard.add("step " + index);
            throw new IllegalStateException();
          }

          @Override
          public void stepFinished(String operationId, StepResult step) {
            heard.add("ok " + step.succeeded());
          }

          @Override
          public void runFinished(RunResult result) {
            heard.add("end");
          }
        };
    ActionHook broken =
        request -> {
          if (request.description().contains("Wipe")) {
            throw new IllegalStateException();
          }
          return Optional.empty();
        };
    try (Runner runner = builder().addHook(broken).addListener(listener).build()) {
      failureOf(
          runner.run(
              Scenario.at(site.home(PAGE)).click(text("Look")).click(text("Wipe all")), QUICK),
          ErrorCodes.REFUSED_BY_HOST);

      assertThat(heard).containsExactly("run", "step 0", "ok true", "step 1", "ok false", "end");
      assertThat(site.requestsTo("/wipe")).isEmpty();
    }
  }
}
