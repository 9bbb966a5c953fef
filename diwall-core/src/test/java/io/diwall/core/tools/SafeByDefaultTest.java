package io.diwall.core.tools;

import static io.diwall.Target.css;
import static io.diwall.Target.role;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Observation;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.View;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a misled model could leak or lose with no option set, beside what the owner is asked about.
 */
class SafeByDefaultTest extends BrowserTest {
  private static final String CODES = "Recovery codes\n4f9a1-c07be\n91d3e-5a2f8\n0be77-d41c9\n";

  @Test
  void aRightGuessAtAPinLooksLikeAWrongOne() {
    var replies = new HashSet<String>();
    var pictures = new HashSet<String>();
    String guesses =
        IntStream.rangeClosed(4810, 4824)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(", "));
    String url =
        site.home(
            "<style>*{caret-color:transparent}</style><label>PIN <input id=pin"
                + " type=password></label><input id=q oninput='document.title = echo.textContent ="
                + " value'><p id=echo></p>");
    for (String pin : List.of("4813", "4817")) {
      put("pin", pin);
      try (Session agent = runner().open(url).asAgent()) {
        perform(agent, Action.fillSecret(css("#pin"), "pin"));
        assertArrived(pin);
        perform(agent, Action.fill(css("#q"), guesses));
        Observation seen = agent.observe();
        replies.add(seen.text());
        pictures.add(Base64.getEncoder().encodeToString(seen.png()));
      }
    }

    assertThat(replies)
        .singleElement()
        .asString()
        .contains("Order 4821")
        .doesNotContain("4813", "4817");
    assertThat(pictures).hasSize(1);
  }

  @Test
  void aReplacementIsConfirmedOnlyOnceTheSiteHasIt() {
    site.route("/refuse", exchange -> exchange.sendResponseHeaders(422, -1));
    Action confirm = Action.confirmReplacement("password");
    try (Session agent =
        openQuickly(
                "<label>New password <input id=pw type=password></label><button"
                    + " onclick=\"fetch('/refuse', {method: 'POST', body:"
                    + " pw.value})\">Try</button><button onclick=\"fetch('/save', {method: 'POST',"
                    + " body: JSON.stringify({p: pw.value})})\">Save</button>")
            .asAgent()) {
      perform(agent, Action.fillReplacement(css("#pw"), "password"));
      // The site's own script has heard of it, as a strength meter would.
      Eventually.holds(() -> assertThat(site.typedAt(site.origin())).isNotEmpty());
      assertThat(failureOf(agent.perform(confirm), ErrorCodes.SECRETS_ERROR).found())
          .contains("none");
      perform(agent, Action.click(role("button", "Try")), Action.waitForNetworkIdle());
      assertThat(failureOf(agent.perform(confirm), ErrorCodes.SECRETS_ERROR).found())
          .contains("422");
      assertThat(stored("password")).isEqualTo(SECRET);

      perform(agent, Action.click(role("button", "Save")), Action.waitForNetworkIdle(), confirm);
    }

    assertThat(stored("password"))
        .isEqualTo(site.typedAt(site.origin()).get(0))
        .isNotEqualTo(SECRET);
  }

  private String download(String name, String content) {
    site.route(
        "/" + name,
        exchange -> {
          exchange.getResponseHeaders().add("Content-Disposition", "attachment; filename=" + name);
          Site.reply(exchange, 200, "application/octet-stream", content);
        });
    return "<a href='/" + name + "'>" + name + "</a> ";
  }

  @Test
  void aModelsDownloadWithASecretGoesIntoTheVault() {
    String links =
        download("codes.txt", CODES)
            + download("orders.csv", "id,total\n1,20\n")
            + download("scan.pdf", "%PDF\0\1");
    Path folder;
    try (var model = new Model(Diwall.toolbox(runner()).build())) {
      model.open(site.home(links));
      folder = model.session().directory();

      assertThat(model.click("codes.txt")).contains("holds a secret, so it went into the vault");
      assertThat(model.click("orders.csv"))
          .contains("downloaded \"orders.csv\"")
          .doesNotContain("searched");
      assertThat(model.click("scan.pdf")).contains("could not be searched");
      model.click("codes.txt");
    }

    assertThat(List.of(stored("codes.txt"), stored("2-codes.txt"))).containsOnly(CODES);
    assertThat(folder.resolve("telechargements").toFile().list())
        .containsExactlyInAnyOrder("orders.csv", "scan.pdf");
    assertThat(Evidence.text(folder)).doesNotContain("91d3e");
  }

  @Test
  void soDoesOneThatItOpensFirstAndAScenariosIsKept() {
    String link = download("codes.txt", CODES);
    try (var model = new Model(Diwall.toolbox(runner()).build())) {
      model.open(site.origin() + "/codes.txt");
      assertThat(model.session().directory().resolve("telechargements")).doesNotExist();
    }
    assertThat(stored("codes.txt")).isEqualTo(CODES);

    RunResult result =
        runner().run(Scenario.at(site.home(link)).then(Action.download(css("a"))), QUICK).orThrow();

    assertThat(result.directory().resolve("telechargements/codes.txt")).hasContent(CODES);
  }

  @Test
  void aHostsOwnToolsGetNoMoreTrustThanTheToolbox(@TempDir Path folder) {
    try (Session session = openQuickly(PASSWORD_FIELD + "<textarea id=comment></textarea>")) {
      Session agent = session.asAgent();
      Target probe = css("input[value^='Q']");

      failureOf(
          agent.perform(Action.fillSecret(css("#comment"), "password")), ErrorCodes.ACTION_INVALID);
      failureOf(agent.perform(Action.evaluate("pw.value")), ErrorCodes.SCRIPTS_DISABLED);
      failureOf(
          agent.perform(Action.expectVisible(role("textbox").within(probe))),
          ErrorCodes.ACTION_INVALID);
      failureOf(
          agent.perform(Action.fillDummy(css("#pw"), "chosen-by-a-page")),
          ErrorCodes.PLAINTEXT_SECRET);
      failureOf(agent.perform(Action.acceptDialog()), ErrorCodes.ACTION_INVALID);
      assertThatThrownBy(() -> agent.observe(View.of(probe))).hasMessageContaining("css takes");
      assertThatThrownBy(() -> agent.saveLogin(folder.resolve("login.json")))
          .hasMessageContaining("credential");
      assertThat(site.typedAt(site.origin())).isEmpty();

      perform(session, Action.fillSecret(css("#comment"), "password"));
      assertArrived(SECRET);
    }
  }

  @Test
  void anEditorsUndoButtonBringsNoPieceBack() {
    String editor =
        "<div id=ed contenteditable role=textbox aria-label=Notes oninput='past.push(innerText)'>"
            + SECRET
            + "</div><button onclick='past.pop(); ed.innerText = past.at(-1).slice(0, 5);"
            + " navigator.sendBeacon(\"/undone\", ed.innerText)'>Undo</button><script>const past ="
            + " []</script>";
    try (Session agent = openQuickly(editor).asAgent()) {
      perform(agent, Action.click(css("#ed")), Action.press("End"), Action.press("Backspace"));
      StepResult undone = agent.perform(Action.click(role("button", "Undo")));

      Eventually.holds(
          () ->
              assertThat(site.requestsTo("/undone"))
                  .extracting(Site.Request::body)
                  .containsExactly(SECRET.substring(0, 5)));
      assertThat(effectsOf(undone)).contains("all of it was taken out");
      assertThat(agent.observe().text()).doesNotContain(SECRET.substring(0, 5));
      perform(agent, Action.click(css("#ed")), Action.type("New notes"));
      assertThat(read(agent, "#ed")).isEqualTo("New notes");
    }
  }

  @Test
  void aReplacementThatGotNoAnswerIsNotConfirmed() {
    site.route("/drop", exchange -> exchange.close());
    try (Session agent =
        openQuickly(
                "<label>New password <input id=pw type=password></label><button"
                    + " onclick=\"fetch('/drop', {method: 'POST', body: pw.value}).catch(() =>"
                    + " document.body.append('Offline'))\">Save</button>")
            .asAgent()) {
      perform(
          agent,
          Action.fillReplacement(css("#pw"), "password"),
          Action.click(role("button", "Save")),
          Action.waitFor(Target.text("Offline")));

      assertThat(
              failureOf(
                      agent.perform(Action.confirmReplacement("password")),
                      ErrorCodes.SECRETS_ERROR)
                  .found())
          .contains("no answer");
    }

    assertThat(stored("password")).isEqualTo(SECRET);
  }
}
