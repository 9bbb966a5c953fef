package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.mark;
import static io.diwall.Target.role;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.FixedVision;
import io.diwall.internal.Kind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** What the owner has hidden stays hidden, whichever way a step could bring it out. */
class HiddenElementTest extends BrowserTest {
  private static final String NAME = "Ada Quillfeather";
  private static final String PAGE =
      """

      <table><tr><td class='private ink'>Ada Quillfeather<td><button onclick='this.remove()'>Edit</button>
        <tr><td>Bo<td><button>Edit</button></table>
      <select id=whole class=private><option>Nobody<option>Ada Quillfeather</select>
      <select id=part class=ink><option class=private>Ada Quillfeather<option>Bo</select>
      <form onsubmit='return false'><input id=boss aria-labelledby=who oninput="this.value=''"><button id=send>Send</button></form>
      <p style='position:relative'><input id=under>
        <span id=who class='private ink' style='position:absolute;inset:0'>Ada Quillfeather</span>
      <p class=private hidden>Cy Marchbanks</p>
      <script>document.title = 'Staff: Ada Quillfeather'; boss.setCustomValidity('Ask Ada Quillfeather'); console.error('no desk for Ada Quillfeather')</script>
      """;
  private static final Runner RUNNER =
      builder().hide(css(".private")).vision(new FixedVision(20, 110)).build();

  @AfterAll
  static void closeRunner() {
    RUNNER.close();
  }

  /** No default: a new kind of step must be given a way to fail here. */
  private Action failing(Kind kind) {
    Target hidden = css("#who");
    Target covered = css("#under");
    Target twins = role("button", "Edit");
    return switch (kind) {
      case NAVIGATE -> Action.navigate(site.route("/cut", exchange -> {}));
      case OPEN_TAB -> Action.openTab(site.route("/cut", exchange -> {}));
      case BACK -> Action.back();
      case FORWARD -> Action.forward();
      case CLICK -> Action.click(css("#send"));
      case DOUBLE_CLICK -> Action.doubleClick(twins);
      case RIGHT_CLICK -> Action.rightClick(covered);
      case HOVER -> Action.hover(covered);
      case DRAG -> Action.drag(hidden, covered);
      case FILL -> Action.fill(css("#boss"), "Bo");
      case FILL_SECRET -> Action.fillSecret(hidden, "password");
      case FILL_TOTP -> Action.fillTotp(covered);
      case FILL_REPLACEMENT -> Action.fillReplacement(css("#part"), "password");
      case CONFIRM_REPLACEMENT -> Action.confirmReplacement("password");
      case FILL_NEW_PASSWORD -> Action.fillNewPassword(css("#part"), "new");
      case FILL_EMAIL_CODE -> Action.fillEmailCode(hidden, "password");
      case OPEN_EMAIL_LINK -> Action.openEmailLink("password");
      case FILL_NTFY_CODE -> Action.fillNtfyCode(hidden);
      case STORE_SECRET -> Action.storeSecret(twins, "token");
      case PRESS -> Action.press(css("#boss"), "Enter");
      case SELECT -> Action.select(css("#whole"), "Zoe");
      case CHECK -> Action.check(hidden);
      case UNCHECK -> Action.uncheck(css("tr:first-child"));
      case SCROLL -> Action.scroll(twins, 10);
      case SCROLL_TO -> Action.scrollTo(role("cell", "Zoe"));
      case UPLOAD -> Action.upload(covered, Path.of("note.txt"));
      case DOWNLOAD -> Action.download(covered);
      case SWITCH_TAB -> Action.switchTab(4);
      case CLOSE_TAB -> Action.closeTab();
      case READ -> Action.read(role("row"));
      case EVALUATE -> Action.evaluate("() => { throw new Error(who.textContent) }");
      case HIDE_OVERLAY -> Action.hideOverlay(css("p").inFrame(hidden));
      case WAIT_FOR -> Action.waitFor(label("Zoe"));
      case WAIT_FOR_ABSENCE -> Action.waitForAbsence(hidden);
      case WAIT_FOR_URL -> Action.waitForUrl("/elsewhere");
      case EXPECT_VISIBLE -> Action.expectVisible(role("row", "Zoe"));
      case EXPECT_HIDDEN -> Action.expectHidden(hidden);
      case EXPECT_TEXT -> Action.expectText(css("table"), "Zoe");
      case EXPECT_VALUE -> Action.expectValue(css("#part"), "Zoe");
      case EXPECT_CHECKED -> Action.expectChecked(twins);
      case EXPECT_UNCHECKED -> Action.expectUnchecked(hidden);
      case READ_TABLE -> Action.readTable(hidden);
      case EXPECT_COUNT -> Action.expectCount(twins, 9);
      case EXPECT_MATCH -> Action.expectText(css("table"), Pattern.compile("Zoe"));
      case EXPECT_TEXTS -> Action.expectTexts(role("cell"), "Zoe");
      case EXPECT_ATTRIBUTE -> Action.expectAttribute(css("#boss"), "value", "Zoe");
      case EXPECT_ENABLED -> Action.expectEnabled(twins);
      case EXPECT_DISABLED -> Action.expectDisabled(hidden);
      case EXPECT_URL -> Action.expectUrl("/elsewhere");
      case EXPECT_TITLE -> Action.expectTitle("Zoe");
      // These cannot fail by themselves, so they are followed by storing from an ambiguous place.
      case RELOAD -> Action.reload().storing(twins, "token");
      case CLICK_DESCRIBED -> Action.clickDescribed("the first name").storing(twins, "token");
      case TYPE -> Action.type("x").storing(twins, "token");
      case ACCEPT_DIALOG -> Action.acceptDialog().storing(twins, "token");
      case DISMISS_DIALOG -> Action.dismissDialog().storing(twins, "token");
      case CAPTURE -> Action.capture("page").storing(twins, "token");
      case ASK_OWNER -> Action.askOwner("There is no console");
      case PAUSE -> Action.pause(Duration.ZERO).storing(twins, "token");
      case WAIT_FOR_NETWORK_IDLE -> Action.waitForNetworkIdle().storing(twins, "token");
    };
  }

  @Test
  void noKindOfStepNamesItWhenItFails() {
    // Those that load a page need a tab with no history. The others share one.
    Collection<List<Kind>> groups =
        Stream.of(Kind.values())
            .collect(
                Collectors.groupingBy(kind -> kind.impact == Kind.Impact.LOADS ? kind : Kind.CLICK))
            .values();
    for (List<Kind> kinds : groups) {
      var output = new StringBuilder();
      Session session = RUNNER.open(Scenario.at(site.home(PAGE)), QUICK);
      try (session) {
        for (Kind kind : kinds) {
          StepResult step = session.perform(failing(kind).timeout(Duration.ofMillis(200)));
          assertThat(failing(kind).type()).isEqualTo(kind.type());
          assertThat(step.failure()).as(step.toString()).isPresent();
          output.append(step).append(step.toJson());
        }
      }
      Evidence.assertAbsent("Quillfeather", output + Evidence.text(session.directory()));
    }
  }

  @Test
  void withoutHidingTheSameFailuresNameIt() {
    try (Session session = open(PAGE)) {
      for (Kind kind :
          List.of(Kind.CLICK, Kind.HOVER, Kind.SELECT, Kind.EVALUATE, Kind.EXPECT_TITLE)) {
        assertThat(session.perform(failing(kind).timeout(BRIEF)).toString()).contains(NAME);
      }
    }
  }

  @Test
  void aListKeepsItsHiddenOptionsToItselfAndTheOwnerCanStillChooseThem() {
    Path directory;
    try (Session session = RUNNER.open(site.home(PAGE))) {
      directory = session.directory();
      assertThat(
              failure(session, Action.select(css("#part"), "Zoe"), ErrorCodes.OPTION_NOT_FOUND)
                  .found())
          .isEqualTo("only \"<secret_redige>\", \"Bo\"");
      session.observe();
    }
    assertClean(directory, "Quillfeather");

    RUNNER
        .run(
            Scenario.at(site.home(PAGE))
                .select(css("#whole"), NAME)
                .then(Action.evaluate("whole.selectedIndex").expectingJson("1")),
            QUICK)
        .orThrow();
  }

  @Test
  void anExportDoesNotNameARowByIt() {
    Scenario export;
    try (Session session = RUNNER.open(site.home(PAGE))) {
      perform(session, Action.click(markOf(session.observe(), "Edit")));
      export = session.export();
    }

    assertThat(export.steps()).singleElement().asString().doesNotContain("Quillfeather");
    RUNNER.run(export.expectHidden(role("button", "Edit").nth(1)), QUICK).orThrow();
  }

  @Test
  void scriptsAndDialogsDoNotRepeatIt() {
    RunResult result =
        RUNNER
            .run(
                Scenario.at(site.home(PAGE))
                    .evaluate("who.textContent")
                    .evaluate("document.querySelector('p[hidden]').textContent + ' and Bo'")
                    .evaluate("alert('Remove ' + who.textContent + '?')"),
                QUICK)
            .orThrow();

    assertThat(result.steps().get(0).value()).hasValue("<secret_redige>");
    assertThat(result.steps().get(1).value()).hasValue("<secret_redige> and Bo");
    assertThat(effectsOf(result.steps().get(2))).contains("Remove <secret_redige>?");
  }

  @Test
  void aSelectorCannotSpellItOut() {
    try (Session session = RUNNER.open(site.home(PAGE))) {
      for (String selector :
          List.of("td:has-text('%s')", "text=%s", "xpath=//td[contains(., '%s')]")) {
        Function<String, String> found =
            guess ->
                failure(
                        session,
                        Action.hover(css(selector.formatted(guess))),
                        ErrorCodes.TARGET_NOT_FOUND)
                    .found();
        assertThat(found.apply("Ada Qu")).isEqualTo(found.apply("Ada Zz"));
      }
      perform(session, Action.hover(css("td:has-text('Bo')")));
    }
  }

  @Test
  void fillingDoesNotCompareWithWhatAHiddenFieldKeeps() {
    try (Session session =
        RUNNER.open(
            site.home("<input class=private value=Quill oninput=\"this.value='Quill'\">"))) {
      assertThat(effectsOf(session.perform(Action.fill(css("input"), "Quillfeather"))))
          .isEqualTo(effectsOf(session.perform(Action.fill(css("input"), "Marchbanks"))))
          .contains("does not hold the text");
    }
  }

  @Test
  void aRunnerCannotHideAMark() {
    assertThatThrownBy(() -> builder().hide(mark(3)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Use a selector");
  }
}
