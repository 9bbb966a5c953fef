package io.diwall.core;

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
import static io.diwall.Action.readTable;
import static io.diwall.Target.css;
import static io.diwall.Target.mark;
import static io.diwall.Target.role;
import static io.diwall.Target.testId;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ActionTypes;
import io.diwall.ErrorCodes;
import io.diwall.Mark;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Model;
import io.diwall.internal.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What test authors ask of a page, and that no answer is a false yes. */
class ExpectationsTest extends BrowserTest {
  private static final String PAGE =
      """
      <table data-testid=users><tr><th>Name<th>Role<th>Note<tr><td>Anna<td><td>4<tr><td>Joanna<td>admin<td>14</table>
      <table><tr><td>Other</table><ul><li>One<li>Two <b>more</b></ul>
      <a href=/home>Home</a><button>Save</button><button disabled>Undo</button>
      <p id=key>API key: Hs5rB8cJ3yLd</p><input id=pw type=password value=walnut-ferry>
      """;
  private static final Target ROWS = role("row").within(testId("users"));

  @Test
  void eachExpectationHoldsAndItsOppositeFails() {
    List<Action> truths =
        List.of(
            expectCount(ROWS, 3),
            expectCount(css("td").within(testId("users")), 6),
            expectCount(role("dialog"), 0),
            expectEnabled(role("button", "Save")),
            expectDisabled(role("button", "Undo")),
            expectAttribute(role("link"), "href", "/home"),
            expectAttribute(role("link"), "target", "").negated(),
            expectText(css("td").nth(2), "4").exactly(),
            expectText(css("td").nth(5), "4").exactly().negated(),
            expectText(ROWS.nth(2), Pattern.compile("ADMIN \\d+", Pattern.CASE_INSENSITIVE)),
            expectText(css("li").nth(0), Pattern.compile("On")).exactly().negated(),
            expectTexts(role("listitem"), "One", "more"),
            expectTexts(role("listitem"), "One", "more").exactly().negated(),
            expectTexts(role("listitem"), "One").negated(),
            expectHidden(text("Jo").exactly()),
            expectVisible(text("Anna").within(ROWS)),
            expectUrl("/?tab=2").exactly(),
            expectTitle("Sho").exactly().negated(),
            expectValue(css("#pw"), "").negated());

    try (Session session = runner().open(Scenario.at(site.home(PAGE) + "?tab=2"), QUICK)) {
      for (Action truth : truths) {
        perform(session, truth);
        assertThat(
                failure(
                        session,
                        truth.negated().timeout(Duration.ofMillis(1)),
                        ErrorCodes.EXPECTATION_FAILED)
                    .message())
            .contains(site.origin(), "(HTTP 200)");
      }
      assertThat(failure(session, expectUrl("tab=3"), ErrorCodes.EXPECTATION_FAILED).found())
          .contains("?tab=2");
    }
  }

  @Test
  void aTableIsReadWithItsEmptyCells() {
    try (Session session = open(PAGE)) {
      assertThat(session.perform(readTable(testId("users"))).orThrow().rows())
          .containsExactly(
              List.of("Name", "Role", "Note"),
              List.of("Anna", "", "4"),
              List.of("Joanna", "admin", "14"));
    }
  }

  @Test
  void whatMaskingHidesCannotBeJudgedAndAModelLearnsNothingOfIt() {
    try (var model = new Model(Diwall.toolbox(runner()).options(QUICK).build())) {
      model.open(site.home(PAGE));
      for (Action unknowable :
          List.of(
              expectHidden(text(TOKEN)),
              expectCount(text(TOKEN), 0),
              expectText(css("#key"), TOKEN),
              expectText(css("#key"), TOKEN).negated(),
              expectText(css("#key"), Pattern.compile("\\d")).negated(),
              expectValue(css("#pw"), "other").negated(),
              expectAttribute(css("#pw"), "value", "other").negated())) {
        assertThat(failure(model.session(), unknowable, ErrorCodes.EXPECTATION_FAILED).found())
            .as(unknowable.toString())
            .contains("cannot be judged");
      }
      // A piece tells nothing, or a scenario could spell the rest.
      perform(
          model.session(),
          expectHidden(text(TOKEN.substring(0, 3))),
          expectText(css("#key"), "Revoked").negated());
      model.done("wait", "{'text':'%s','gone':true}", TOKEN);
    }
  }

  @Test
  void anExpectationRetriesWhileItsTargetIsAmbiguous() {
    try (Session session = open("<p class=n id=old>1</p><p class=n>2</p>")) {
      failure(session, expectText(css(".n"), "2"), ErrorCodes.TARGET_AMBIGUOUS);
      perform(
          session,
          Action.evaluate("void setTimeout(() => old.remove(), 900)"),
          expectText(css(".n"), "2"));
    }
  }

  @Test
  void aDeclaredDummyGoesIntoAPasswordFieldAndOnRecord() {
    Scenario login = Scenario.at(site.home(PASSWORD_FIELD));

    RunResult result =
        runner().run(login.fillDummy(css("#pw"), "not-the-password"), QUICK).orThrow();

    assertArrived("not-the-password");
    assertThat(result.toJson()).contains("<factice>", "declared this value a dummy");
    assertThat(result.export().steps())
        .containsExactly(Action.fillDummy(css("#pw"), "not-the-password"));
    failureOf(
        runner().run(login.fillDummy(css("#pw"), SECRET), QUICK), ErrorCodes.PLAINTEXT_SECRET);
  }

  @Test
  void wordsNeverMatchFromInsideAWordAndAStepNamesWhatItHit() {
    String rows = "<table><tr><td>Joanna<td><button onclick='o.append(1)'>Delete</button></table>";
    try (Session session =
        open(
            rows
                + "<button>Unpublish</button><button>Save changes</button><button>Saved"
                + " drafts</button><p>11 results</p><p>新しい注文を保存</p><p id=o></p>")) {
      failure(session, Action.click(role("button", "Publish")), ErrorCodes.TARGET_NOT_FOUND);
      failure(
          session,
          Action.click(role("button", "Delete").inRow("Anna")),
          ErrorCodes.TARGET_NOT_FOUND);
      perform(
          session,
          expectHidden(text("1 result")),
          expectHidden(text("1")),
          expectVisible(text("11 result")),
          expectVisible(text("注文")));

      assertThat(effectsOf(session.perform(Action.click(role("button", "save")))))
          .isEqualTo("hit: the target matched button \"Save changes\"");
    }
  }

  @Test
  void aFilesMarkOnAListGoesByValueFirst() {
    Scenario file =
        Diwall.parseScenario("[{\"type\": \"remplir_som\", \"id\": 1, \"valeur\": \"1\"}]");

    runner()
        .run(
            file.startingAt(
                    site.home("<select><option>none<option value=1>0<option value=2>1</select>"))
                .expectValue(css("select"), "0"),
            QUICK)
        .orThrow();
  }

  @Test
  void aControlUnderATransparentAncestorHasItsNumberAndTakesNoClick() {
    Scenario page =
        Scenario.at(
            site.home(
                "<nav style=opacity:0><a href=/x>Menu</a></nav><button onclick=\"document.title ="
                    + " 'Saved'\">Save</button><button>Delete</button>"));

    runner().run(page.click(mark(2)).expectTitle("Saved"), QUICK).orThrow();
    failureOf(
        runner().run(page.then(Action.click(mark(1)).timeout(BRIEF)), QUICK),
        ErrorCodes.TARGET_NOT_FOUND);
    assertThat(site.requestsTo("/x")).isEmpty();
  }

  @Test
  void marksOfGeneratedPagesAreCountedAsTheFileFormatSays() {
    List<String> controls =
        List.of(
            "<a href=#x %s>a</a>",
            "<a %s>a</a>",
            "<a href=#x role=option %s>a</a>",
            "<button %s>b</button>",
            "<input size=2 %s>",
            "<input type=hidden %s>",
            "<input type=checkbox %s>",
            "<select %s><option>o</select>",
            "<textarea rows=1 cols=3 %s></textarea>",
            "<span role=tab %s>t</span>",
            "<span role=switch %s>s</span>",
            "<span onclick=0 %s>c</span>",
            "<details><summary %s>d</summary></details>");
    List<String> styles =
        List.of(
            "",
            "",
            "",
            "opacity:0",
            "visibility:hidden",
            "display:none",
            "position:absolute;top:3000px",
            "display:inline-block;transform:scale(0.01)",
            "pointer-events:none",
            "opacity:0.5");
    List<String> wrappers =
        List.of(
            "%s",
            "%s",
            "<span style=opacity:0>%s</span>",
            "<dialog>%s</dialog>",
            "<span style=visibility:hidden>%s</span>",
            "<span><template shadowrootmode=open><slot></slot></template>%s</span>",
            "<span style=position:relative>%s<span"
                + " style='position:absolute;inset:-9px'></span></span>");
    // The format's own rule, said directly.
    String counted =
        """
        [...document.querySelectorAll('a[href],button,input:not([type=hidden]),select,textarea,summary,[role=tab]')].filter(el => {
          const box = el.getBoundingClientRect(), style = getComputedStyle(el);
          return box.width >= 2 && box.height >= 2 && box.top < innerHeight && style.visibility == 'visible' && style.opacity != '0';
        }).map(el => el.ariaLabel)\
        """;
    var random = new Random(17);
    int compared = 0;
    for (int page = 0; page < 40; page++) {
      String html =
          IntStream.range(0, 24)
              .mapToObj(
                  i ->
                      pick(random, wrappers)
                          .formatted(
                              pick(random, controls)
                                  .formatted(
                                      "aria-label=c"
                                          + i
                                          + " style='"
                                          + pick(random, styles)
                                          + "'")))
              .collect(Collectors.joining(" "));
      RunResult result =
          runner()
              .run(Scenario.at(site.page("/", html)).evaluate(counted), QUICK.marks(true))
              .orThrow();

      var names = new ArrayList<String>();
      Evidence.json(result.steps().get(0).value().orElseThrow())
          .forEach(name -> names.add(name.asText()));
      for (Mark mark : result.marks()) {
        assertThat(names.indexOf(mark.name()) + 1)
            .as("%s in %s", mark, html)
            .isEqualTo(mark.number() <= names.size() ? mark.number() : 0);
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(100);
  }

  @Test
  void thereIsAConstantForEachTypeOfAction() {
    assertThat(
            Stream.of(ActionTypes.class.getFields())
                .map(field -> field.getName().toLowerCase(Locale.ROOT)))
        .containsExactlyInAnyOrderElementsOf(Stream.of(Kind.values()).map(Kind::type).toList());
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
