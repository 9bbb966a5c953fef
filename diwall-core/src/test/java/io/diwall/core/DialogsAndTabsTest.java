package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Observation;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.View;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Native dialogs, tabs and pop-ups. */
class DialogsAndTabsTest extends BrowserTest {
  private static final String ASKS =
      """
      <p id=log></p><button onclick="log.append(confirm('Delete Ana?') + ';')">Delete</button>
      <button onclick="log.append(prompt('New name', 'old') + ';')">Rename</button><button>Idle</button>\
      """;

  @Test
  void aScenarioAnswersBeforeTheStepAndAnythingElseIsDismissed() {
    RunResult result =
        runner()
            .run(
                Scenario.at(site.home(ASKS))
                    .click(text("Delete"))
                    .acceptDialog()
                    .click(text("Delete"))
                    .then(Action.acceptDialog("Bob"))
                    .click(text("Rename"))
                    .dismissDialog()
                    .click(text("Rename"))
                    .acceptDialog()
                    .click(text("Idle"))
                    .click(text("Delete"))
                    .expectText(css("#log"), "false;true;Bob;null;false;"),
                QUICK)
            .orThrow();

    assertThat(effectsOf(result.steps().get(0))).contains("\"Delete Ana?\" was dismissed");
    assertThat(effectsOf(result.steps().get(8))).contains("no dialog took the answer");
  }

  @Test
  void aPageKeepsItsTitleBehindADialog() {
    try (Session session = open(ASKS)) {
      session.observe(View.page());
      perform(session, Action.click(text("Delete")));

      assertThat(session.observe().title()).isEqualTo("Shop");
    }
  }

  @Test
  void inASessionADialogWaitsForTheAgent() {
    try (Session session = open(ASKS)) {
      session.observe();
      assertThat(effectsOf(session.perform(Action.click(text("Delete")))))
          .contains("waits for an answer");

      Observation held = session.observe();
      assertThat(held.dialog()).hasValue("Delete Ana?");
      assertThat(held.image()).isPresent();
      failure(session, Action.click(text("Rename")), ErrorCodes.DIALOG_OPEN);

      perform(
          session, Action.acceptDialog(), Action.click(text("Rename")), Action.acceptDialog("Bob"));
      assertThat(read(session, "#log")).isEqualTo("true;Bob;");
      runner().run(session.export().expectText(css("#log"), "true;Bob;"), QUICK).orThrow();
    }
  }

  @Test
  void aSessionClosesWithADialogOpen() {
    Session session = open(ASKS);
    perform(session, Action.click(text("Delete")));
    session.close();

    assertThat(session.report()).content().contains("Delete Ana?");
  }

  @Test
  void leavingAPageThatObjectsIsReported() {
    String next = site.page("/next", "<p>Left</p>");
    try (Session session =
        open("<button>Edit</button><script>onbeforeunload = e => e.preventDefault()</script>")) {
      perform(session, Action.click(text("Edit")));

      assertThat(effectsOf(session.perform(Action.navigate(next))))
          .contains("beforeunload dialog", "waits");
      assertThat(effectsOf(session.perform(Action.acceptDialog())))
          .contains("was accepted", "/next");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void actionsAndCapturesFollowAPopUpAndComeBack(String browser) {
    site.page(
        "/picker",
        "<title>Picker</title><button onclick=\"opener.picked.value = 'logo.png';"
            + " window.close()\">Pick</button>");
    try (Session session =
        runner(browser)
            .open(
                site.home(
                    "<input id=picked><button onclick=\"window.open('/picker', '',"
                        + " 'width=400,height=300')\">Browse</button>"))) {
      Target browse = markOf(session.observe(), "Browse");
      assertThat(effectsOf(session.perform(Action.click(browse))))
          .contains("tab 2 opened and is now the current one");

      Observation popUp = session.observe();
      assertThat(popUp.text()).contains("Pick", "tab 2 (this one)");
      assertThat(Evidence.landmark(popUp.capture().orElseThrow())).isZero();
      assertThat(failure(session, Action.click(browse), ErrorCodes.MARK_STALE).found())
          .contains("tab 1");

      perform(
          session,
          Action.click(markOf(popUp, "Pick")),
          Action.expectValue(css("#picked"), "logo.png"));
      assertThat(Evidence.landmark(session.observe().capture().orElseThrow())).isPositive();
    }
  }

  @Test
  void aPopUpThatClosesByItselfFailsNoStep() {
    site.page("/callback", "<script>opener.log.append('in;'); close()</script>");
    try (Session session =
        open("<p id=log></p><button onclick=\"window.open('/callback')\">Sign in</button>")) {
      // The pop-up races the step, so once is not enough.
      for (int round = 1; round <= 4; round++) {
        perform(session, Action.click(text("Sign in")), Action.switchTab(1));
        perform(session, Action.expectText(css("#log"), "in;".repeat(round)));
      }
    }
  }

  @Test
  void aNewTabThatShowsNothingIsReportedUnlessItIsForMail() {
    try (Session session =
        open(
            "<a href=/no-content target=_blank>Ping</a> <a href=mailto:ana@example.org"
                + " target=_blank>Mail</a>")) {
      assertThat(effectsOf(session.perform(Action.click(text("Mail"))))).isEmpty();
      assertThat(
              effectsOf(session.perform(Action.click(text("Ping")).timeout(Duration.ofSeconds(1)))))
          .contains("asked for a new tab");
    }
  }

  @Test
  void tabsAreOpenedSwitchedAndClosed() {
    String other = site.page("/other", "<p>Elsewhere</p>");
    try (Session session = open("")) {
      perform(
          session,
          Action.openTab(other),
          Action.expectVisible(text("Elsewhere")),
          Action.switchTab(1),
          Action.expectVisible(text("Order 4821")),
          Action.closeTab(),
          Action.expectVisible(text("Elsewhere")));

      assertThat(failure(session, Action.switchTab(1), ErrorCodes.TARGET_NOT_FOUND).found())
          .isEqualTo("tabs [2]");
      failure(session, Action.closeTab(), ErrorCodes.ACTION_INVALID);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 700})
  void aWaitGoesOnInTheOpenerOfALoginPopUp(int closesAfter) {
    site.page("/login", "<form method=post action=/back>" + PASSWORD_FIELD + "</form>");
    site.page(
        "/back",
        "<script>setTimeout(() => { opener.document.body.append('Signed in'); close() }, "
            + closesAfter
            + ")</script>");
    String url = site.home("<button onclick=\"window.open('/login')\">Log in</button>");

    RunResult result =
        runner()
            .run(
                Scenario.at(url)
                    .click(text("Log in"))
                    .fillSecret(css("#pw"), "password")
                    .then(Action.press("Enter"))
                    .waitFor(text("Signed in")),
                QUICK);

    assertThat(result.failure()).isEmpty();
  }
}
