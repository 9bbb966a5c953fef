package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.mark;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Mark;
import io.diwall.Observation;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One scenario serves several sites, and any session can be played again without its agent. */
class ReplayTest extends BrowserTest {
  @Test
  void parametersStayDataInAddressesSelectorsAndScripts() {
    String awkward = "a\"], p, [x=\"');alert(1)//&b=${1}";
    site.page(
        "/find",
        "<input data-name=\""
            + awkward.replace("&", "&amp;").replace("\"", "&quot;")
            + "\"><p>Other</p>");
    Scenario template =
        Scenario.at("{{base}}/find?q={{name}}")
            .parameter("base")
            .parameter("name")
            .fill(css("[data-name=\"{{name}}\"]"), "{{name}}")
            .then(
                Action.evaluate("new URLSearchParams(location.search).get('q') === params.name")
                    .expectingJson("true"));

    assertThat(failureOf(runner().run(template), ErrorCodes.SCENARIO_INVALID).expected())
        .contains("base");
    Scenario filled = template.parameter("base", site.origin()).parameter("name", awkward);
    runner().run(filled, QUICK).orThrow();
    assertArrived(awkward);
    assertThat(
            failureOf(runner().run(filled.evaluate("'{{name}}'")), ErrorCodes.SCENARIO_INVALID)
                .nextMove())
        .contains("params.NAME");
  }

  @Test
  void aSessionsMarksAreExportedAsTargetsThatSurviveANewLayout(@TempDir Path temp) {
    String rows = "<tr><td>%s<td><button onclick=\"fetch('/delete?%<s')\">Delete</button>";
    String rest = PASSWORD_FIELD + "<iframe src=STRANGER/frame></iframe>";
    site.page("/frame", "<button onclick=fetch('/inner')>Inner</button>");
    Path file = temp.resolve("replay.yaml");
    try (Session session =
        open("<table>" + rows.formatted("Ana") + rows.formatted("Bob") + "</table>" + rest)) {
      Observation seen = session.observe();
      Mark bob =
          seen.marks().stream()
              .filter(mark -> mark.row().contains("Bob"))
              .findFirst()
              .orElseThrow();
      perform(
          session,
          Action.fillSecret(markOf(seen, "Password"), "password"),
          Action.click(mark(bob.number())),
          Action.click(markOf(seen, "Inner")));
      failure(session, Action.click(text("Missing")), ErrorCodes.TARGET_NOT_FOUND);
      Diwall.writeScenario(session.export(), file);
    }
    assertThat(file).content().doesNotContain("_som", "Missing", SECRET);

    site.home(
        "<a href=#new>New</a><table>"
            + rows.formatted("Bob")
            + rows.formatted("Cy")
            + rows.formatted("Ana")
            + "</table>"
            + rest);
    runner().run(Diwall.readScenario(file), QUICK).orThrow();

    Eventually.holds(() -> assertThat(site.requestsTo("/inner")).hasSize(2));
    assertThat(site.requestsTo("/delete"))
        .extracting(Site.Request::uri)
        .containsExactly("/delete?Bob", "/delete?Bob");
    assertThat(site.typedAt(site.origin())).containsExactly(SECRET, SECRET);
  }

  @Test
  void anExportThatLosesPartOfAnAddressSaysSo() {
    RunResult result =
        runner()
            .run(
                Scenario.at(site.home("")).navigate(site.origin() + "/?page=2&token=" + TOKEN),
                QUICK)
            .orThrow();

    assertThat(result.toJson())
        .contains("The export leaves out a part of")
        .doesNotContain(TOKEN, "page=2");
  }
}
