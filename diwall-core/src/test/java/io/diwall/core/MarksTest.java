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
import io.diwall.Target;
import io.diwall.View;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A mark stands for what a person can click, and for that element alone. */
class MarksTest extends BrowserTest {
  private static final String LOG =
      "<p id=log></p><script>addEventListener('click', e =>"
          + " log.append(e.composedPath()[0].textContent + ';'), true)</script>";

  private static List<String> names(Observation seen) {
    return seen.marks().stream().map(Mark::name).toList();
  }

  @Test
  void aMarkKeepsItsElementWhenOthersAreInsertedBeforeIt() {
    try (Session session = open(LOG + "<button id=b>Keep</button>")) {
      Target keep = markOf(session.observe(), "Keep");
      perform(
          session, Action.evaluate("b.insertAdjacentHTML('beforebegin', '<button>Wipe</button>')"));
      Observation after = session.observe();
      perform(session, Action.click(keep));

      assertThat(markOf(after, "Keep")).isEqualTo(keep);
      assertThat(markOf(after, "Wipe")).isNotEqualTo(keep);
      assertThat(read(session, "#log")).isEqualTo("Keep;");
    }
  }

  @Test
  void theItemsOfAListWithOneHandlerHaveAMarkEach() {
    try (Session session =
        open(LOG + "<ul id=list><li>Inbox<li>Sent</ul><script>list.onclick = () => {}</script>")) {
      Observation seen = session.observe();
      perform(session, Action.click(markOf(seen, "Sent")));

      assertThat(names(seen)).containsExactly("Inbox", "Sent");
      assertThat(read(session, "#log")).isEqualTo("Sent;");
    }
  }

  @Test
  void aMarkGoesStaleWithItsElementOrItsPage() {
    try (Session session = open(LOG + "<button id=b>Keep</button><a href=/?again>Again</a>")) {
      Observation first = session.observe();
      perform(session, Action.evaluate("b.outerHTML = '<button>Keep</button>'"));
      failure(session, Action.click(markOf(first, "Keep")), ErrorCodes.MARK_STALE);

      perform(session, Action.click(markOf(first, "Again")));
      failure(session, Action.click(markOf(first, "Again")), ErrorCodes.MARK_STALE);
      assertThat(session.observe().marks())
          .extracting(Mark::number)
          .hasSize(2)
          .allMatch(number -> number > 3);
    }
  }

  @Test
  void inAScenarioAMarkWhoseElementIsGoneIsNotPassedOnToTheNext() {
    RunResult result =
        runner()
            .run(
                Scenario.at(
                        site.home(
                            "<button onclick=this.remove()>Once</button><button"
                                + " onclick=fetch('/wiped')>Wipe</button>"))
                    .then(Action.captureMarked("before"))
                    .click(mark(1))
                    .click(mark(1)),
                QUICK);

    assertThat(failureOf(result, ErrorCodes.MARK_STALE).step()).hasValue(2);
    assertThat(site.requestsTo("/wiped")).isEmpty();
  }

  @Test
  void aNumberSeenInOneRunWorksInTheNext() {
    String url =
        site.home(
            LOG + "<div style=cursor:pointer>Tile</div><a href=#a>Link</a><button>Button</button>");

    assertThat(runner().run(Scenario.at(url)).marks())
        .extracting(mark -> mark.number() + " " + mark.name())
        .containsExactly("1 Link", "2 Button", "3 Tile");
    runner()
        .run(
            Scenario.at(url).click(mark(3)).click(mark(2)).expectText(css("#log"), "Tile;Button;"),
            QUICK)
        .orThrow();
  }

  @Test
  void aCoveredControlHasNoMarkAndIsNotClicked() {
    try (Session session = open(LOG + "<button>Pay</button>")) {
      Target pay = markOf(session.observe(), "Pay");
      perform(
          session,
          Action.evaluate(
              "document.body.insertAdjacentHTML('beforeend', '<div"
                  + " style=position:fixed;inset:0>Cookie banner</div>')"));

      assertThat(failure(session, Action.click(pay), ErrorCodes.TARGET_COVERED).found())
          .contains("Cookie banner");
      assertThat(session.observe().marks()).isEmpty();
      perform(session, Action.evaluate("log.textContent").expectingJson("\"\""));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cover.className = 'over'",
        "document.styleSheets[0].insertRule('#cover { z-index: 2 !important }')",
        "document.body.id = 'busy'",
        "menu.checked = true"
      })
  void amongManyFramesAControlLosesItsMarkToACoverThatMovesNothing(String change) {
    try (Session session =
        open(
            "<style>#cover { position: fixed; inset: 0; z-index: -1 } #cover.over { z-index: 2 }"
                + " :is(#busy, body:has(:checked))::after { content: ''; position: fixed; inset: 0"
                + " }</style><input id=menu type=checkbox hidden><div"
                + " id=cover></div><button>Pay</button>"
                + "<iframe width=80 height=40 srcdoc='<button>Sell</button>'></iframe>"
                    .repeat(10))) {
      assertThat(session.observe().marks()).hasSize(11);

      script(session, change + ", 1");

      assertThat(session.observe().marks()).isEmpty();
    }
  }

  @Test
  void aControlFarBelowIsScrolledToAndClicked() {
    site.page("/far", "<p>Arrived</p>");
    try (Session session = open("<a href=/far style='display:block;margin-top:3000px'>Far</a>")) {
      assertThat(session.observe().marks()).isEmpty();

      perform(
          session,
          Action.click(markOf(session.observe(View.page().search("Far")), "Far")),
          Action.expectVisible(text("Arrived")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void controlsInAForeignFrameAreMarkedUntilAModalCoversThem(String browser) {
    site.page(
        "/frame",
        "<div style=cursor:pointer onclick=fetch('/tile')>Tile</div><button>Inner</button>");
    try (Session session =
        runner(browser)
            .open(
                site.home(
                    "<iframe src=STRANGER/frame></iframe><dialog"
                        + " id=d><button>Close</button></dialog>"))) {
      perform(session, Action.click(markOf(session.observe(), "Tile")));
      Eventually.holds(() -> assertThat(site.requestsTo("/tile")).hasSize(1));

      perform(session, Action.evaluate("d.showModal()"));
      assertThat(names(session.observe())).containsExactly("Close");
    }
  }

  @Test
  void scriptDrivenElementsAreMarkedAndPlainOnesAreNot() {
    try (Session session =
        open(
            """
            <div id=a>Listener</div><div id=b>Property</div><div onclick=''>Attribute</div><span style=cursor:pointer><b>Pointer</b></span>
            <div tabindex=0>Focusable</div><div>Plain</div><button style=opacity:0>Clear</button><button style=visibility:hidden>Unseen</button>
            <script>a.addEventListener('click', () => {}); b.onclick = () => {}; document.body.addEventListener('click', () => {})</script>\
            """)) {
      assertThat(names(session.observe()))
          .containsExactly("Listener", "Property", "Attribute", "Pointer", "Focusable");
    }
  }

  @Test
  void twinsInShadowRootsHaveAMarkEach() {
    try (Session session =
        open(
            """
            <p id=log></p><div id=open1></div><div id=closed2></div>
            <script>for (const [host, mode] of [[open1, 'open'], [closed2, 'closed']]) {
              const root = host.attachShadow({mode}); root.innerHTML = '<button id=x>Buy</button>';
              root.firstChild.onclick = () => log.append(mode + ';') }</script>\
            """)) {
      List<Mark> marks = session.observe().marks();
      perform(
          session,
          Action.click(mark(marks.get(1).number())),
          Action.click(mark(marks.get(0).number())));

      assertThat(read(session, "#log")).isEqualTo("closed;open;");
      failure(session, Action.click(css("#x")), ErrorCodes.TARGET_AMBIGUOUS);
    }
  }

  @Test
  void aNamelessControlIsToldApartByItsRow() {
    try (Session session =
        open(
            "<table><tr><td><input type=checkbox><td>Ana<tr><td><input type=checkbox"
                + " checked><td>Bob</table>")) {
      Observation seen = session.observe();

      assertThat(seen.marks()).extracting(Mark::row).containsExactly("Ana", "Bob");
      assertThat(seen.text()).contains("[2] checkbox (checked) | \"Bob\"");
    }
  }
}
