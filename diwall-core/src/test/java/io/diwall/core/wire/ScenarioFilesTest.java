package io.diwall.core.wire;

import static io.diwall.ErrorCodes.LIMIT_EXCEEDED;
import static io.diwall.ErrorCodes.SCENARIO_INVALID;
import static io.diwall.ErrorCodes.SUB_SCENARIOS_TOO_DEEP;
import static io.diwall.Target.css;
import static io.diwall.Target.mark;
import static io.diwall.core.testing.Refusals.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.core.Diwall;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioFilesTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('\'', '"'));
  }

  private Path including(String name, String other) throws IOException {
    return write(name + ".json", "[{'type':'declencher_scenario','scenario':'" + other + "'}]");
  }

  @Test
  void everyActionOfThePythonToolIsRead() {
    Scenario scenario = Diwall.readScenario(Samples.file("python.json"));

    assertThat(scenario.steps())
        .containsExactly(
            Action.navigate("https://wiki.example/login?next=1"),
            Action.click(css("#a")).forced(),
            Action.click(mark(3)),
            Action.clickDescribed("le bouton « Créer »"),
            Action.fillSecret(css("#p"), "password"),
            Action.fillTotp(mark(4)),
            Action.click(css("#b").inFrame("#f")),
            Action.fill(css("#c").inFrame("#inner").inFrame("#outer"), "text"),
            Action.captureMarked("middle"),
            Action.evaluate("null").expectingJson("null"),
            Action.scroll(-200),
            Action.scrollTo(css("#d")),
            Action.pause(Duration.ZERO).capturingEvery(Duration.ofSeconds(2)),
            Action.waitFor(css("#e")),
            Action.waitFor(css("#e")),
            Action.waitForAbsence(css("#g"), Duration.ofMillis(300)),
            Action.waitForNetworkIdle(),
            Action.waitForNetworkIdle().timeout(Duration.ofSeconds(5)),
            Action.waitForUrl("/done*").afterChange(),
            Action.fillNtfyCode(mark(5)).timeout(Duration.ofMinutes(1)),
            Action.hideOverlay(css(".banner")),
            Action.click(css(".logout")));
    assertThat(Specs.of(scenario).header())
        .isEqualTo(
            new ScenarioSpec.Header(
                "Every action of the Python tool",
                null,
                null,
                "python.json",
                css(".logout"),
                null,
                LoadState.DOM_CONTENT_LOADED,
                false));
    assertThat(Specs.of(scenario).inclusions())
        .containsExactly(new ScenarioSpec.Inclusion("logout.yaml", 1, 21, 21));
  }

  @Test
  void theRoundTripSampleUsesEveryKindAndArgument() {
    List<ActionSpec> specs = Samples.actions(css("a"), "b").stream().map(Specs::of).toList();

    assertThat(specs).extracting(ActionSpec::kind).contains(Kind.values());
    assertThat(specs.stream().flatMap(spec -> spec.args().keySet().stream()).distinct())
        .hasSize(
            (int)
                Stream.of(Arg.class.getFields())
                    .filter(field -> field.getType() == Arg.class)
                    // It is set inside the pipeline, and never written.
                    .filter(field -> !field.getName().equals("LABEL_FIRST"))
                    .count());
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(
            Arbitraries.strings().ofMaxLength(20).excludeChars('\uFFFE', '\uFFFF'),
            Arbitraries.strings().ascii().ofMaxLength(20),
            Arbitraries.of(
                "no", "007", "1e3", "~", "null", "a: b # c", " x\n\ty\r\n", "😀", "*a", "<<"))
        .filter(text -> !text.isBlank());
  }

  @Property(seed = "2", tries = 60)
  void anyScenarioSurvivesARoundTrip(
      @ForAll("texts") String text, @ForAll @IntRange(max = 9) int form) throws IOException {
    assertRoundTrip(Samples.everything(Samples.targets(text).get(form), text));
  }

  @Test
  void soDoEveryTargetAndAScenarioWithNothingInIt() throws IOException {
    for (Target target : Samples.targets("#a")) {
      assertRoundTrip(Samples.everything(target, "text"));
    }
    assertRoundTrip(Scenario.atSavedLogin());
  }

  private static void assertRoundTrip(Scenario scenario) throws IOException {
    for (String extension : List.of(".json", ".yaml")) {
      Path file = Files.createTempFile("scenario", extension);
      try {
        Diwall.writeScenario(scenario, file);
        ScenarioSpec read = Specs.of(Diwall.readScenario(file));
        ScenarioSpec written = Specs.of(scenario);
        assertThat(read.steps()).isEqualTo(written.steps());
        assertThat(read.withHeader(written.header())).isEqualTo(written);
        assertThat(read.header())
            .usingRecursiveComparison()
            .ignoringFields("source")
            .isEqualTo(written.header());
      } finally {
        Files.delete(file);
      }
    }
  }

  @Test
  void aFrozenFileWithEveryNewFormStillReads() {
    List<Action> frozen = Diwall.readScenario(Samples.file("v1.yaml")).steps();

    assertThat(frozen).hasSizeGreaterThan(50);
    assertThat(Samples.everything(Samples.targets("a").get(9), "b").steps())
        .containsSubsequence(frozen);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void yamlKeepsTextAsItIsSpeltAndFollowsAnchors(String encoding) throws IOException {
    String yaml =
        """
        url: https://a.example/
        actions:
          - &fill {type: remplir, selecteur: &field '#é', valeur: 007}
          - {<<: *fill, valeur: no}
          - {type: remplir, selecteur: *field, valeur: 1.10}
        """;
    Path file =
        Files.writeString(
            folder.resolve("a.YML"),
            "\uFEFF" + yaml.replace("\n", "\r\n"),
            Charset.forName(encoding));

    assertThat(Diwall.readScenario(file).steps())
        .containsExactly(
            Action.fill(css("#é"), "007"),
            Action.fill(css("#é"), "no"),
            Action.fill(css("#é"), "1.10"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'clqiuer','selecteur':'a'}                   | Unknown action "clqiuer". Did you mean "cliquer"?
          {'type':'fill','valeur':'canary'}                    | Did you mean "remplir"?
          {'type':'remplir','selector':'a','valeur':'canary'}  | unknown key "selector". Did you mean "selecteur"?
          {'type':'remplir','selecteur':'a','canary':null}     | unknown key. Its keys are
          {'type':'remplir','valeur':'canary'}                 | needs the key "selecteur"
          {'type':'remplir','id':1,'valeur':['canary']}        | valeur must be text
          {'type':'remplir','id':1,'valeur':'depuis_secrets'}  | needs the key "secret_cle"
          {'type':'remplir','id':1,'valeur':'<saisie>'}        | placeholder
          {'type':'cliquer_som','id':'canary'}                 | id must be a number
          {'type':'cliquer_som','id':0}                        | whole number, 1 or more
          {'type':'cliquer_iframe','selecteur':'a'}            | iframe_selecteur
          {'type':'cliquer','id':1,'iframe_selecteur':'a'}     | A mark already names one element
          {'type':'cliquer','cible':{'role':'a','texte':'b'}}  | exactly one of
          {'type':'defiler','px':1,'selecteur':'a'}            | either px
          {'type':'evaluer','script':'1','attendu':1,'motif':'canary'} | only one of attendu and motif
          {'type':'pause','ms':-1}                             | cannot be negative
          {'type':'pause','ms':1e999999}                       | out of range
          'canary'                                             | must be an object
          """)
  void aFaultNamesItsFileLineAndStepButNoValue(String action, String message) throws IOException {
    Path file =
        write(
            "a.json",
            "{'url':'https://a.example',\n'actions':[{'type':'reculer'},\n" + action + "]}");

    refused(SCENARIO_INVALID, () -> Diwall.readScenario(file))
        .startsWith(file + ", line 3, step 2 of 2: ")
        .contains(message)
        .doesNotContain("canary");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.json | {'actions':[~{'valeur': canary}]}      | line 2: This is not valid JSON
          a.json | {'actions':[~{'valeur':'canary         | ends too early
          a.json | {'url':'canary',~'url':'canary'}       | line 2: The key on this line appears twice
          a.json | []~canary                              | line 2
          a.json | {'actions':[]}                         | actions is empty
          a.json | {'action':[]}                          | Did you mean "actions"?
          a.json | ~                                      | There is no text
          a.yaml | actions:~  - valeur: canary: canary    | line 2: This is not valid YAML
          a.yaml | actions:~  - valeur: !canary           | line 2: YAML tags are not read
          a.yaml | actions:~  - valeur: {{canary}}        | needs quotes
          a.yaml | - type: cliquer~  selecteur: #canary   | starts with # needs quotes
          """)
  void aSyntaxErrorNeverQuotesTheFile(String name, String text, String message) throws IOException {
    Path file = write(name, text.replace('~', '\n'));

    refused(SCENARIO_INVALID, () -> Diwall.readScenario(file))
        .contains(name, message)
        .doesNotContain("canary");
  }

  @Test
  void aLiteralBesideASecretNameAndOtherSchemesHaveTheirOwnCodes() {
    for (String type :
        List.of(
            "'remplir','id':1",
            "'remplir_som','id':1",
            "'remplir_iframe','selecteur':'a','iframe_selecteur':'b'")) {
      String json =
          ("{'type':" + type + ",'valeur':'canary','secret_cle':'password'}").replace('\'', '"');
      refused(ErrorCodes.PLAINTEXT_SECRET, () -> Diwall.parseScenario(json))
          .doesNotContain("canary");
    }
    for (String url : List.of("file:///tmp/a", "javascript:1", "https://u:canary@a.example")) {
      refused(
              ErrorCodes.URL_FORBIDDEN,
              () -> Diwall.parseScenario("{\"type\":\"naviguer\",\"url\":\"" + url + "\"}"))
          .contains("step 1")
          .doesNotContain("canary");
    }
  }

  @Test
  void subScenariosGoFiveDeepAndNoFurther() throws IOException {
    write("s6.json", "{'parametres':{'who':'x'},'actions':[{'type':'reculer'}]}");
    for (int i = 0; i < 6; i++) {
      including("s" + i, "s" + (i + 1));
    }
    Scenario five = Diwall.readScenario(folder.resolve("s1.json"));

    assertThat(five.steps()).containsExactly(Action.back());
    assertThat(five.parameterNames()).containsExactly("who");
    assertThat(Specs.of(five).inclusions())
        .extracting(ScenarioSpec.Inclusion::depth)
        .containsExactly(1, 2, 3, 4, 5);
    refused(SUB_SCENARIOS_TOO_DEEP, () -> Diwall.readScenario(folder.resolve("s0.json")))
        .contains("5 deep");
    including("s2", "s1");
    refused(SUB_SCENARIOS_TOO_DEEP, () -> Diwall.readScenario(folder.resolve("s1.json")))
        .contains("s2.json, line 1", "includes itself");
  }

  @Test
  void subScenariosStayInTheirFolders() throws IOException {
    Path outside = write("outside.json", "[{'type':'reculer'}]");
    Files.createDirectory(folder.resolve("in"));
    Files.createSymbolicLink(folder.resolve("in/link.json"), outside);

    for (String name : List.of("../outside", "link", outside.toString())) {
      Path file = including("in/a", name);
      refused(ErrorCodes.PATH_REFUSED, () -> Diwall.readScenario(file));
    }
    Path file = including("in/a", "outside");
    refused(ErrorCodes.FILE_NOT_FOUND, () -> Diwall.readScenario(file)).contains("outside");
    assertThat(Diwall.readScenario(file, folder).steps()).containsExactly(Action.back());
  }

  @Test
  void eachLimitIsRefusedByName() throws IOException {
    String many = String.join(",", Collections.nCopies(10_000, "{'type':'reculer'}"));
    assertThat(Diwall.readScenario(write("a.json", "[" + many + "]")).steps()).hasSize(10_000);
    Path oneMore =
        write("b.json", "[{'type':'reculer'},{'type':'declencher_scenario','scenario':'a'}]");
    refused(LIMIT_EXCEEDED, () -> Diwall.readScenario(oneMore)).contains("10,000 actions");
    refused(LIMIT_EXCEEDED, () -> Diwall.readScenario(write("c.json", " ".repeat(5 << 20) + "[]")))
        .contains("5 MB");
    refused(LIMIT_EXCEEDED, () -> Diwall.parseScenario("[".repeat(500))).contains("64 deep");

    var laughs = new StringBuilder("a0: &a0 [lol]\n");
    for (int i = 1; i < 30; i++) {
      laughs.append("a%d: &a%d [*a%d, *a%d, *a%d]\n".formatted(i, i, i - 1, i - 1, i - 1));
    }
    refused(LIMIT_EXCEEDED, () -> Diwall.readScenario(write("d.yaml", laughs.toString())))
        .contains("Aliases");
  }

  @Test
  void summariesKeepTypedTextScriptsAndQueriesOut() {
    assertThat(
            Stream.of(
                    Action.fillSecret(mark(3), "KEY"),
                    Action.fill(css("#q"), "canary"),
                    Action.navigate("https://a.example/b?canary"),
                    Action.evaluate("canary"),
                    Action.press("c"),
                    Action.acceptDialog("canary"))
                .map(WireNames::summary))
        .containsExactly(
            "remplir_som#3=<secrets:KEY>",
            "remplir #q=<saisie>",
            "naviguer https://a.example/b",
            "evaluer",
            "presser=<saisie>",
            "accepter_dialogue=<saisie>");
  }
}
