package io.diwall.core.tools;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.Site;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a model is told of everyday pages must be true, and all that it needs. */
class OrdinarySitesTest extends BrowserTest {
  private static final String SPINNER =
      "<style>@keyframes"
          + " t{to{transform:rotate(1turn)}}i{display:block;width:20px;height:20px;animation:t 1s"
          + " infinite}</style><i></i>";
  private static final String DRAFT =
      "<label>Draft <input></label><a href=/next>Next</a><script>onbeforeunload = e =>"
          + " e.preventDefault()</script>";

  private static Model model(Runner runner) {
    return new Model(Diwall.toolbox(runner).options(QUICK).build());
  }

  private void slowData() {
    site.route(
        "/data",
        exchange -> {
          pause(1_600);
          Site.reply(exchange, 200, "text/plain", "Price 25");
        });
  }

  @Test
  void aStepWaitsForAPageThatIsPlainlyLoading() {
    slowData();
    String load = "fetch('/data').then(r => r.text()).then(t => main.textContent = t)";
    try (var model = model(runner())) {
      assertThat(
              model.open(
                  site.page(
                      "/spinner",
                      "<div id=main>" + SPINNER + "</div><script>" + load + "</script>")))
          .contains("Price 25");
      assertThat(
              model.open(site.page("/blank", "<div id=main></div><script>" + load + "</script>")))
          .contains("Price 25");
      model.open(
          site.home(
              "<button onclick=\"main.textContent = 'Loading…'; "
                  + load
                  + "\">Show</button><p id=main>"));
      assertThat(model.click("Show")).contains("Price 25").doesNotContain("still");
      assertThat(
              model.open(
                  site.page(
                      "/component",
                      "<h1>Shop</h1><div id=host></div><script>const main ="
                          + " host.attachShadow({mode: 'closed'}); main.textContent = 'Loading…';"
                          + " setTimeout(() => main.textContent = 'Price 26', 900)</script>")))
          .contains("Price 26");
      for (String sign :
          List.of(
              "<div class=skeleton style='height:90px'></div>",
              "Loading your orders",
              "Signing in…")) {
        assertThat(
                model.open(
                    site.home(
                        "<h1>Shop</h1><div id=main>"
                            + sign
                            + "</div><script>"
                            + load
                            + "</script>")))
            .contains("Price 25");
      }
      String inner = site.page("/inner", "<p id=main>Loading…</p><script>" + load + "</script>");
      assertThat(
              model.open(
                  site.home(
                      "<h1>Shop</h1><iframe width=900 height=400 src=" + inner + "></iframe>")))
          .contains("Price 25");
    }
  }

  @Test
  void aPageThatStaysUnfinishedIsSaidToBeAndTheNextOneIsNot() {
    site.route("/never", exchange -> site.stall());
    String stream =
        site.route(
            "/stream",
            exchange -> {
              exchange.getResponseHeaders().add("Content-Type", "text/html");
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().write(("<p>Log</p>" + " ".repeat(2_000)).getBytes(UTF_8));
              exchange.getResponseBody().flush();
              site.stall();
            });
    try (Runner runner = builder().timeout(Duration.ofSeconds(5)).build();
        var model = model(runner)) {
      assertThat(model.open(stream)).contains("still arriving");
      assertThat(model.open(site.home("Ready"))).doesNotContain("still");
      assertThat(model.open(site.page("/slow", "<p>Loading…</p><script>fetch('/never')</script>")))
          .contains("still loading");
      assertThat(
              model.open(
                  site.page(
                      "/job",
                      "<p>Build 7 runs</p><p>Loading dock</p><table><tr><td>Lorry"
                          + " 4<td>Loading</table>"
                          + SPINNER)))
          .doesNotContain("still");
    }
  }

  @Test
  void aRouteIsReportedAndATokenInAFragmentIsNot() {
    try (var model = model(runner())) {
      model.open(
          site.home(
              "<a href='#/clients/7'>Clients</a> <a href='#/done?access_token="
                  + TOKEN
                  + "'>Return</a> <a href='#/s/"
                  + TOKEN
                  + "'>Share</a>"));

      assertThat(model.done("click", "{'text':'Clients'}"))
          .contains("the address is now \"" + site.origin() + "/#/clients/7\"");
      assertThat(model.done("click", "{'text':'Return'}"))
          .contains("/#/done\"")
          .doesNotContain(TOKEN);
      assertThat(model.done("click", "{'text':'Share'}"))
          .contains("the address is now \"" + site.origin() + "/#/s/…\"");
    }
  }

  @Test
  void aControlKeepsItsColumnsAndBlocks() {
    String rows = "<tr %1$s><td>Rent<td>700<td><tr %1$s><td>Rent<td><td>700<tr %1$s><td><td><td>5";
    try (Session session =
        openQuickly(
            "<table id=plain>"
                + rows.formatted("")
                + "</table><table id=live>"
                + rows.formatted("onclick='0' style='cursor:pointer'")
                + "</table><div onclick='0' style='cursor:pointer'><h3>Room 1</h3><p>2 beds</p><p>3"
                + " nights</p></div><a href=/x><table><tr><td>Fee<td><td>9</table></a><table"
                + " id=two><tr><td><p>Rent<p>May<td>700<td></table>")) {
      assertThat(session.observe().text().replaceAll("\\[\\d+] ", "[] ").lines())
          .contains(
              "\"Rent\" | \"700\" |",
              "\"Rent\" | | \"700\"",
              "| | \"5\"",
              "[] row \"Rent\" | \"700\" |",
              "[] row \"Rent\" | | \"700\"",
              "[] row | | \"5\"",
              "[] clickable heading \"Room 1\" \"2 beds\" \"3 nights\"",
              "\"Fee\" | | \"9\"");
      assertThat(read(session, "#two")).isEqualTo("Rent May\t700");
      assertThat(read(session, "#live")).isEqualTo("Rent\t700\nRent\t\t700\n\t\t5");
    }
  }

  @Test
  void aRowThatCallsItselfAButtonIsStillARow() {
    try (Session session =
        openQuickly(
            "<table id=t><tr role=button"
                + " tabindex=0><td>Rent<td><td>700<tr><td>Fee<td>5<td></table><table><tr><th>In<th>Out<tr"
                + " style=height:220px><td><td>9</table>")) {
      assertThat(session.observe().text().lines())
          .contains("[1] button \"Rent\" | | \"700\"", "| \"9\"");
      assertThat(read(session, "#t")).isEqualTo("Rent\t\t700\nFee\t5");
      assertThat(session.perform(Action.readTable(css("#t"))).orThrow().rows())
          .containsExactly(List.of("Rent", "", "700"), List.of("Fee", "5", ""));
    }
  }

  @Test
  void aRowWithNoListenerInSightIsTriedAndJudgedByWhatReachesItsControl() {
    String row =
        "<p class=%s style=position:relative><a href=#%s>%2$s</a><b>Due<i"
            + " style='position:absolute;inset:0;background:#0001'></i></b></p>";
    try (Session session =
        openQuickly(
            row.formatted("served", "Open")
                + row.formatted("dead", "Close")
                + "<script>onclick = e => void (e.isTrusted &&"
                + " e.target.closest('.served')?.firstChild.click())</script>")) {
      var seen = session.observe();

      perform(session, Action.click(markOf(seen, "Open")));
      failureOf(session.perform(Action.click(markOf(seen, "Close"))), ErrorCodes.NO_EFFECT);

      assertThat(script(session, "location.hash")).isEqualTo("#Open");
    }
  }

  @Test
  void neitherALightBackdropNorADividerIsARipple() {
    try (Session session =
        openQuickly(
            "<style>p {position: relative; cursor: pointer} p::after {content: ''; position:"
                + " absolute; inset: auto 0 0; height: 1px; background: #0002}</style><p><a"
                + " href=/next style=pointer-events:none>Next</a></p><div><input type=checkbox"
                + " aria-label=Paid><div style='position:fixed;inset:0'><div onclick='0'"
                + " style='position:absolute;inset:0;background:#0000004d'></div></div></div>")) {
      assertThat(session.observe().text()).contains("checkbox \"Paid\" (covered)");

      script(session, "document.querySelector('div').remove(), 1");
      assertThat(session.observe().text()).contains("link \"Next\" (covered)");
    }
  }

  @Test
  void aDialogInAShadowRootCoversThePageAndAClassCanDisable() {
    try (Session session =
        openQuickly(
            "<p>Orders</p><div id=h></div><script>const root = h.attachShadow({mode: 'open'});"
                + " root.innerHTML = '<dialog><button>Ok</button><button class=disabled"
                + " style=pointer-events:none>Back</button></dialog>';"
                + " root.firstChild.showModal()</script>")) {
      assertThat(session.observe().text())
          .contains("button \"Back\" (disabled)")
          .doesNotContain("Orders");
    }
  }

  @Test
  void aRippleThatAStyleSheetDrawsIsNoCoverButAVeilIs() {
    String row =
        "<p class=%s onclick='event.isTrusted && this.firstChild.click()'><button"
            + " onclick='document.title = this.textContent'>%s</button></p>";
    try (Session session =
        openQuickly(
            "<style>p {position: relative} p::after {content: ''; position: absolute; inset: 0;"
                + " background: #0001} .veil::after {background: #fffc}</style>"
                + row.formatted("ripple", "Send")
                + row.formatted("veil", "Remove"))) {
      var seen = session.observe();
      assertThat(seen.text()).contains("button \"Remove\" (covered)");

      perform(session, Action.click(markOf(seen, "Send")), Action.expectTitle("Send"));
    }
  }

  @Test
  void aCellAfterAMergedOneStaysInItsColumn() {
    try (Session session =
        openQuickly(
            "<table id=t><tr><th>Item<th>In<th>Out<tr><td rowspan=2>Rent<td>1<td>2<tr"
                + " hidden><td>0<td>0<tr><td>3<td>4<tr><td colspan=2>Total<td>6<tr><td hidden"
                + " colspan=2><td>Fee<td>7</table>")) {
      assertThat(session.observe().text().lines())
          .contains(
              "\"Rent\" | \"1\" | \"2\"",
              "| \"3\" | \"4\"",
              "\"Total\" | | \"6\"",
              "\"Fee\" | \"7\"");
      assertThat(read(session, "#t"))
          .isEqualTo("Item\tIn\tOut\nRent\t1\t2\n\t3\t4\nTotal\t\t6\nFee\t7");

      script(session, "t.rows[1].cells[0].removeAttribute('rowspan'), 1");
      assertThat(read(session, "#t")).contains("\n3\t4\nTotal\t\t6");
    }
  }

  @Test
  void aTypedLineBreakSendsAFormOnceAndFailsIfTheBrowserStopsIt() {
    String url =
        site.page(
            "/form",
            "<form action=/sent><label>Mail <input name=m type=email></label></form><label>Note"
                + " <textarea id=note></textarea></label>");
    try (Session session = runner().open(Scenario.at(url), QUICK)) {
      perform(
          session, Action.click(label("Note")), Action.type("a\r\nb"), Action.click(label("Mail")));
      assertThat(script(session, "note.value")).isEqualTo("a\nb");

      failureOf(session.perform(Action.type("shop\n")), ErrorCodes.FORM_INVALID);
      assertThat(site.requestsTo("/sent")).isEmpty();
      site.page("/sent", "Sent");
      perform(session, Action.type("@shop.example\n"));
      assertThat(site.requestsTo("/sent")).hasSize(1);
    }
  }

  @Test
  void aModelIsAskedWhetherToLeaveADraftAndCanStay() {
    String next = site.page("/next", "The next page");
    try (var model = model(runner())) {
      model.open(site.home(DRAFT));
      int link = model.markOf("Next");
      model.done("fill", "{'mark':%d,'text':'Dear all'}", model.markOf("Draft"));

      assertThat(model.done("click", "{'mark':%d}", link)).contains("Leave this page?");
      model.done("answer_dialog", "{'accept':false}");
      assertThat(model.open(next)).contains("Leave this page?");
      model.done("answer_dialog", "{'accept':false}");
      assertThat(model.done("go", "{'to':'reload'}")).contains("Leave this page?");
      model.done("answer_dialog", "{'accept':false}");
      assertThat(model.done("observe", "{}")).contains("Dear all");
      assertThat(site.requestsTo("/next")).isEmpty();

      model.open(next);
      assertThat(model.done("answer_dialog", "{'accept':true}")).contains("The next page");
      runner().run(model.session().export(), QUICK).orThrow();
    }
  }

  @Test
  void aFormThatIsSentByEnterIsNoUnsavedDraft() {
    // The page is busy after the form is sent, so the key comes up before it starts to leave.
    String url =
        site.page(
            "/form",
            """
            <form action=/form onsubmit="dirty = false; scheduler.postTask(() => { for (const end = Date.now() + 100; Date.now() < end;); }, {priority: 'user-blocking'})"><label>Name <input name=n onkeyup="dirty = true"></label></form>
            <script>let dirty = false; onbeforeunload = e => dirty ? e.preventDefault() : undefined</script>
            """);
    try (Session session = runner().open(Scenario.at(url), QUICK)) {
      for (Action enter : List.of(Action.press("Enter"), Action.type("\n"))) {
        perform(session, Action.click(label("Name")), Action.type("a"));

        assertThat(effectsOf(session.perform(enter))).contains("loaded").doesNotContain("Leave");
      }
    }
  }

  @Test
  void closingATabAsksTheSameQuestion() {
    try (Session session = openQuickly("First")) {
      perform(
          session,
          Action.openTab(site.page("/draft", DRAFT)),
          Action.type("x"),
          Action.click(label("Draft")));

      assertThat(session.perform(Action.closeTab()).dialog()).isPresent();
      perform(
          session, Action.dismissDialog(), Action.expectVisible(label("Draft")), Action.closeTab());
      assertThat(effectsOf(session.perform(Action.acceptDialog()))).contains("tab 2 closed");
    }
  }

  @Test
  void aScenarioSaysInAdvanceWhetherToLeaveOrFailsAtThatStep() {
    site.page("/next", "The next page");
    Scenario drafted = Scenario.at(site.home(DRAFT)).fill(label("Draft"), "Dear all");

    RunResult unsaid = runner().run(drafted.click(text("Next")), QUICK);

    assertThat(failureOf(unsaid, ErrorCodes.DIALOG_OPEN).step()).hasValue(1);
    runner()
        .run(
            drafted.dismissDialog().click(text("Next")).then(Action.expectVisible(label("Draft"))),
            QUICK)
        .orThrow();
    assertThat(site.requestsTo("/next")).isEmpty();
    runner()
        .run(
            drafted
                .acceptDialog()
                .click(text("Next"))
                .then(Action.expectVisible(text("The next page"))),
            QUICK)
        .orThrow();
  }

  @Test
  void aRippleOfItsOwnRowIsNoCoverAndAClickThatItKeepsIsNotDone() {
    String row =
        "<div style='position:relative' onclick='%s'>%s<span"
            + " style='position:absolute;inset:0;%s'><b></b></span></div>";
    String passOn = "event.isTrusted && this.firstChild.click()";
    try (Session session =
        openQuickly(
            row.formatted(
                    passOn,
                    "<input type=checkbox id=a><label for=a>Wi-Fi</label><button>Help</button>",
                    "background:rgba(0,0,0,.08)")
                + row.formatted(
                    passOn,
                    "<button onclick='document.title=\"Sent\"'>Send</button>",
                    "background:#000;opacity:.12")
                + row.formatted(
                    "",
                    "<button onclick='0'>Remove</button>",
                    "background:radial-gradient(#0002,#0000)"))) {
      var seen = session.observe();

      perform(session, Action.check(markOf(seen, "Wi-Fi")), Action.click(markOf(seen, "Send")));

      assertThat(script(session, "a.checked + document.title")).isEqualTo("trueSent");
      failureOf(session.perform(Action.click(markOf(seen, "Remove"))), ErrorCodes.NO_EFFECT);
    }
  }

  @Test
  void aFileChooserADateFieldAndALateDialogAreToldAsTheyAre() {
    try (var model = model(runner())) {
      String page =
          model.open(
              site.home(
                  "<label>Day <input type=date></label><label>Hour <input type=time></label><input"
                      + " type=file id=f hidden><button onclick='f.click()'>Attach</button><button"
                      + " onclick='setTimeout(() => confirm(\"Sure?\"), 700)'>Later</button>"));
      assertThat(page).contains("\"Day\" (date as YYYY-MM-DD)", "\"Hour\" (time as HH:MM)");
      // The driver hears of a chooser later than the page does, and sometimes only just.
      for (int i = 0; i < 5; i++) {
        assertThat(model.click("Attach")).contains("asked for a file");
      }
      assertThat(model.click("Later")).doesNotContain("asked for a file");
      Eventually.holds(() -> assertThat(model.done("observe", "{}")).contains("Sure?"));

      assertThat(model.done("answer_dialog", "{'accept':true}"))
          .contains("was accepted")
          .doesNotContain("waits");
    }
  }

  @Test
  void aFailedChoiceInADialogLeavesItOpenAndListsTheOptions() {
    try (Session session =
        openQuickly(
            """
            <dialog id=d><button id=b aria-haspopup=listbox aria-expanded=false onclick="b.ariaExpanded = l.hidden; l.hidden = !l.hidden">Format</button>
            <ul id=l role=listbox hidden><li role=option>JSON<li role=option>XML</ul></dialog><script>d.showModal()</script>
            """)) {
      var failure =
          failureOf(
              session.perform(Action.select(css("#b"), "YAML").timeout(Duration.ofSeconds(4))),
              ErrorCodes.OPTION_NOT_FOUND);

      assertThat(failure.found()).contains("\"JSON\", \"XML\"");
      assertThat(script(session, "[d.open, l.hidden].join()")).isEqualTo("true,true");
    }
  }

  @Test
  void aFailedChoiceClosesAListThatHasABackdropOfItsOwn() {
    try (Session session =
        openQuickly(
            """
            <div id=d role=dialog style="position:fixed;inset:0" onclick="if (event.target == d) d.hidden = true"><button id=b aria-haspopup=listbox aria-expanded=false onclick="b.ariaExpanded = true; l.hidden = false">Format</button></div>
            <div id=l hidden style="position:fixed;inset:0" onclick="b.ariaExpanded = false; l.hidden = true"><ul role=listbox style="margin:90px"><li role=option>JSON</ul></div>
            """)) {
      failureOf(
          session.perform(Action.select(css("#b"), "YAML").timeout(Duration.ofSeconds(3))),
          ErrorCodes.OPTION_NOT_FOUND);

      assertThat(script(session, "[d.hidden, l.hidden].join()")).isEqualTo("false,true");
    }
  }

  @Test
  void whatAModalDialogCoversIsLeftOutButNotWhatLiesOverIt() {
    try (var model = model(runner())) {
      String page =
          model.open(
              site.home(
                  """
                  <a href=/x>Behind</a><iframe srcdoc="Framed words"></iframe><p role=status>Saved</p>
                  <div style="position:fixed;inset:0;background:#0008"></div>
                  <div role=dialog style="position:fixed;top:300px;background:#fff"><button disabled style="pointer-events:none">Save</button>
                  <label style="cursor:pointer"><input type=checkbox aria-label=Enabled><span style="display:inline-block;width:40px;height:20px"></span></label></div>
                  <div style="position:fixed;top:450px">A portal's words</div>
                  """));

      assertThat(page)
          .contains(
              "button \"Save\" (disabled)",
              "checkbox \"Enabled\"",
              "Saved",
              "A portal's words",
              "What the dialog covers is left out")
          .doesNotContain("Behind", "Order 4821", "Framed", "covered", "clickable");
      assertThat(model.done("observe", "{'scope':'page'}")).contains("Order 4821");
    }
  }
}
