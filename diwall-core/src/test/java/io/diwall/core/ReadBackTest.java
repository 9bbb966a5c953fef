package io.diwall.core;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Widgets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A step that sets something succeeds only if the page then shows it. */
class ReadBackTest extends BrowserTest {
  @Test
  void aMaskThatReformatsSucceedsAndOneThatChangesTheValueFails() {
    try (Session session =
        openQuickly(
            Widgets.load(site, "imask/dist/imask.js")
                + """
                <input id=phone><input id=sum><input id=whole><script>IMask(phone, {mask: '(000) 000-0000', lazy: false});
                IMask(sum, {mask: Number, thousandsSeparator: ',', radix: '.'}); IMask(whole, {mask: /^\\d*$/})</script>
                """)) {
      assertThat(effectsOf(session.perform(Action.fill(css("#phone"), "5550100123"))))
          .contains("now holds \"(555) 010-0123\"");
      assertThat(effectsOf(session.perform(Action.fill(css("#sum"), "1234.5"))))
          .contains("now holds \"1,234.5\"");
      perform(session, Action.fill(css("#phone"), ""));

      Failure changed = failure(session, Action.fill(css("#whole"), "12.5"), ErrorCodes.NO_EFFECT);
      assertThat(changed.expected() + " / " + changed.found())
          .isEqualTo("the field to hold \"12.5\" / \"125\"");
    }
  }

  @Test
  void onlyAChangeOfFormIsTakenForTheSameValue() {
    try (Session session =
        openQuickly("<input id=f oninput='setTimeout(() => this.value = this.dataset.shows)'>")) {
      for (String row :
          List.of(
              "1234.5|1 234,50 €|true",
              "12|12 kg|true",
              "1.2.1990|01/02/1990|true",
              "2031-12-24|24.12.2031|true",
              "0612345678|+33 6 12 34 56 78|true",
              "fr76 3000|FR76 3000|true",
              "1830|18:30|true",
              "4111111111111111|4111 1111 1111 1111|true",
              "1234|12.34|false",
              "-5|5|false",
              "1234.5|12,345|false",
              "a.b@c.example|ab@c.example|false",
              "1.2.1990|02/01/1990|false",
              "01234|1234|false",
              "150|100|false",
              "Ana||false",
              "Ana|Anabel|false",
              "-1,234.5|1,234.5|false",
              "1,234.5|12,345|false",
              "|Ana|false",
              "|dd/mm/yyyy|true",
              "|+1 (___)|true",
              "1.11.2020|11.1.2020|false")) {
        String[] parts = row.split("\\|", -1);
        script(session, "f.value = 'x', f.dataset.shows = '" + parts[1] + "', 1");

        assertThat(session.perform(Action.fill(css("#f"), parts[0])).succeeded())
            .as(row)
            .isEqualTo(Boolean.parseBoolean(parts[2]));
      }
    }
  }

  @Test
  void whatThePageTakesBackFailsTheStep() {
    try (Session session =
        openQuickly(
            """
            <select onchange='this.selectedIndex = 0'><option>S<option>M</select><input type=date oninput="this.value = '2030-01-01'">
            <textarea oninput="this.value = this.value.replace(/^ +/gm, '')"></textarea><input id=short maxlength=5 style='width:200px'>
            """)) {
      assertThat(failure(session, Action.select(css("select"), "M"), ErrorCodes.NO_EFFECT).found())
          .contains("\"S\"");
      assertThat(
              failure(session, Action.fill(css("[type=date]"), "2031-12-24"), ErrorCodes.NO_EFFECT)
                  .found())
          .contains("2030-01-01");
      failureOf(session.perform(Action.fill(css("textarea"), "a:\n  b")), ErrorCodes.NO_EFFECT);
      perform(session, Action.click(css("#short")));
      assertThat(failureOf(session.perform(Action.type("abcdefg")), ErrorCodes.NO_EFFECT).found())
          .contains("\"abcde\"");
    }
  }

  @Test
  void aFieldThatKeepsASecretAnswersEveryGuessAlike() {
    try (Session session =
        openQuickly(PASSWORD_FIELD + "<input id=echo oninput='this.value = pw.value'>")) {
      perform(session, Action.fillSecret(css("#pw"), "password"));

      for (String guess : List.of(SECRET.substring(0, 4), "Zzzz", SECRET.replaceAll("\\W", ""))) {
        assertThat(
                failureOf(session.perform(Action.fill(css("#echo"), guess)), ErrorCodes.NO_EFFECT)
                    .found())
            .isEqualTo("\"<secret_redige>\"");
      }
    }
  }

  @Test
  void aFieldThatOnlyListensToKeysGetsThem() {
    try (Session session =
        openQuickly("<input onbeforeinput='return false' onkeydown='this.value += event.key'>")) {
      perform(session, Action.fill(css("input"), "123"), Action.expectValue(css("input"), "123"));
    }
  }

  @Test
  void aMixedBoxEndsUpAsAsked() {
    try (Session session =
        openQuickly("<input id=all type=checkbox><script>all.indeterminate = true</script>")) {
      perform(session, Action.uncheck(css("#all")));

      assertThat(script(session, "[all.checked, all.indeterminate]")).isEqualTo("[false,false]");
    }
  }
}
