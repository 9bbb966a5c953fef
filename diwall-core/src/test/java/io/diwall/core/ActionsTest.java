package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each action does what a person would do, and says so when it cannot. */
class ActionsTest extends BrowserTest {
  private static final String LOG = "<p id=log></p>";

  @Test
  void targetsByLabelRoleTextRowAndIndex() {
    try (Session session =
        open(
            LOG
                + """
                <label>City <input id=city></label><input placeholder=Street id=street>
                <table><tr><td>Ana<td><button>Delete</button><tr><td>Anabel<td><button>Delete</button></table>
                <button>Save draft</button><button>Save</button><button hidden>Save</button><span>Read  <b>more</b></span>
                <script>onclick = e => log.append((e.target.closest('tr')?.cells[0] ?? e.target.closest('button,span')).textContent + ';')</script>\
                """)) {
      perform(
          session,
          Action.fill(label("city"), "Zürich \"<&>"),
          Action.fill(label("Street"), "Quai 1"),
          Action.click(role("button", "Save")),
          Action.click(role("button", "DRAFT")),
          Action.click(role("button", "Delete").inRow("Ana")),
          Action.click(css("td button").nth(1)),
          Action.click(text("Read more")),
          Action.expectValue(css("#city"), "Zürich \"<&>"),
          Action.expectValue(css("#street"), "Quai 1"));

      assertThat(read(session, "#log")).isEqualTo("Save;Save draft;Ana;Anabel;Read more;");
    }
  }

  @Test
  void aModalDialogsButtonWinsOverItsNamesakeBehindIt() {
    try (Session session =
        open(
            LOG
                + """
                <button onclick=d.showModal()>Delete</button><button onclick=d.show()>Preview</button>
                <dialog id=d><button onclick="log.append('deleted');d.close()">Delete</button></dialog>\
                """)) {
      Action delete = Action.click(role("button", "Delete"));
      perform(session, delete, delete, Action.click(role("button", "Preview")));

      assertThat(read(session, "#log")).isEqualTo("deleted");
      failure(session, delete, ErrorCodes.TARGET_AMBIGUOUS);
    }
  }

  @Test
  void aTargetThatCannotBeClickedFailsAndSaysWhy() {
    try (Session session =
        open(
            LOG
                + """
                <table><tr><td>Ana<td><button>Delete</button><tr><td>Bob<td><button>Delete</button></table>
                <button id=off disabled>Off</button><button id=away hidden>Away</button>
                <script>onclick = () => log.append('clicked')</script>\
                """)) {
      assertThat(
              failure(session, Action.click(role("button", "Delete")), ErrorCodes.TARGET_AMBIGUOUS)
                  .found())
          .contains("2 matches", "Ana", "Bob");
      assertThat(
              failure(session, Action.click(role("button", "Remove")), ErrorCodes.TARGET_NOT_FOUND)
                  .found())
          .contains("button \"Delete\"");
      failure(session, Action.click(css("#off")), ErrorCodes.TARGET_DISABLED);
      assertThat(failure(session, Action.click(css("#away")), ErrorCodes.TARGET_NOT_FOUND).found())
          .contains("hidden");
      assertThat(
              failure(session, Action.click(css("button[")), ErrorCodes.ACTION_INVALID).expected())
          .contains("valid selector");

      perform(session, Action.evaluate("log.textContent").expectingJson("\"\""));
    }
  }

  @Test
  void aSubmitThatTheBrowserStopsFails() {
    try (Session session =
        open(
            "<form action=/sent><label>Mail <input name=m"
                + " required></label><button>Send</button></form>")) {
      assertThat(failure(session, Action.click(text("Send")), ErrorCodes.FORM_INVALID).found())
          .contains("Mail");
      failure(session, Action.press(label("Mail"), "Enter"), ErrorCodes.FORM_INVALID);
      assertThat(site.requestsTo("/sent")).isEmpty();

      site.page("/sent", "<p>Thanks</p>");
      perform(session, Action.fill(label("Mail"), "a@example.org"));
      assertThat(effectsOf(session.perform(Action.press("Enter"))))
          .contains("navigation", "/sent", "HTTP 200");
    }
  }

  @Test
  void aClickWaitsForItsTargetAndForThePageThatItLoads() {
    site.route(
        "/slow",
        exchange -> {
          pause(300);
          Site.reply(exchange, 200, "text/html", "<title>Arrived</title>");
        });
    try (Session session =
        open(
            "<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<a"
                + " href=/slow>Late</a>'), 400)</script>")) {
      perform(session, Action.click(text("Late")));

      assertThat(session.observe().title()).isEqualTo("Arrived");
    }
  }

  @Test
  void forceAndTheDomFallbackGetPastACover() {
    RunResult result =
        runner()
            .run(
                Scenario.at(
                        site.home(
                            LOG
                                + """
                                <button id=b onclick="log.append('button;')">Go</button>
                                <div id=cover style='position:fixed;inset:0' onclick="log.append('cover;')"></div>\
                                """))
                    .then(Action.click(css("#b")).forced())
                    .then(Action.click(css("#b")).withDomFallback().timeout(BRIEF))
                    .then(Action.hideOverlay(css("#cover")))
                    .click(css("#b"))
                    .expectText(css("#log"), "cover;button;button;"),
                QUICK)
            .orThrow();

    assertThat(effectsOf(result.steps().get(1))).contains("DOM event");
    assertThat(result.toJson()).contains("\"repli_js_utilise\":true");
  }

  @Test
  void selectsByLabelOrValue() {
    try (Session session =
        open(
            LOG
                + """
                <select id=one onchange="log.append(value + ';')"><option value=0>Never<option value=1>Always<option disabled>Soon</select>
                <select id=many multiple onchange="log.append([...selectedOptions].map(o => o.value) + ';')"><option>a<option>b<option>c</select>\
                """)) {
      perform(
          session,
          Action.select(css("#one"), "Always"),
          Action.select(css("#one"), "0"),
          Action.fill(css("#one"), "1"),
          Action.select(css("#many"), "a", "c"));

      assertThat(
              failure(session, Action.select(css("#one"), "Often"), ErrorCodes.OPTION_NOT_FOUND)
                  .found())
          .contains("\"Never\", \"Always\"");
      failure(session, Action.select(css("#one"), "Soon"), ErrorCodes.ACTION_INVALID);
      assertThat(read(session, "#log")).isEqualTo("1;0;1;a,c;");
    }
  }

  @Test
  void checksBoxesOfEveryMake() {
    try (Session session =
        open(
            """
            <label><input type=checkbox id=plain> Plain</label>
            <input type=checkbox id=styled hidden><label for=styled>Styled</label>
            <div role=switch aria-checked=false onclick="ariaChecked = ariaChecked == 'false'">Dark</div>
            <label><input type=checkbox onclick='return false'> Stuck</label>\
            """)) {
      perform(
          session,
          Action.check(label("Plain")),
          Action.check(label("Styled")),
          Action.check(role("switch", "Dark")),
          Action.expectChecked(css("#plain")),
          Action.expectChecked(css("#styled")),
          Action.expectChecked(role("switch")));

      assertThat(effectsOf(session.perform(Action.check(label("Plain")))))
          .contains("already checked");
      perform(session, Action.uncheck(css("#styled")), Action.expectUnchecked(css("#styled")));
      failure(session, Action.check(label("Stuck")), ErrorCodes.NO_EFFECT);
    }
  }

  @Test
  void hoversDoubleClicksAndDrags() {
    try (Session session =
        open(
            LOG
                + """
                <style>#menu a{display:none}#menu:hover a{display:block}</style>
                <div id=menu>Menu<a href=# onclick="log.append('item;')">Item</a></div>
                <p ondblclick="log.append('twice;')">Cell</p>
                <p draggable=true ondragstart="event.dataTransfer.setData('text', 'card;')">Card</p>
                <p ondragover='return false' ondrop="log.append(event.dataTransfer.getData('text')); return false">Done</p>
                <p onpointerdown='window.held = true'>Knob</p><p onpointerup="window.held && log.append('knob;')">End</p>\
                """)) {
      perform(
          session,
          Action.hover(text("Menu")),
          Action.click(text("Item")),
          Action.doubleClick(text("Cell")),
          Action.drag(text("Card"), text("Done")),
          Action.drag(text("Knob"), text("End")));

      assertThat(read(session, "#log")).isEqualTo("item;twice;card;knob;");
    }
  }

  @Test
  void scrollsThePageAndContainers() {
    try (Session session =
        open(
            """
            <div id=pane style='height:100px;overflow:auto'><p style='margin:300px 0'>Deep</p></div>
            <p style='margin:2000px 0'>Far</p>\
            """)) {
      perform(session, Action.scroll(css("#pane"), 280));
      assertThat(session.observe().text()).contains("Deep").doesNotContain("Far");

      perform(session, Action.scrollTo(text("Far")));
      assertThat(session.observe().text()).contains("Far").doesNotContain("Deep");
      assertThat(effectsOf(session.perform(Action.scroll(-99_999)))).contains("as far as it goes");
    }
  }

  @Test
  void fillsEditorsDatesAndCustomDropDowns() {
    try (Session session =
        open(
            LOG
                + """
                <div id=rich contenteditable><b>Old</b><p>text</p></div>
                <div id=code><textarea style='opacity:0;width:1px;height:1px'></textarea><pre>old code</pre></div>
                <input id=day type=date><input id=short maxlength=3><input id=combo role=combobox>
                <script>
                  const relay = code.firstChild; let all = false;
                  relay.onkeydown = e => all = e.key == 'a' && (e.ctrlKey || e.metaKey);
                  relay.oninput = () => { code.lastChild.textContent = relay.value + (all ? '' : code.lastChild.textContent); relay.value = '' };
                  let keys = ''; combo.onkeydown = e => e.key == 'Enter' ? log.append('chose ' + keys) : keys += e.key;
                </script>\
                """)) {
      perform(
          session,
          Action.fill(css("#rich"), "New words"),
          Action.fill(css("#code"), "new code"),
          Action.fill(css("#day"), "2031-12-24"),
          Action.expectValue(css("#day"), "2031-12-24"),
          Action.click(css("#combo")),
          Action.type("par"),
          Action.press("Enter"));

      assertThat(read(session, "#rich")).isEqualTo("New words");
      assertThat(read(session, "#code pre")).isEqualTo("new code");
      assertThat(read(session, "#log")).isEqualTo("chose par");
      failure(session, Action.fill(css("#day"), "24/12/2031"), ErrorCodes.NO_EFFECT);
      assertThat(
              failure(session, Action.fill(css("#short"), "abcdef"), ErrorCodes.NO_EFFECT).found())
          .isEqualTo("\"abc\"");
      failure(session, Action.press("enter"), ErrorCodes.ACTION_INVALID);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void actsInsideNestedFramesOfOtherOrigins(String browser) {
    site.page("/outer", "<div style='height:400px'></div><iframe id=in src=OWNER/inner></iframe>");
    site.page("/inner", "<input id=q><button onclick=\"fetch('/got?' + q.value)\">Send</button>");

    runner(browser)
        .run(
            Scenario.at(
                    site.home(
                        "<div style='height:900px'></div><iframe id=out src=STRANGER/outer"
                            + " width=500></iframe>"))
                .fill(css("#q").inFrame(css("#in").inFrame("#out")), "deep")
                .click(role("button", "Send")),
            QUICK)
        .orThrow();

    Eventually.holds(
        () ->
            assertThat(site.requestsTo("/got"))
                .extracting(Site.Request::uri)
                .containsExactly("/got?deep"));
  }

  @Test
  void takesPlaywrightsSelectorSyntax() {
    try (Session session =
        open(
            LOG
                + "<button onclick=log.append(1)>One</button><button"
                + " onclick=log.append(2)>Two</button>")) {
      perform(
          session,
          Action.click(css("text=Two")),
          Action.click(css("button:has-text('One')")),
          Action.click(css("//button[2]")));

      assertThat(read(session, "#log")).isEqualTo("212");
    }
  }

  @Test
  void goesBackForwardAndReloads() {
    site.page("/two", "<p>Second</p>");
    try (Session session = open("<a href=/two>Next</a>")) {
      failure(session, Action.back(), ErrorCodes.ACTION_INVALID);
      perform(session, Action.click(text("Next")), Action.back());
      assertThat(session.observe().text()).contains("Next");

      perform(session, Action.forward());
      assertThat(session.observe().text()).contains("Second");
      site.page("/two", "<p>Renewed</p>");
      perform(session, Action.reload());
      assertThat(session.observe().text()).contains("Renewed");
    }
  }

  @Test
  void readsTextAsItIsLaidOut() {
    try (Session session =
        open(
            "<main><h1>Stock</h1><table><tr><th>Item<th>Count<tr><td>Nuts <i>M4</i><td>12</table><p"
                + " hidden>no</p><pre>a\n"
                + "  b</pre></main>")) {
      assertThat(read(session, "main")).isEqualTo("Stock\nItem\tCount\nNuts M4\t12\na\n  b");
    }
  }

  @Test
  void waitsAndExpectationsRetryUntilTheirDeadline() {
    try (Session session =
        open(
            """
            <p id=spinner>Loading</p><p id=state>Busy</p><button onclick="setTimeout(() => {
              spinner.remove(); state.textContent = document.title = 'Ready'; history.pushState(0, '', '/app/done') }, 300)">Go</button>\
            """)) {
      Failure early =
          failure(
              session, Action.expectText(css("#state"), "Ready"), ErrorCodes.EXPECTATION_FAILED);
      assertThat(early.message()).contains("Expected:", "Ready", "Found:", "Busy");
      failure(session, Action.waitFor(text("Ready")), ErrorCodes.TIMEOUT);
      failure(session, Action.waitForAbsence(css("#spinner")), ErrorCodes.TIMEOUT);
      failure(session, Action.waitForUrl("/done"), ErrorCodes.TIMEOUT);

      perform(
          session,
          Action.click(text("Go")),
          Action.waitForUrl("/a*/done").afterChange(),
          Action.waitForAbsence(css("#spinner")),
          Action.expectText(css("#state"), "Ready"),
          Action.expectTitle("Ready"),
          Action.expectHidden(text("Loading")),
          Action.waitForNetworkIdle());
    }
  }

  @Test
  void aPauseCanTakeCapturesAtAnInterval() {
    RunResult result =
        runner()
            .run(
                Scenario.at(site.home(""))
                    .then(
                        Action.pause(Duration.ofMillis(1_200))
                            .capturingEvery(Duration.ofSeconds(1))),
                QUICK)
            .orThrow();

    JsonNode frames = Evidence.json(result.toJson()).path("stream_captures");
    assertThat(frames).hasSize(1);
    assertThat(Evidence.landmark(Path.of(frames.at("/0/chemin").asText()))).isPositive();
  }

  @Test
  void scriptsGiveValuesAndAreHeldToTheirAssertions() {
    try (Session session = open("")) {
      perform(
          session,
          Action.evaluate("({n: 1, list: [true, null]})")
              .expectingJson("{\"list\": [true, null], \"n\": 1.0}"),
          Action.evaluate("async () => document.title").expectingMatch("^Sh.p$"));

      assertThat(session.perform(Action.evaluate("const a = 20; a + 22")).value()).hasValue("42");
      assertThat(
              failure(
                      session,
                      Action.evaluate("document.title").expectingPart("Bank"),
                      ErrorCodes.EXPECTATION_FAILED)
                  .found())
          .contains("Shop");
      assertThat(
              failure(session, Action.evaluate("nothing.here"), ErrorCodes.SCRIPT_FAILED).found())
          .contains("nothing is not defined");
    }
  }

  @Test
  void aFailedStepStopsTheRunAndIsCapturedOnItsPage() {
    RunResult result =
        runner()
            .run(
                Scenario.at(site.home("<a href=/never>Next</a>"))
                    .then(Action.click(text("Missing")).timeout(BRIEF))
                    .click(text("Next")));

    assertThat(failureOf(result, ErrorCodes.TARGET_NOT_FOUND).message())
        .contains("step 1 of 2", "Missing");
    assertThat(Evidence.landmark(result.capture().orElseThrow())).isPositive();
    assertThat(site.requestsTo("/never")).isEmpty();
    assertThatThrownBy(result::orThrow)
        .isInstanceOf(DiwallException.class)
        .hasMessageContaining("Missing");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file:///etc/hostname",
        "javascript:alert(1)",
        " JavaScript:alert(1)",
        "data:text/html,x"
      })
  void onlyWebAddressesAreOpened(String url) {
    assertThatThrownBy(() -> runner().run(Scenario.at(url)).orThrow())
        .isInstanceOfSatisfying(
            DiwallException.class, e -> assertThat(e.code()).isEqualTo(ErrorCodes.URL_FORBIDDEN));
    assertThatThrownBy(() -> runner().run(Scenario.at(site.home("")).navigate(url)).orThrow())
        .isInstanceOfSatisfying(
            DiwallException.class, e -> assertThat(e.code()).isEqualTo(ErrorCodes.URL_FORBIDDEN));
  }

  @Test
  void theListBehindACustomDropDownCanBeChosenFrom() {
    try (Session session =
        open(
            "<select id=s onchange='shown.textContent = s.value'"
                + " style='position:absolute;clip:rect(0 0 0"
                + " 0);width:1px;height:1px;border:0;padding:0'><option>France<option>Spain</select><p"
                + " id=shown>France</p>")) {
      perform(session, Action.select(css("#s"), "Spain"));

      assertThat(read(session, "#shown")).isEqualTo("Spain");
    }
  }
}
