package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.role;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Widgets;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Lists and sliders that a page draws itself take a choice as native ones do. */
class ChoosingTest extends BrowserTest {
  private static final String OPTIONS =
      "<option>Austria<option>Malta<option>Sweden North<option>Sweden<option disabled>Spain";

  private static final String PLAIN =
      """
      <div id=pick style='width:200px;border:1px solid' onclick='list.hidden = false'>Pick one</div>
      <ul id=list hidden onclick='this.hidden = true; %s'><li>Red<li class=private>Dark red<li>Blue</ul>
      """;

  @Test
  void aFilteringListTakesTheOptionItselfAndKeepsItsChoiceOnAFailure() {
    try (Session session =
        openQuickly(
            Widgets.load(
                    site,
                    "tom-select/dist/js/tom-select.complete.js",
                    "tom-select/dist/css/tom-select.css")
                + "<select id=s>"
                + OPTIONS
                + "</select><script>const taken = []; new TomSelect(s, {maxOptions: 2, onChange:"
                + " value => taken.push(value)})</script>")) {
      Target list = css("input[role=combobox]");

      assertThat(effectsOf(session.perform(Action.select(list, "Sweden"))))
          .contains("now shows \"Sweden\"");
      Failure missing =
          failureOf(
              session.perform(Action.select(list, "Swed").timeout(Duration.ofSeconds(2))),
              ErrorCodes.OPTION_NOT_FOUND);

      assertThat(missing.found()).contains("\"Austria\"");
      assertThat(script(session, "taken")).isEqualTo("[\"Sweden\"]");
    }
  }

  @Test
  void aListTakesSeveralOptionsOrSaysThatItTakesOne() {
    try (Session session =
        openQuickly(
            Widgets.load(
                    site,
                    "choices.js/public/assets/scripts/choices.js",
                    "choices.js/public/assets/styles/choices.css")
                + "<p id=a><select id=many multiple>%1$s</select><p id=b><select id=one>%1$s</select><script>new Choices(many); new Choices(one)</script>"
                    .formatted(OPTIONS))) {
      Target many = css("#a [role=combobox]");
      Target one = css("#b [role=combobox]");
      perform(
          session,
          Action.select(many, "Sweden", "Malta"),
          Action.select(many, "Malta"),
          Action.select(one, "Sweden"));

      assertThat(
              script(
                  session,
                  "[...many.selectedOptions].map(option => option.value).sort() + ' ' + one.value"))
          .isEqualTo("Malta,Sweden Sweden");
      failureOf(session.perform(Action.select(one, "Spain")), ErrorCodes.ACTION_INVALID);
      assertThat(
              failureOf(
                      session.perform(Action.select(one, "Malta", "Austria")), ErrorCodes.NO_EFFECT)
                  .nextMove())
          .contains("one option only");
    }
  }

  @Test
  void aListWithoutRolesIsChosenFromAndReadBack() {
    try (Session session =
        openQuickly(
            PLAIN.formatted(
                "if (event.target.innerText != \"Blue\") pick.innerText ="
                    + " event.target.innerText"))) {
      perform(session, Action.select(css("#pick"), "red"));

      Failure ignored =
          failureOf(session.perform(Action.select(css("#pick"), "Blue")), ErrorCodes.NO_EFFECT);
      assertThat(ignored.expected() + " / " + ignored.found())
          .isEqualTo("the list to show \"Blue\" / it shows \"Red\"");
    }
  }

  @Test
  void aHiddenOptionCannotBeGuessed() {
    try (Session session = openQuickly(PLAIN.formatted(""))) {
      Action guess =
          Action.select(css("#pick"), "Dark red")
              .hiding(css(".private"))
              .timeout(Duration.ofSeconds(1));

      assertThat(failureOf(session.perform(guess), ErrorCodes.OPTION_NOT_FOUND).found())
          .isEqualTo("only \"Red\", \"<secret_redige>\", \"Blue\"");
    }
  }

  @Test
  void aListThatDrawsOnlyTheOptionsInViewIsScrolledThrough() {
    try (Session session =
        openQuickly(
            """
            <button id=pick aria-controls=list onclick='list.hidden = false; draw()'>None</button>
            <div id=list role=listbox hidden onscroll='draw()' style='height:150px;overflow:auto;position:relative'
              onclick='pick.innerText = event.target.innerText; this.hidden = true'><div id=strip style='height:1800px'></div></div>
            <script>const draw = () => strip.innerHTML = Array.from({length: 6}, (_, i) => i + Math.floor(list.scrollTop / 30))
              .map(n => `<div role=option style='position:absolute;top:${n * 30}px'>Site ${n}</div>`).join('')</script>
            """)) {
      perform(session, Action.select(css("#pick"), "Site 41"));

      assertThat(read(session, "#pick")).isEqualTo("Site 41");
    }
  }

  @Test
  void wordsThatWereOnlyTypedAreNoChoice() {
    try (Session session =
        openQuickly(
            """
            <input id=city role=combobox aria-controls=menu value=Lyon onclick='menu.hidden = false'>
            <ul id=menu hidden onclick='this.hidden = true; city.dataset.chosen = 69'><li role=option aria-selected=true>Lyon</ul>
            """)) {
      perform(session, Action.select(css("#city"), "Lyon"));

      assertThat(script(session, "city.dataset.chosen")).isEqualTo("69");
    }
  }

  @Test
  void aLabelThatTheFilterDoesNotKnowWholeIsSoughtByItsFirstWord() {
    try (Session session =
        openQuickly(
            """
            <input id=city oninput="menu.innerHTML = this.value == 'Lyon' ? '<p><b>Lyon</b> (69)' : ''">
            <div id=menu onclick='city.value = this.innerText; this.innerHTML = ""'></div>
            """)) {
      perform(
          session,
          Action.select(css("#city"), "Lyon (69)"),
          Action.expectValue(css("#city"), "Lyon (69)"));
    }
  }

  @Test
  void anOrdinaryFieldIsLeftAsItWas() {
    try (Session session = openQuickly("<input id=f value=Ana>")) {
      failureOf(
          session.perform(Action.select(css("#f"), "Bo").timeout(Duration.ofSeconds(1))),
          ErrorCodes.OPTION_NOT_FOUND);

      assertThat(script(session, "f.value")).isEqualTo("Ana");
    }
  }

  @Test
  void aSliderTakesAValueOnItsStepsAndGoesBackFromAnyOther() {
    try (Session session =
        openQuickly(
            Widgets.load(site, "nouislider/dist/nouislider.js", "nouislider/dist/nouislider.css")
                + """
                <div id=track style='margin:40px;width:400px'></div>
                <script>const slider = noUiSlider.create(track, {start: 20, step: 5, range: {min: 0, max: 10000}})</script>
                """)) {
      perform(session, Action.fill(role("slider"), "30"), Action.fill(role("slider"), "7315"));
      assertThat(session.observe().text()).contains("(0 to 10000) = \"7315.00\"");

      failureOf(session.perform(Action.fill(role("slider"), "7322")), ErrorCodes.NO_EFFECT);
      assertThat(
              failureOf(session.perform(Action.fill(role("slider"), "20000")), ErrorCodes.NO_EFFECT)
                  .found())
          .contains("outside its range");
      failure(session, Action.fill(role("slider"), "loud"), ErrorCodes.ACTION_INVALID);
      assertThat(script(session, "slider.get(true)")).isEqualTo("7315");
    }
  }
}
