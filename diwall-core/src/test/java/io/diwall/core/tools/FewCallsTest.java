package io.diwall.core.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.Replies;
import io.diwall.core.testing.Site;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The steps tool and brief replies. */
class FewCallsTest extends BrowserTest {
  private static final String MENU =
      IntStream.range(0, 60)
          .mapToObj(i -> "<a href=/page%d>Section %<d</a> ".formatted(i))
          .collect(Collectors.joining("", "<nav>", "</nav>"));

  private final Model model = new Model(Diwall.toolbox(runner()).build());

  @AfterEach
  void closeModel() {
    model.close();
  }

  @Test
  void aLoginIsOpenAndOneStepsCallWithARecordOfEachStep() {
    put("username", "ada");
    site.page("/in", Site.LANDMARK + "<h1>Welcome</h1>");
    model.open(
        site.home(
            "<h2>Log in</h2><form method=post action=/in><label>User <input name=u></label>"
                + PASSWORD_FIELD
                + "<button>Log in</button></form>"));
    String reply =
        model.done(
            "steps",
            "{'steps':[{'tool':'fill_secret','mark':%d,'name':'username'},"
                + "{'tool':'fill_secret','mark':%d,'name':'password'},"
                + "{'tool':'click','text':'Log in'}]}",
            model.markOf("User"),
            model.markOf("Password"));

    assertArrived(SECRET);
    assertThat(reply.lines().limit(4))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("1. Done: fill secret"),
            line -> assertThat(line).startsWith("2. Done: fill secret"),
            line -> assertThat(line).startsWith("3. Done: click").contains("loaded"),
            line -> assertThat(line).startsWith("Writes: POST"));
    assertThat(reply).containsOnlyOnce("Address: ").contains("Welcome");
    assertThat(Evidence.captures(model.session().directory())).hasSizeGreaterThanOrEqualTo(3);
    assertClean(model.session().directory(), SECRET);
  }

  @Test
  void theWholeListIsCheckedBeforeItsFirstStepRuns() {
    model.open(site.home("<button onclick=\"this.textContent='Pressed'\">Go</button>"));
    for (String slip :
        List.of(
            "{'tool':'fill','text':'a'}",
            "{'tool':'observe'}",
            "{'tool':'evaluate','script':'1'}",
            "{'tool':'steps','steps':[]}",
            "{'tool':'click','mark':1,'colour':'red'}",
            "7")) {
      assertThat(model.failed("steps", "{'steps':[{'tool':'click','mark':1}," + slip + "]}"))
          .startsWith("Step 2: ")
          .contains("Nothing was done");
    }
    assertThat(model.done("observe", "{}")).contains("\"Go\"");
  }

  @Test
  void aListStopsAtItsFirstFailureAndKeepsTheGuards() {
    model.open(
        site.home(
            "<label>Comment <input id=c></label><button"
                + " onclick=\"document.title='sent'\">Send</button>"));
    String reply =
        model.failed(
            "steps",
            "{'steps':[{'tool':'fill','mark':1,'text':'hi'},"
                + "{'tool':'fill_secret','mark':1,'name':'password'},{'tool':'click','mark':2}]}");

    assertThat(reply)
        .startsWith("Stopped at step 2 of 3. Done: 1. Not run: 3.\n1. Done: fill")
        .contains("\n2. Failed (");
    assertThat(script(model.session(), "document.title + c.value"))
        .endsWith("hi")
        .doesNotContain("sent");
  }

  @Test
  void aMarkOfAPageThatWasNeverShownIsNotGuessedAt() {
    site.page("/next", "<button onclick=\"document.title='deleted'\">Delete</button>");
    model.open(site.home("<a href=/next>Next</a>"));

    assertThat(
            model.failed(
                "steps", "{'steps':[{'tool':'click','mark':1},{'tool':'click','mark':2}]}"))
        .contains("mark 2 has not been shown", "[2] button \"Delete\"")
        .doesNotContain("deleted");
  }

  @Test
  void aListOpensAPageAndAnswersTheDialogOfItsOwnStep() {
    String url =
        site.home(
            "<button onclick=\"if (confirm('Sure?')) this.textContent='Gone'\">Drop</button>");

    assertThat(
            model.done(
                "steps",
                "{'steps':[{'tool':'open','url':'%s'},{'tool':'click','text':'Drop'},"
                    + "{'tool':'answer_dialog','accept':true}]}",
                url))
        .contains("Sure?", "button \"Gone\"");
  }

  @Test
  void aLongListKeepsItsFailureWithinASmallBound() {
    try (var tight = new Model(Diwall.toolbox(runner()).maxCharacters(2_000).build())) {
      tight.open(site.home("<label>A field with a long enough name <input></label>"));
      String fills = "{'tool':'fill','mark':1,'text':'a'},".repeat(20);

      assertThat(
              tight.failed("steps", "{'steps':[%s{'tool':'click','mark':9}]}".replace("%s", fills)))
          .hasSizeLessThanOrEqualTo(2_000)
          .contains("Done: 1 to 20. Not run: none.", "21. Failed (");
    }
  }

  @Test
  void fillingAFieldCostsUnderAQuarterOfTheFirstReply() {
    String first = model.open(site.home(MENU + "<p><label>Name <input></label></p>"));
    String reply = model.done("fill", "{'mark':%d,'text':'Ada'}", model.markOf("Name"));

    assertThat(reply)
        .hasSizeLessThan(first.length() / 4)
        .endsWith("\n\nNew: [61] textbox \"Name\" = \"Ada\"");
    assertThat(model.done("observe", "{}")).contains("Section 59", "= \"Ada\"");
  }

  @Test
  void aMenuIsFoldedAfterANavigationAndItsMarksGoOnWorking() {
    for (int i = 0; i < 3; i++) {
      site.page("/page" + i, MENU + "<main><h1>Page " + i + "</h1><button>Edit</button></main>");
    }
    String first = model.open(site.home(MENU + "<main><button>Edit</button></main>"));

    for (int i = 0; i < 3; i++) {
      assertThat(model.done("click", "{'mark':%d}", Replies.mark(first, "Section " + i)))
          .contains(
              "Menu as before, with the same marks: \"Section 0\" to \"Section 59\".",
              "heading \"Page " + i,
              "Edit")
          .doesNotContain("Section 30");
    }
    assertThat(model.failed("click", "{'mark':%d}", Replies.mark(first, "Edit")))
        .contains(ErrorCodes.MARK_STALE, "Section 59");
  }

  @Test
  void aMenuWhoseLinksLeadElsewhereIsGivenAgain() {
    site.page("/page0", MENU.replace("/page", "/other"));
    model.open(site.home(MENU));

    assertThat(model.click("Section 0")).contains("Section 59").doesNotContain("as before");
  }

  @Test
  void whatOnlyTheHostHasSeenIsStillNewsAndAMessageIsRepeated() {
    model.open(site.home(MENU + "<p role=alert>Wrong code</p><p id=p>Old</p><button>Try</button>"));
    script(model.session(), "p.textContent = 'Fresh'");
    model.session().observe();

    assertThat(model.click("Try"))
        .contains("Message: \"Wrong code\"", "New: \"Fresh\"", "Gone: \"Old\"")
        .doesNotContain("Section");
  }
}
