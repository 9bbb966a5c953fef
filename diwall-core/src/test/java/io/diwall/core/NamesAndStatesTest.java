package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.mark;
import static io.diwall.Target.role;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Mark;
import io.diwall.Observation;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Widgets;
import org.junit.jupiter.api.Test;

/** A model is told what a person sees: what can be used, what it is called, and how it stands. */
class NamesAndStatesTest extends BrowserTest {
  private static final String TOAST =
      """
      <script>function toast(html, kind = 'role=alert') { document.body.insertAdjacentHTML('beforeend', `<p id=note ${kind}>${html}</p>`);
        setTimeout(() => { note.remove(); fetch('/gone') }, 600) }</script>
      """;

  @Test
  void theDaysOfACalendarHaveAMarkEach() {
    try (Session session =
        openQuickly(
            Widgets.load(site, "flatpickr/dist/flatpickr.js", "flatpickr/dist/flatpickr.css")
                + "<input id=day><script>flatpickr(day, {defaultDate: '2031-03-10', inline:"
                + " true})</script>")) {
      perform(
          session,
          Action.click(markOf(session.observe(), "March 17, 2031")),
          Action.expectValue(css("#day"), "2031-03-17"));
    }
  }

  @Test
  void newKindsOfControlAreNumberedAfterTheReleasedOnes() {
    String url =
        site.home(
            """
            <img usemap=#m width=90 height=30 src='data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>'>
            <map name=m><area alt=Apply shape=circle coords=70,15,10 href=#a onclick='log.append("area ")'></map>
            <svg width=90 height=60><circle id=ring cx=30 cy=30 r=25 fill=none stroke=red stroke-width=6><title>Ring</title></circle></svg>
            <div id=swatches style='display:flex'><i data-c=1 title=Red></i><i data-c=2 title=Blue></i></div><style>i{width:30px;height:30px}</style>
            <p role='fancy button'>Fallback</p><div style=cursor:pointer>Tile</div><button>Last</button><p id=log></p>
            <script>ring.onclick = () => log.append('ring '); swatches.onclick = event => log.append(event.target.title)</script>
            """);

    assertThat(runner().run(Scenario.at(url)).marks())
        .extracting(mark -> mark.number() + " " + mark.name())
        .containsExactly(
            "1 Last", "2 Red Blue", "3 Tile", "4 Apply", "5 Ring", "6 Red", "7 Blue", "8 Fallback");
    runner()
        .run(
            Scenario.at(url)
                .click(mark(4))
                .click(mark(5))
                .click(mark(7))
                .expectText(css("#log"), "area ring Blue"),
            QUICK)
        .orThrow();
  }

  @Test
  void namesAndRolesFollowTheSpecifications() {
    try (Session session =
        openQuickly(
            """
            <style>#copy::before{content:'Code';visibility:hidden;display:block;height:0}</style><a id=copy href=#a>Code</a>
            <span id=l>Save <i hidden>not</i><b aria-label=all>*</b></span><button aria-labelledby=l>x</button>
            <button>Open <span aria-label=settings>⚙</span></button><button role=none>Kept</button>
            <table role=grid><tr><th>Ana<td>7</table>
            """)) {
      assertThat(session.observe().marks())
          .extracting(Mark::name)
          .containsExactly("Code", "Save all", "Open settings", "Kept");
      perform(
          session,
          Action.expectVisible(role("rowheader", "Ana")),
          Action.expectVisible(role("gridcell", "7")),
          Action.expectVisible(role("cell", "7")));
    }
  }

  @Test
  void aNamelessControlHasAHintThatIsNotItsName() {
    try (Session session =
        openQuickly(
            """
            <style>button{width:40px;height:40px}</style><button data-x-title='New check'></button><button><i class='ic ic-trash'></i></button>
            <button><svg><use href='/sprite.svg#pencil'/></svg></button><button data-content='%s'></button>
            """
                .formatted(TOKEN))) {
      Observation seen = session.observe();

      assertThat(seen.marks())
          .extracting(Mark::hint)
          .containsExactly("New check", "ic-trash", "pencil", "");
      assertThat(seen.marks()).extracting(Mark::name).containsOnly("");
      assertThat(session.perform(Action.click(mark(2))).description())
          .contains("button hint \"ic-trash\"");
    }
  }

  @Test
  void statesThatAreOnlyDrawnAreSpeltOut() {
    try (Session session =
        openQuickly(
            """
            <input id=all type=checkbox aria-label=All><script>all.indeterminate = true</script><a href=#a aria-current=page>Billing</a>
            <table><tr><th aria-sort=descending>Due<th>Sum</table><progress value=3 max=4></progress>
            <p role=slider aria-label=Volume aria-valuenow=35 aria-valuemin=0 aria-valuemax=50 style='height:9px'></p>
            <p>Price <del>40</del> 25</p><a href=#b style='text-decoration:line-through'>Wash</a>
            """)) {
      assertThat(session.observe().text())
          .contains(
              "\"All\" (mixed)",
              "\"Billing\" (current)",
              "\"Due\" (sorted descending) | \"Sum\"",
              "progressbar (0 to 4) = \"3\"",
              "slider \"Volume\" (0 to 50) = \"35\"",
              "\"Price\" struck \"40\" \"25\"",
              "\"Wash\" (struck)");
    }
  }

  private void showToast(Session session, String html) {
    int before = site.requestsTo("/gone").size();
    perform(session, Action.evaluate("void toast(" + html + ")"));
    Eventually.holds(() -> assertThat(site.requestsTo("/gone")).hasSize(before + 1));
  }

  @Test
  void aMessageThatCameAndWentIsReportedOnce() {
    try (Session session = openQuickly(TOAST)) {
      session.observe();
      showToast(session, "'Quota full'");

      assertThat(session.observe().text()).contains("Message, now gone: \"Quota full\"");
      assertThat(session.observe().text()).doesNotContain("Quota");

      showToast(session, "'Disk full', 'style=position:fixed;top:0'");
      assertThat(session.observe().text()).contains("Message, now gone: \"Disk full\"");
    }
  }

  @Test
  void aMessageThatIsGoneIsCleanedLikeAnyOther() {
    try (Session session = openQuickly(TOAST + PASSWORD_FIELD)) {
      perform(session, Action.fillSecret(css("#pw"), "password").hiding(css(".private")));
      showToast(session, "`Not ${pw.value}, ask <b class=private>Quillfeather</b>`");
      assertThat(session.observe().text())
          .contains("now gone: \"Not <secret_redige>, ask <secret_redige>\"");

      showToast(session, "'Ask <b class=late>Marchbanks</b>'");
      perform(session, Action.scroll(1).hiding(css(".late")));
      assertThat(session.observe().text()).doesNotContain("Marchbanks");
    }
  }
}
