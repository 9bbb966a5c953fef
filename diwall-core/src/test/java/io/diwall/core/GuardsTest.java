package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Masker;
import io.diwall.Observation;
import io.diwall.Region;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Sanitiser;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.View;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The guards fail closed, take a host's additions, and cannot be probed or switched off unseen. */
class GuardsTest extends BrowserTest {
  private static final String ECHO =
      PASSWORD_FIELD
          + "<p id=out class=ink></p><script>pw.oninput = () => out.textContent ="
          + " pw.value</script>";

  private Scenario typed(String more) {
    return Scenario.at(site.home(ECHO + more)).fillSecret(css("#pw"), "password");
  }

  @Test
  void whenAMaskerFailsCapturesAndTreesAreWithheld() {
    try (Runner runner =
        builder()
            .addMasker(
                (items, masks) -> {
                  throw new IllegalStateException(
                      "saw " + items.stream().map(Masker.Item::text).toList());
                })
            .build()) {
      RunResult result = runner.run(typed("")).orThrow();

      assertArrived(SECRET);
      assertThat(result.toJson())
          .contains("\"capture_masquage_echoue\":true", "\"a11y_redaction_echouee\":true");
      assertThat(result.signals().captureWithheld()).isTrue();
      assertThat(result.tree()).isEmpty();
      assertThat(result.marks()).isEmpty();
      assertThat(Evidence.captures(result.directory())).isEmpty();
      Evidence.assertAbsent(SECRET, Evidence.text(result.directory()));
      try (Session session = runner.open(typed(""), RunOptions.defaults())) {
        Observation seen = session.observe();
        assertThat(seen.withheld()).isTrue();
        assertThat(seen.image()).isEmpty();
        assertThat(seen.text()).contains("withheld").doesNotContain("Order 4821");
      }
    }
  }

  @Test
  void whenASanitiserFailsTheTreeIsWithheld() {
    Sanitiser fragile =
        text -> {
          if (text.contains("Order")) {
            throw new IllegalStateException(text);
          }
          return text;
        };
    try (Runner runner = builder().addSanitiser(fragile).build()) {
      RunResult result =
          runner.run(Scenario.at(site.home("")).evaluate("document.body.innerText")).orThrow();

      assertThat(result.tree()).isEmpty();
      assertThat(result.toJson())
          .contains("\"a11y_redaction_echouee\":true", "<texte_retenu>")
          .doesNotContain("Order");
    }
  }

  @Test
  void aHostAddsMaskersSanitisersRegionsAndWordsToTheStrictGuards() {
    RunnerBuilder builder =
        builder()
            .hide(css(".salary"))
            .hide(new Region(600, 300, 300, 60))
            .addSensitiveWords("matricule")
            .addSanitiser(text -> text.replace("ACME", "***"))
            .addMasker(
                (items, masks) ->
                    items.stream()
                        .filter(item -> item.text().startsWith("Dr "))
                        .forEach(masks::hide));
    try (Runner runner = builder.build()) {
      RunResult result =
          runner
              .run(
                  typed(
                      """
                      <p class='salary ink'>Earns lots</p><p class=ink>Dr Patient</p><p>For AC<b>ME</b></p><input class=ink name=matricule value=Staff-number>
                      <p class=ink style='position:absolute;left:620px;top:300px'>In the corner</p>\
                      """))
              .orThrow();

      assertArrived(SECRET);
      assertClean(result.directory(), SECRET);
      assertThat(result.tree().orElseThrow())
          .contains("For ***")
          .doesNotContain("Earns", "Patient", "ACME", "Staff", "corner");
    }
  }

  @Test
  void scriptResultsUrlsAndErrorsAreFilteredUnlessThatIsSwitchedOffInPlainSight() {
    String key = "Z8r2Lq7Xv4Nc1Bm6Ty3Wd9Kf5Hs0Ja2Ue7Po";
    Scenario scenario =
        typed(
                "<script>window.k = '"
                    + key
                    + "'; console.error('Bad ' + k); history.replaceState(0, '',"
                    + " '/?page=2')</script>")
            .evaluate("k")
            .evaluate("({[pw.value]: btoa(pw.value)})");

    RunResult filtered = runner().run(scenario).orThrow();
    assertThat(Evidence.text(filtered.directory()))
        .contains("<valeur_filtree>")
        .doesNotContain(key, "filtre_evaluer_actif");
    assertThat(filtered.url()).doesNotContain("page=2");
    try (Runner runner = builder().insecureDisableValueFilter().build()) {
      RunResult open = runner.run(scenario).orThrow();

      assertArrived(SECRET);
      assertThat(open.steps().get(1).value()).hasValue(key);
      assertThat(open.url()).contains("page=2");
      assertThat(open.toJson())
          .contains("\"filtre_evaluer_actif\":false", "insecureDisableValueFilter");
      assertClean(open.directory(), SECRET);
    }
  }

  @Test
  void anExemptFieldIsReadableAndTheResultSaysSo() {
    try (Runner runner = builder().insecureExemptField("token").build()) {
      RunResult result =
          runner
              .run(Scenario.at(site.home("<input name=token>")).fill(css("[name=token]"), "noun"))
              .orThrow();

      assertThat(result.tree().orElseThrow()).contains("noun");
      assertThat(result.toJson()).contains("insecureExemptField(token)");
    }
  }

  @Test
  void scriptsCanBeTurnedOff() {
    try (Runner runner = builder().disableScripts().build()) {
      failureOf(runner.run(Scenario.at(site.home("")).evaluate("1")), ErrorCodes.SCRIPTS_DISABLED);

      assertThat(site.requests()).isEmpty();
    }
  }

  @Test
  void searchTargetsAndExpectationsCannotSpellASecretOut() {
    String start = SECRET.substring(0, 3);
    try (Session session = runner().open(typed(""), QUICK)) {
      assertArrived(SECRET);

      assertThat(session.observe(View.page().search(start)).text()).contains("No line matches");
      failure(session, Action.click(text(start)), ErrorCodes.TARGET_NOT_FOUND);
      failure(session, Action.expectText(css("#out"), start), ErrorCodes.EXPECTATION_FAILED);
      assertThat(read(session, "#out")).isEqualTo("<secret_redige>");
    }
  }

  @Test
  void shortAndOverlappingSecretsSpoilNeitherMarksNorPlaceholders() {
    List<String> values = List.of("e2", "abc1", "abc1XYZ", "secret", "supersecret", "2");
    values.forEach(value -> put("key-" + values.indexOf(value), value));
    try (Session session =
        open("<input id=a><button>Go</button><p>e24 abc1XYZ supersecret secret e2</p>")) {
      values.forEach(
          value -> perform(session, Action.fillSecret(css("#a"), "key-" + values.indexOf(value))));

      assertArrived("supersecret");
      assertThat(session.observe().text())
          .contains("[2] button \"Go\"", "\"e24" + " <secret_redige>".repeat(4) + "\"");
    }
  }

  @Test
  void everyFileOfARunIsOwnerOnly() throws IOException {
    RunResult result = runner().run(typed("")).orThrow();

    try (Stream<Path> files = Files.walk(result.directory())) {
      assertThat(files)
          .hasSizeGreaterThan(5)
          .allSatisfy(
              file ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                      .as(file.toString())
                      .isEqualTo(Files.isDirectory(file) ? "rwx------" : "rw-------"));
    }
  }
}
