package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.ActionHook;
import io.diwall.ErrorCodes;
import io.diwall.Mark;
import io.diwall.Observation;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.Toolbox;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import io.diwall.core.testing.Widgets;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The mouse goes where a person's would, and does all that theirs can. */
class GesturesTest extends BrowserTest {
  private static final String LOG = "<script>const log = []</script>";

  private static final String CANVAS =
      LOG
          + """
          <canvas aria-label=Plan style='position:fixed;left:100px;top:100px' onmousedown='log.push(event.offsetX)' onmouseup='log.push(event.offsetY)'></canvas>
          <button id=wipe style='position:fixed;left:500px;top:100px;width:90px;height:40px' onclick='log.push("wiped")'>Wipe</button>
          """;

  @Test
  void aClickAvoidsTheControlsInsideItsTarget() {
    try (Session session =
        openQuickly(
            LOG
                + """
                <input id=box type=checkbox hidden><label for=box>I <a href=#a onclick='log.push("link")'>accept all the house rules</a></label>
                <p role=option style='width:200px;display:flex' onclick='log.push("option")'>A <button style='flex:1' onclick='log.push("delete")'>Delete</button></p>
                <p role=tab style='padding:30px'><a href=#b onclick='log.push("tab")' style='display:block'>Billing</a></p>
                <p id=full style='display:flex'><button style='flex:1'>Yes</button><button style='flex:1'>No</button></p>
                """)) {
      perform(
          session,
          Action.check(css("#box")),
          Action.click(role("option")),
          Action.click(role("tab")));
      failure(session, Action.click(css("#full")), ErrorCodes.TARGET_COVERED);

      assertThat(script(session, "log.join()")).isEqualTo("option,tab");
    }
  }

  @Test
  void aLayerThatPassesTheClickOnIsNoCover() {
    String card =
        "<div style='position:relative' onclick='log.push(\"card\")'>%s<div"
            + " style='position:absolute;inset:0;%s'></div></div>";
    try (Session session =
        openQuickly(
            LOG
                + card.formatted("<button>Choose</button>", "")
                + card.formatted("<button>Busy</button>", "background:#fff8")
                + card.formatted("<button>Open</button><button>Remove</button>", "")
                + "<label><input type=checkbox"
                + " style='position:absolute;opacity:0;pointer-events:none'><span id=tick></span>"
                + " Remember</label><script>tick.attachShadow({mode: 'open'}).innerHTML = '<b"
                + " style=position:relative>[__]</b>'</script>")) {
      Observation seen = session.observe();
      perform(
          session,
          Action.click(markOf(seen, "Choose")),
          Action.check(markOf(seen, "[__] Remember")));
      failure(session, Action.click(text("Busy")), ErrorCodes.TARGET_COVERED);
      failure(session, Action.click(text("Remove")), ErrorCodes.TARGET_COVERED);

      assertThat(script(session, "log.join()")).isEqualTo("card");
    }
  }

  @Test
  void theToolboxClicksWithTheRightButtonWithKeysHeldAndAtPoints() {
    try (Toolbox tools = Diwall.toolbox(runner()).build()) {
      String url =
          site.home(
              CANVAS
                  + "<b oncontextmenu='log.push(\"menu\"); return false'"
                  + " onclick='log.push(event.ctrlKey)'>Row</b>");
      tools.call("open", "{\"url\":\"" + url + "\"}");
      for (String call :
          List.of(
              "'text':'Row','how':'right'",
              "'text':'Row','holding':['ctrl']",
              "'text':'Row'",
              "'x':110,'y':120,'to_x':200,'to_y':170")) {
        assertThat(tools.call("click", "{" + call.replace('\'', '"') + "}").text())
            .startsWith("Done");
      }

      assertThat(tools.call("click", "{\"x\":130,\"y\":140}").text())
          .contains("the point 130, 140 is on clickable \"Plan\"");
      assertThat(tools.call("click", "{\"x\":130,\"y\":9000}").text()).contains("one outside it");
      assertThat(tools.call("click", "{\"x\":130}").text()).contains("x and y go together");
      assertThat(tools.call("click", "{\"text\":\"Row\",\"holding\":[\"v\"]}").text())
          .contains("keys that can be held");
      assertThat(script(tools.session().orElseThrow(), "log.join()"))
          .isEqualTo("menu,true,false,10,70,30,40");
    }
  }

  @Test
  void aKeyIsLetGoEvenIfTheClickOpensADialog() {
    try (Session session =
        openQuickly(
            LOG
                + "<button onclick='log.push(event.shiftKey); log.length > 1 ||"
                + " confirm()'>Go</button>")) {
      perform(
          session,
          Action.click(text("Go")).holding("Shift"),
          Action.acceptDialog(),
          Action.click(text("Go")));

      assertThat(script(session, "log.join()")).isEqualTo("true,false");
    }
  }

  @Test
  void aHookIsToldWhatAPointIsOnAndTheStepIsHeldToThat() {
    ActionHook hook =
        request -> {
          if (request.description().contains("point 110")) {
            // The page puts its button there while the owner thinks.
            site.route("/move", exchange -> Site.reply(exchange, 200, "text/plain", "now"));
            Eventually.holds(() -> assertThat(site.requestsTo("/moved")).isNotEmpty());
          }
          return Optional.of("no wiping")
              .filter(unused -> request.description().contains("button \"Wipe\""));
        };
    String page =
        CANVAS
            + "<script>setInterval(async () => { if (await (await fetch('/move')).text()) {"
            + " wipe.style.left = '100px'; fetch('/moved') } }, 100)</script>";
    try (Runner watched = builder().addHook(hook).build();
        Session session = watched.open(Scenario.at(site.home(page)), QUICK)) {
      failure(session, Action.click(Target.point(520, 110)), ErrorCodes.REFUSED_BY_HOST);
      failure(session, Action.click(Target.point(110, 110)), ErrorCodes.MARK_STALE);

      assertThat(script(session, "log")).isEqualTo("[]");
    }
  }

  @Test
  void aPointOnAButtonIsExportedAsThatButton() {
    Scenario points =
        Scenario.at(site.home(CANVAS))
            .click(Target.point(520, 110))
            .then(Action.rightClick(Target.point(120, 110)).holding("Alt"));

    assertThat(runner().run(points, QUICK).orThrow().export().steps())
        .containsExactly(Action.click(Target.role("button", "Wipe")), points.steps().get(1));
    assertThatThrownBy(() -> Action.fill(Target.point(1, 1), "a"))
        .hasMessageContaining("A point is only for");
  }

  @Test
  void theMouseCannotSelectOrCarryOffAPartOfASecret() {
    try (Session session =
        openQuickly(
            PASSWORD_FIELD
                + """
                <p id=echo style='position:fixed;left:0;top:200px;margin:0'></p><p id=plain style='position:fixed;left:0;top:300px;margin:0'>harmless words</p>
                <textarea id=sink></textarea><script>pw.oninput = () => echo.textContent = pw.value</script>
                """)) {
      perform(session, Action.fillSecret(css("#pw"), "password"));
      failure(
          session,
          Action.drag(Target.point(2, 210), Target.point(40, 210)),
          ErrorCodes.ACTION_INVALID);
      failure(session, Action.doubleClick(Target.point(40, 210)), ErrorCodes.ACTION_INVALID);
      perform(
          session,
          Action.doubleClick(Target.point(30, 310)),
          Action.drag(Target.point(30, 310), css("#sink")));

      assertThat(script(session, "sink.value")).isEmpty();
    }
  }

  @Test
  void anItemIsDroppedIntoAnEmptyList() {
    try (Session session =
        openQuickly(
            Widgets.load(site, "sortablejs/Sortable.js")
                + """
                <style>ul{min-height:50px}</style><ul id=todo><li>Wash<li>Dry</ul><ul id=done aria-label=Done></ul><h2>Elsewhere</h2>
                <script>for (const list of [todo, done]) new Sortable(list, {group: 'g', animation: 150})</script>
                """)) {
      Observation seen = session.observe();
      assertThat(seen.text()).contains("list \"Done\" (drop zone)");
      perform(session, Action.drag(markOf(seen, "Wash"), markOf(seen, "Done")));

      assertThat(read(session, "#done")).isEqualTo("Wash");
    }
  }

  @Test
  void aDropThatNothingTakesFails() {
    try (Session session = openQuickly("<p draggable=true>Card</p><h2>Wall</h2>")) {
      failureOf(session.perform(Action.drag(text("Card"), text("Wall"))), ErrorCodes.NO_EFFECT);
    }
  }

  @Test
  void panesScrollSidewaysAndByTheWheel() {
    try (Session session =
        openQuickly(
            """
            <div id=wide style='width:300px;overflow-x:auto'><p style='width:3000px'>Week</p></div>
            <div id=rows style='height:80px;overflow:hidden'>Row 0</div>
            <script>rows.onwheel = event => { event.preventDefault(); if (event.deltaY > 0) rows.innerText = 'Row ' + event.deltaY / 30 }</script>
            """)) {
      assertThat(session.observe().marks())
          .extracting(Mark::role)
          .containsExactly("scrollable", "scrollable");
      perform(session, Action.scrollSideways(text("Week"), 700), Action.scroll(css("#rows"), 600));

      assertThat(script(session, "wide.scrollLeft + ' ' + rows.innerText")).isEqualTo("700 Row 20");
      assertThat(effectsOf(session.perform(Action.scroll(css("#rows"), -90))))
          .contains("no element has moved");
    }
  }
}
