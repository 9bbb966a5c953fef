package io.diwall.core.bench;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;

import io.diwall.Action;
import io.diwall.Observation;
import io.diwall.Runner;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.DokuWiki;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Diwall with its defaults beside plain Playwright, on the same page and the same browser build.
 */
record StepBench(String url, Path output) {
  private static final int[] ROWS = {20, 200, 2_000};

  /** A session has taken about this many steps when it has logged in and found its page. */
  private static final int WARM_UP = 10;

  private static final String COUNTER =
      "<button id=next onclick=\"count.textContent += '.'\">Next</button><p id=count>Clicks: 0</p>";

  Runner runner() {
    WritableVault vault = Diwall.inMemoryVault();
    vault.put(
        url.replace("/admin.html", ""), "key", Secret.copyOf(BrowserTest.SECRET.toCharArray()));
    return Diwall.runner()
        .vault(vault)
        .outputDirectory(output)
        .browser(BrowserTest.executable(BrowserTest.SHELL))
        .build();
  }

  static void step(Session session, Target target) {
    step(session, target, "Clicks: ");
  }

  private static void step(Session session, Target target, String shown) {
    session.perform(Action.click(target)).orThrow();
    Observation seen = session.observe();
    Bench.require(
        seen.text().contains(shown) && !seen.marks().isEmpty() && seen.png().length > 0,
        "Diwall saw the page");
  }

  private static Plain plain() {
    return new Plain(BrowserTest.executable(BrowserTest.SHELL));
  }

  private static String rows(int rows) {
    return "%,d rows".formatted(rows);
  }

  private static void compare(String row, double plain, double diwall) {
    Figures.report(row, "Plain, ms", plain);
    Figures.report(row, "Diwall, ms", diwall);
    Figures.report(row, "Over plain", diwall / plain);
  }

  void steps() {
    try (Runner runner = runner();
        Plain plain = plain()) {
      for (int rows : ROWS) {
        String page = url + "?rows=" + rows;
        plain.open(page);
        var floors = new Floors(plain.page(), output);
        try (Session calm = runner.open(page);
            Session guarding = runner.open(page)) {
          guarding.perform(Action.fillSecret(css("[name=q]"), "key")).orThrow();
          double[] ms =
              Bench.medians(
                  rows == 20 ? WARM_UP : 2,
                  rows == 2_000 ? 9 : 21,
                  plain::step,
                  floors::unmasked,
                  () -> step(calm, css("#next")),
                  () -> step(guarding, css("#next")),
                  floors::masked);
          compare(rows(rows), ms[0], ms[2]);
          Figures.report(rows(rows), "The floor over plain", ms[1] / ms[0]);
          Figures.report(rows(rows), "The masked floor over plain", ms[4] / ms[0]);
          Figures.report(rows(rows), "With a secret in use, over Diwall", ms[3] / ms[2]);
        }
      }
    }
  }

  /** Each beside a selector for the same element. */
  void targets() {
    try (Runner runner = runner();
        Session button = runner.open(url + "?rows=2000");
        Session field = runner.open(url + "?rows=2000")) {
      Target next =
          Target.mark(
              button.observe().marks().stream()
                  .filter(mark -> mark.name().equals("Next"))
                  .findFirst()
                  .orElseThrow()
                  .number());
      double[] ms =
          Bench.medians(
              WARM_UP / 2,
              15,
              () -> step(button, css("#next")),
              () -> step(button, role("button", "Next")),
              () -> step(button, text("Next")),
              () -> step(field, css("[name=q]")),
              () -> step(field, label("Search")),
              () -> step(button, next));
      Figures.report("Over a selector", "Role and name", ms[1] / ms[0]);
      Figures.report("Over a selector", "Text", ms[2] / ms[0]);
      Figures.report("Over a selector", "Label", ms[4] / ms[3]);
      Figures.report("Over a selector", "Mark", ms[5] / ms[0]);
    }
  }

  void frames(Site site) {
    try (Runner runner = runner();
        Plain plain = plain()) {
      for (int frames : new int[] {25, 50, 100}) {
        String frame = "<iframe width=90 height=40 srcdoc='<a href=#>Link</a>'></iframe>";
        String page = site.page("/frames" + frames, COUNTER + frame.repeat(frames));
        plain.open(page);
        try (Session session = runner.open(page)) {
          double[] ms =
              Bench.medians(
                  frames == 25 ? WARM_UP : 2, 9, plain::step, () -> step(session, css("#next")));
          compare(frames + " frames", ms[0], ms[1]);
        }
      }
    }
  }

  /** A page that Diwall's authors did not write, and one that changes on every frame. */
  void pages(Site site) throws IOException {
    String restless =
        site.page(
            "/restless",
            COUNTER
                + """
                <table><tbody id=rows></table>
                <script>
                rows.innerHTML = Array.from({length: 200}, (_, i) =>
                  `<tr><td><a href=#${i}>Share ${i}</a><td width=80>0<td><button>Sell ${i}</button>`).join('');
                requestAnimationFrame(function tick(time) {
                  for (let i = 0; i < 200; i += 10) rows.rows[i].cells[1].textContent = (time + i).toFixed(1);
                  requestAnimationFrame(tick);
                });
                </script>
                """);
    try (DokuWiki wiki = DokuWiki.start(BrowserTest.TOKEN);
        Runner runner = runner()) {
      Files.writeString(wiki.file("conf/acl.auth.php"), "*\t@ALL\t1\n"); // anyone may read
      // The page shows a feed from another host, which this wiki may not fetch.
      Path syntax = wiki.file("data/pages/wiki/syntax.txt");
      Files.writeString(syntax, Files.readString(syntax).replace("{{rss>", "rss>"));
      // Each page is closed before the next opens, since a restless one takes the processor.
      onPage(
          runner,
          "DokuWiki's syntax page",
          wiki.url("id=wiki:syntax"),
          "#qsearch__in",
          "Formatting Syntax");
      onPage(runner, "200 rows that change on every frame", restless, "#next", "Clicks: ");
    }
  }

  private static void onPage(
      Runner runner, String name, String page, String selector, String shown) {
    try (Plain plain = plain();
        Session session = runner.open(page)) {
      plain.open(page);
      double[] ms =
          Bench.medians(
              WARM_UP,
              15,
              () -> plain.step(selector, shown),
              () -> step(session, css(selector), shown));
      compare(name, ms[0], ms[1]);
    }
  }

  void tree() {
    try (Runner runner = runner();
        Plain plain = plain()) {
      for (int rows : ROWS) {
        plain.open(url + "?rows=" + rows);
        try (Session session = runner.open(url + "?rows=" + rows)) {
          String last = "Refund " + (rows - 1);
          double[] ms =
              Bench.medians(
                  rows == 20 ? WARM_UP : 2,
                  rows == 2_000 ? 5 : 15,
                  () -> Bench.require(plain.tree().contains(last), "the baseline's tree is whole"),
                  () -> Bench.require(session.tree().contains(last), "Diwall's tree is whole"));
          compare(rows(rows), ms[0], ms[1]);
        }
      }
    }
  }
}
