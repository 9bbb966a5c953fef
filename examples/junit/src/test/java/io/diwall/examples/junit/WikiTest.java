package io.diwall.examples.junit;

import static io.diwall.Action.click;
import static io.diwall.Action.expectAttribute;
import static io.diwall.Action.expectCount;
import static io.diwall.Action.expectDisabled;
import static io.diwall.Action.expectEnabled;
import static io.diwall.Action.expectHidden;
import static io.diwall.Action.expectText;
import static io.diwall.Action.expectTexts;
import static io.diwall.Action.expectTitle;
import static io.diwall.Action.expectUrl;
import static io.diwall.Action.expectValue;
import static io.diwall.Action.expectVisible;
import static io.diwall.Action.fill;
import static io.diwall.Action.fillDummy;
import static io.diwall.Action.navigate;
import static io.diwall.Action.press;
import static io.diwall.Action.readTable;
import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.core.junit.DiwallTest;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests of a real DokuWiki. Each has a browser context of its own, and starts logged in. */
@DiwallTest(value = WikiSetup.class, url = "/doku.php?id=start")
@Tag("integration")
class WikiTest {
  private static final Target CONTENT = css("#dokuwiki__content");
  private static final Target LOGIN_FORM = css("#dw__login");

  @Test
  void greetsTheUser(Session page) {
    page.perform(expectText(css("li.user"), Pattern.compile("Logged in as: .+ \\(admin\\)")))
        .orThrow();
    page.perform(expectHidden(role("link", "Log In"))).orThrow();
  }

  @Test
  @DiwallTest(url = "/doku.php?do=login", anonymous = true)
  void refusesAWrongPassword(Session page) {
    page.perform(fill(label("Username"), "admin")).orThrow();
    page.perform(fillDummy(label("Password"), "not-the-password")).orThrow();
    page.perform(click(role("button", "Log In").within(LOGIN_FORM))).orThrow();

    page.perform(expectText(css("div.error"), "Sorry, username or password was wrong.").exactly())
        .orThrow();
  }

  @Test
  @DiwallTest(url = "/doku.php?do=admin", anonymous = true)
  void keepsVisitorsOutOfTheAdministration(Session page) {
    page.perform(expectVisible(role("heading", "Permission Denied"))).orThrow();
    page.perform(expectText(CONTENT, "User Manager").negated()).orThrow();
  }

  @Test
  void savesAPageWithItsHeadingsInOrder(Session page) {
    write(
        page, "runbook", "====== Runbook ======\n===== Start =====\nGo.\n===== Stop =====\nHalt.");

    page.perform(
            expectTexts(
                    role("heading").within(CONTENT),
                    "Table of Contents",
                    "Runbook",
                    "Start",
                    "Stop")
                .exactly())
        .orThrow();
    page.perform(expectTitle("runbook")).orThrow();
  }

  @Test
  void drawsATableWithItsEmptyCells(Session page) {
    write(page, "rota", "^ Day ^ Who ^\n| Monday | Ada |\n| Tuesday | |");

    assertThat(page.perform(readTable(role("table"))).orThrow().rows())
        .containsExactly(List.of("Day", "Who"), List.of("Monday", "Ada"), List.of("Tuesday", ""));
  }

  @Test
  void linksToOtherPages(Session page) {
    write(page, "links", "  * [[wiki:syntax|Syntax]]\n  * [[nowhere|Missing]]");

    page.perform(expectCount(role("listitem").within(css(".page")), 2)).orThrow();
    page.perform(expectAttribute(role("link", "Missing"), "class", "wikilink2")).orThrow();
    page.perform(click(role("link", "Syntax").exactly())).orThrow();
    page.perform(expectUrl("/doku.php?id=wiki:syntax").exactly()).orThrow();
  }

  @Test
  void searches(Session page) {
    page.perform(fill(css("#qsearch__in"), "footnotes")).orThrow();
    page.perform(press("Enter")).orThrow();

    page.perform(expectUrl("q=footnotes")).orThrow();
    page.perform(expectValue(role("textbox").within(CONTENT), "footnotes")).orThrow();
  }

  @Test
  @DiwallTest(url = "/doku.php?do=admin&page=usermanager")
  void listsTheUsersOnOnePage(Session page) {
    page.perform(expectVisible(role("checkbox").inRow("admin"))).orThrow();
    page.perform(expectDisabled(role("button", "next"))).orThrow();
    page.perform(expectEnabled(role("button", "Add").exactly())).orThrow();
  }

  @Test
  @DiwallTest(url = "/doku.php?id=draft&do=edit")
  void aPreviewKeepsTheTextAndSavesNothing(Session page) {
    page.perform(fill(css("#wiki__text"), "**Not yet**")).orThrow();
    page.perform(click(role("button", "Preview"))).orThrow();

    page.perform(expectText(css(".preview strong"), "Not yet").exactly()).orThrow();
    page.perform(expectValue(css("#wiki__text"), "**Not yet**")).orThrow();
    page.perform(navigate("/doku.php?id=draft")).orThrow();
    page.perform(expectVisible(text("This topic does not exist yet"))).orThrow();
  }

  @Test
  void anotherWindowSeesAnEditOnceItReloads(Session author, Session reader) {
    reader.perform(navigate("/doku.php?id=news")).orThrow();
    write(author, "news", "The lift works again.");

    reader.perform(expectHidden(text("The lift works again."))).orThrow();
    reader.perform(Action.reload()).orThrow();
    reader.perform(expectVisible(text("The lift works again."))).orThrow();
  }

  private static void write(Session page, String id, String text) {
    page.perform(navigate("/doku.php?do=edit&id=" + id)).orThrow();
    page.perform(fill(css("#wiki__text"), text)).orThrow();
    page.perform(click(role("button", "Save"))).orThrow();
  }
}
