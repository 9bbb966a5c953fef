package io.diwall.core;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.Site;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Secrets and codes reach fields that resist anything but a person. */
class TypingTest extends BrowserTest {
  private static final String REPORT =
      "<button onclick=\"fetch('/held', {method: 'POST', body: held()})\">Send</button>";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input id=f aria-label=Secret type=password readonly onfocus='this.readOnly = false'>",
        "<input id=f aria-label=Secret type=password readonly onclick='this.readOnly = false'>",
        "<input id=f aria-label=Secret onfocus=\"this.type = 'password'\">",
        "<input id=f aria-label=Secret type=password onkeydown='this.keyed = event.isTrusted ||"
            + " this.keyed' oninput=\"this.keyed || (this.value = '')\">",
        "<input aria-label=Secret type=password onkeypress=\"f.value += event.key; this.value +="
            + " '*'; return false\"><input id=f type=hidden>",
        "<input aria-label=Secret onfocus=\"this.hidden = true; f.hidden = false;"
            + " f.focus()\"><input id=f type=password hidden>",
        "<p id=h></p><script>r = h.attachShadow({mode: 'closed'}); r.innerHTML = '<input"
            + " type=password aria-label=Secret>'; f = r.firstChild</script>"
      })
  void aPasswordReachesTheField(String field) {
    try (var model = new Model(Diwall.toolbox(runner()).options(QUICK).build())) {
      model.open(site.home(field + "<script>held = () => f.value</script>" + REPORT));
      model.fillSecret("Secret", "password", "value");
      model.click("Send");
    }
    Eventually.holds(() -> assertThat(held()).containsExactly(SECRET));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input maxlength=1 size=1>",
        "<span><span><input style=width:30px oninput='this.value ="
            + " this.value.slice(-1)'></span></span>",
        "<input type=number style=width:40px onkeyup='this.nextSibling.focus?.()'>",
        "<input maxlength=1 size=1 onkeydown=\"if (/^\\d$/.test(event.key)) { this.value ="
            + " event.key; this.nextSibling.focus?.(); return false }\">"
      })
  void aCodeGoesIntoARowOfBoxes(String box) {
    put("totp", "JBSWY3DPEHPK3PXP");
    String url =
        site.home(
            "<div>"
                + box.repeat(6)
                + "</div><script>held = () => [...document.querySelectorAll('input')].map(b =>"
                + " b.value).join()</script>"
                + REPORT);

    runner()
        .run(Scenario.at(url).fillTotp(css("input").nth(0)).click(css("button")), QUICK)
        .orThrow();

    Eventually.holds(() -> assertThat(held()).singleElement().asString().matches("\\d(,\\d){5}"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "maxlength=5",
        "oninput='this.value = this.value.slice(0, 5)'",
        "oninput=\"this.value = this.value.replace(/\\W/g, '')\"",
        "oninput='this.value = this.value.toUpperCase()'"
      })
  void aSecretThatTheFieldCutsOrChangesIsAFailureAndLeavesItEmpty(String fault) {
    try (Session session =
        open(
            "<input id=f type=password "
                + fault
                + "><script>held = () => f.value.length</script>"
                + REPORT)) {
      failure(session, Action.fillSecret(css("#f"), "password"), ErrorCodes.NO_EFFECT);
      perform(session, Action.click(css("button")));
    }
    Eventually.holds(() -> assertThat(held()).containsExactly("0"));
  }

  private List<String> held() {
    return site.requestsTo("/held").stream().map(Site.Request::body).toList();
  }
}
