package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.Toolbox;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.FixedVision;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Caps, checkpoints and exports hold for every kind of step and every argument. */
class StepKindsTest extends BrowserTest {
  private static final String HOPS =
      """
      <select onchange="next()"><option>-<option>on</select><input onkeydown="next()" autofocus><textarea></textarea>
      <script>const next = () => location = '/?' + (Number(location.search.slice(1)) + 1)</script>\
      """;

  static Stream<Action> stepsThatNavigate() {
    return Stream.of(
        Action.select(css("select"), "on"), Action.type("k"), Action.evaluate("void next()"));
  }

  @ParameterizedTest
  @MethodSource("stepsThatNavigate")
  void theCapOnPagesStopsAnyStepThatNavigates(Action hop) {
    try (Runner capped = builder().maxPages(2).build()) {
      Scenario twoPages = Scenario.at(site.home(HOPS)).then(hop).then(hop);

      RunResult result = capped.run(twoPages.then(hop).then(hop), QUICK);

      assertThat(result.signals().capReached()).as(result.toString()).hasValue("max_pages_par_run");
      assertThat(result.skippedSteps()).containsExactly(2, 3);
      assertThat(site.requestsTo("/"))
          .extracting(Site.Request::uri)
          .containsExactly("/", "/?1", "/?2");
      capped.run(twoPages.fill(css("textarea"), "still here"), QUICK).orThrow();
    }
  }

  @Test
  void aCheckpointIsNotResumedWithOtherParameters(@TempDir Path folder) {
    Scenario add =
        Scenario.at(site.home("<input><p>Users"))
            .fill(css("input"), "{{user}}")
            .then(Action.expectVisible(text("{{word}}")).timeout(BRIEF));
    RunOptions options = QUICK.checkpoint(folder.resolve("progress.json"));
    failureOf(
        runner().run(add.parameter("user", "carol").parameter("word", "Usres"), options),
        ErrorCodes.EXPECTATION_FAILED);

    RunResult other =
        runner().run(add.parameter("user", "dave").parameter("word", "Users"), options);
    RunResult corrected =
        runner().run(add.parameter("user", "carol").parameter("word", "Users"), options);

    assertThat(failureOf(other, ErrorCodes.STATE_UNREADABLE).expected()).contains("parameters");
    assertThat(corrected.orThrow().steps()).extracting(StepResult::index).containsExactly(1);
  }

  @Test
  void anExportCleansOptionsFileNamesKeysAndFrames() {
    put("option", "Tangerine");
    put("file", "note.txt");
    put("key", "F9");
    site.page("/inner", "<button>Go</button>");
    Scenario scenario =
        Scenario.at(
                site.home(
                    PASSWORD_FIELD
                        + "<select><option>-<option>Tangerine</select><input type=file><iframe"
                        + " name=Tangerine src=/inner></iframe>"))
            .select(css("select"), "Tangerine")
            .upload(css("[type=file]"), Path.of("note.txt"))
            .press("F9")
            .click(css("button").inFrame("[name=Tangerine]"))
            .fillSecret(css("#pw"), "option")
            .fillSecret(css("#pw"), "file")
            .fillSecret(css("#pw"), "key");

    RunResult result = runner().run(scenario, QUICK).orThrow();

    assertThat(result.export().steps()).hasSize(7);
    assertThat(result.directory().resolve("scenario.json"))
        .content()
        .doesNotContain("Tangerine", "note.txt", "\"F9\"");
  }

  @Test
  void aDescribedClickIsExportedWithWhatItHidesAndStores() {
    try (Runner seeing = builder().vision(new FixedVision(20, 15)).build()) {
      UnaryOperator<Action> modified = click -> click.hiding(css("i")).storing(css("b"), "token");
      String url =
          site.page(
              "/",
              "<button id=go onclick=\"document.querySelector('b').append('"
                  + TOKEN
                  + "')\">Reveal</button><b></b><i>x</i>");

      RunResult result =
          seeing
              .run(
                  Scenario.at(url).then(modified.apply(Action.clickDescribed("the button"))), QUICK)
              .orThrow();

      assertThat(result.export().steps())
          .containsExactly(modified.apply(Action.click(Target.role("button", "Reveal"))));
    }
  }

  @Test
  void aToolboxWithScriptsSaysSoInItsResultAndTheJournal(@TempDir Path folder) {
    try (Runner own = builder().outputDirectory(folder).build();
        Toolbox tools = Diwall.toolbox(own).allowScripts().build()) {
      tools.call("open", "{\"url\":\"" + site.home("") + "\"}");

      assertThat(tools.session().orElseThrow().signals().warnings())
          .contains("A guarantee is relaxed: allowScripts.");
    }
    assertThat(folder.resolve("operations.jsonl"))
        .content()
        .contains("\"garanties_relachees\":[\"allowScripts\"]");
  }
}
