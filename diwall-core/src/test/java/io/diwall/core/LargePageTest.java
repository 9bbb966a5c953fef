package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Observation;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.View;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A page's size bounds neither what can be found on it nor the heap that is needed. */
class LargePageTest extends BrowserTest {
  private static String table(int rows) {
    return """
    <table><tbody id=rows></table>
    <script>rows.innerHTML = Array.from({length: %d}, (_, i) =>
      `<tr><td><input type=checkbox aria-label="Pick ${i}"><td><a href=#o${i}>Order ${i}</a><td>Customer ${i}`
      + `<td>9.00<td><button onclick="this.textContent = 'Refunded'">Refund ${i}</button>`).join('')</script>
    """
        .formatted(rows);
  }

  @Test
  void farFromViewATargetIsStillFoundAndItsTwinStillCounts() {
    try (Session session =
        openQuickly(
            "<button>Save</button><label for=far>Remark</label>"
                + table(400)
                + "<button>Sa<b>ve</b></button><input id=far><style>#star::before {content:"
                + " 'Star'}</style><button id=star></button><p>API key</p><p><code>"
                + TOKEN
                + "Zq81xW0p</code></p><div style='height:900px'></div><iframe"
                + " srcdoc='<button>Inner</button>'></iframe>")) {
      failureOf(session.perform(Action.click(role("button", "Save"))), ErrorCodes.TARGET_AMBIGUOUS);
      failure(session, Action.waitFor(text(TOKEN.substring(0, 5))), ErrorCodes.TIMEOUT);
      perform(
          session,
          Action.click(role("button", "Inner")),
          Action.check(role("checkbox").inRow("Customer 200")),
          Action.click(role("button", "Star")),
          Action.scroll(-100_000),
          Action.fill(label("Remark"), "ok"),
          Action.expectChecked(label("Pick 200")));
    }
  }

  /** What a far cell holds, and a script that gets the password as {@code v} before it is shown. */
  static Stream<Arguments> farThings() {
    return Stream.of(
        arguments("text", "<p id=far></p>", "far.textContent = v", ""),
        arguments("a field", "<input id=far>", "", "far.value = v"),
        arguments("a hidden field", "<input id=far hidden>", "", "far.value = v"),
        arguments(
            "a field whose wrapper gets no box of its own",
            "<span hidden class=w><input id=far></span>",
            "far.value = v",
            "document.styleSheets[0].insertRule('.w {display: contents}')"),
        arguments(
            "generated text that replaces a label",
            "<div id=far><span>Show</span></div><style>.on #far span {display: none}</style>",
            "far.dataset.say = v",
            "document.body.className = 'on'"),
        arguments("generated text", "<i id=far></i>", "far.dataset.say = v", ""),
        arguments(
            "a new element",
            "<p id=cell>-</p>",
            "",
            "cell.innerHTML = '<input id=far>'; far.value = v"),
        arguments(
            "a new closed root",
            "<p id=host>-</p>",
            "",
            "host.attachShadow({mode: 'closed'}).append('-',"
                + " Object.assign(document.createElement('p'), {textContent: v, style:"
                + " 'position:fixed;top:120px;left:400px;color:#f0f'}))"));
  }

  /** A style sheet moves it, so that nothing about it or around it is seen to change. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("farThings")
  void whatComesIntoViewFromAFarRowIsJudged(String name, String cell, String early, String late) {
    String page =
        PASSWORD_FIELD
            + table(150)
            + "<script>rows.rows[100].cells[2].innerHTML = '%s';".formatted(cell)
            + "const early = (v = pw.value) => {%s};".formatted(early)
            + """
            const late = (v = pw.value) => {
              %s;
              document.styleSheets[0].insertRule(
                '#far {display: block; position: fixed; top: 120px; left: 400px; color: #f0f}');
              document.styleSheets[0].insertRule('#far::after {content: attr(data-say)}');
            };
            </script>
            <style>tr {height: 70px}</style>
            """
                .formatted(late);
    Path directory;
    try (Session session = open(page)) {
      perform(session, Action.fillSecret(css("#pw"), "password"), Action.evaluate("early()"));
      assertArrived(SECRET);
      String before = session.observe().text();
      perform(session, Action.evaluate("late()"));

      assertThat(session.observe().text().split("<secret_redige>", -1))
          .hasSize(before.split("<secret_redige>", -1).length + 1);
      directory = session.directory();
    }
    assertClean(directory, SECRET);
  }

  @Test
  void aWholePageCaptureJudgesWhatItsUnreadEndPositionsIntoIt() {
    String url =
        site.home(
            PASSWORD_FIELD
                + "<div id=a></div><div><p id=far style='position:absolute;top:2000px;color:#f0f'>"
                + "</div><script>a.innerHTML = '<div>x</div>'.repeat(45000);"
                + " pw.oninput = () => far.textContent = pw.value</script>");
    try (Runner patient = patient()) {
      RunResult result =
          patient.run(
              Scenario.at(url).fillSecret(css("#pw"), "password"),
              RunOptions.defaults().tree(false));

      assertArrived(SECRET);
      assertThat(Evidence.image(result.orThrow().capture().orElseThrow()).getHeight())
          .isGreaterThan(2_100);
      assertClean(result.directory(), SECRET);
    }
  }

  private static Runner patient() {
    return builder().timeout(Duration.ofMinutes(2)).captureTimeout(Duration.ofMinutes(2)).build();
  }

  @Test
  void aFrameThatIsNotReadIsNotTakenForEmpty() {
    String url =
        site.home(
            "<button>Go</button>"
                + "<iframe width=9 height=9 srcdoc=x></iframe>".repeat(200)
                + "<div style='height:2000px'></div><iframe srcdoc=Needle></iframe>");
    try (Runner patient = patient();
        Session session = patient.open(Scenario.at(url), QUICK)) {
      assertThat(session.observe(View.page().withoutImage().search("Needle")).text())
          .contains("too large to read whole");
      failureOf(session.perform(Action.expectCount(text("Needle"), 0)), ErrorCodes.LIMIT_EXCEEDED);
      perform(session, Action.click(role("button", "Go")));
    }
  }

  @Test
  void theCountOfControlsOutsideFollowsTheFarRows() {
    try (Session session = openQuickly(table(300))) {
      String first = outside(session);
      assertThat(outside(session)).isEqualTo(first);

      script(
          session,
          "document.styleSheets[0].insertRule('tr:nth-child(n+101):nth-child(odd) {display:"
              + " none}')");
      String hidden = outside(session);
      script(session, "rows.append(...rows.children)");

      assertThat(hidden).isNotEqualTo(first).isEqualTo(outside(session));
    }
  }

  private static String outside(Session session) {
    return session
        .observe(View.viewport().withoutImage())
        .text()
        .lines()
        .filter(line -> line.contains("below"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void whatIsPastTheLimitsIsPaintedOverAndSaidToBe() throws IOException {
    String ink = "<p class=ink style='position:fixed;top:0;left:0;margin:0'>Not judged</p>";
    List<String> command =
        Jvm.command(
            Observing.class,
            List.of("-Xmx256m"),
            site.page(
                "/dense",
                "<div id=a style='font-size:1px;word-break:break-all'></div><script>a.innerHTML ="
                    + " '<b>x</b><i>y</i>'.repeat(50000)</script>"
                    + ink),
            site.page(
                "/long",
                "<p>Not judged</p><p><a id=a>Link</a><input type=password value='Not judged'>"
                    + "<script>a.href = '#' + 'x'.repeat(80e6)</script>"
                    + ink),
            site.page(
                "/fields",
                "<iframe src=%s></iframe>"
                    .formatted(
                        site.page(
                            "/hidden",
                            "<div id=a hidden></div><script>a.innerHTML = ('<textarea>' + 'word"
                                + " \\u4e2d'.repeat(8000) + '</textarea>').repeat(300)</script>"
                                + ink))
                    .repeat(6)),
            site.page(
                "/frames",
                "<iframe width=9 height=9 srcdoc=x></iframe>".repeat(200)
                    + "<iframe srcdoc='<b style=color:#f0f>Not judged'></iframe>"));

    String output = Jvm.output(new ProcessBuilder(command).redirectErrorStream(true).start());

    assertThat(output)
        .containsSubsequence(
            "More is in view than can be judged", "Magenta: 0",
            "More is in view than can be judged", "Magenta: 0",
            "More is in view than can be judged", "Magenta: 0",
            "A frame could not be read", "Magenta: 0")
        .doesNotContain("Not judged");
  }

  static final class Observing {
    private Observing() {}

    public static void main(String[] args) {
      try (Runner runner = patient()) {
        for (String url : args) {
          try (Session session = runner.open(url)) {
            Observation seen = session.observe();
            System.out.println(seen.text() + session.signals().warnings());
            System.out.println("Magenta: " + Evidence.magenta(seen.capture().orElseThrow()));
          }
        }
      }
    }
  }

  @Test
  void twentyThousandRowsAreObservedSearchedClickedAndReadInASmallHeap() throws IOException {
    List<String> command =
        Jvm.command(InSmallHeap.class, List.of("-Xmx256m"), site.home(table(20_000)));

    assertThat(Jvm.output(new ProcessBuilder(command).redirectErrorStream(true).start()))
        .contains(
            "link \"Order 19990\"",
            "too large to read whole",
            "Read: Refunded",
            ErrorCodes.LIMIT_EXCEEDED);
  }

  @Test
  void aSessionThatHasReadMoreThanItsHeapStillClosesWithAResult() throws IOException {
    List<String> command =
        Jvm.command(
            Reading.class,
            List.of("-Xmx64m"),
            site.home("<p id=long>" + "some words ".repeat(30_000)));

    assertThat(Jvm.output(new ProcessBuilder(command).redirectErrorStream(true).start()))
        .contains("The last values are in etapes.jsonl only");
  }

  static final class Reading {
    private Reading() {}

    public static void main(String[] args) throws IOException {
      try (Runner runner = patient()) {
        Session session = runner.open(Scenario.at(args[0]), QUICK);
        for (int i = 0; i < 50; i++) {
          read(session, "#long");
        }
        session.close();
        String result = Files.readString(session.directory().resolve("resultat.json"));
        System.out.println(Evidence.json(result).path("avertissements"));
      }
    }
  }

  static final class InSmallHeap {
    private InSmallHeap() {}

    public static void main(String[] args) {
      try (Runner runner = patient();
          Session session = runner.open(args[0])) {
        System.out.println(session.observe(View.page().search("Order 19990")).text());
        System.out.println(session.observe(View.page().withoutImage().maxCharacters(1_000)).text());
        session.perform(Action.click(role("button", "Refund 19990"))).orThrow();
        System.out.println("Read: " + read(session, "tr:nth-child(19991) button"));
        System.out.println(
            session.perform(Action.read(css("table"))).failure().orElseThrow().code());
      }
    }
  }
}
