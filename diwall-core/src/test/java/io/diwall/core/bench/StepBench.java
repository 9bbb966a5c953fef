package io.diwall.core.bench;

import static io.diwall.Target.css;
import static io.diwall.Target.role;

import io.diwall.Action;
import io.diwall.Observation;
import io.diwall.Runner;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Site;
import java.nio.file.Path;

/**
 * Diwall with its defaults beside plain Playwright, on the same page and the same browser build.
 */
record StepBench(String url, Path output) {
  private static final int[] ROWS = {20, 200, 2_000};

  private Runner runner() {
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
    session.perform(Action.click(target)).orThrow();
    Observation seen = session.observe();
    Bench.require(
        seen.text().contains("Clicks: ") && !seen.marks().isEmpty() && seen.png().length > 0,
        "Diwall saw the page");
  }

  void steps() {
    Bench.print(
        "| Rows | Plain, ms | Floor, ms | Diwall, ms | Over plain | Hunting a secret, ms | Over"
            + " Diwall | By role, ms |%n|---|---|---|---|---|---|---|---|");
    try (Runner runner = runner();
        Plain plain = new Plain(BrowserTest.executable(BrowserTest.SHELL))) {
      for (int rows : ROWS) {
        String page = url + "?rows=" + rows;
        plain.open(page);
        try (Session calm = runner.open(page);
            Session hunting = runner.open(page)) {
          hunting.perform(Action.fillSecret(css("[name=q]"), "key")).orThrow();
          double[] ms =
              Bench.medians(
                  rows == 20 ? 40 : 3,
                  rows == 2_000 ? 11 : 31,
                  plain::step,
                  plain.floor(),
                  () -> step(calm, css("#next")),
                  () -> step(hunting, css("#next")),
                  () -> step(calm, role("button", "Next")));
          Bench.print(
              "| %,d | %.0f | %.0f | %.0f | %.2f | %.0f | %.2f | %.0f |",
              rows, ms[0], ms[1], ms[2], ms[2] / ms[0], ms[3], ms[3] / ms[2], ms[4]);
        }
      }
    }
  }

  void frames(Site site) {
    Bench.print("| Frames | Plain, ms | Diwall, ms | Over plain |%n|---|---|---|---|");
    try (Runner runner = runner();
        Plain plain = new Plain(BrowserTest.executable(BrowserTest.SHELL))) {
      for (int frames : new int[] {25, 50, 100}) {
        String page =
            site.page(
                "/frames" + frames,
                "<button id=next onclick=\"count.textContent += '.'\">Next</button><p"
                    + " id=count>Clicks: 0</p>"
                    + "<iframe width=90 height=40 srcdoc='<a href=#>Link</a>'></iframe>"
                        .repeat(frames));
        plain.open(page);
        try (Session session = runner.open(page)) {
          double[] ms = Bench.medians(2, 7, plain::step, () -> step(session, css("#next")));
          Bench.print("| %d | %.0f | %.0f | %.2f |", frames, ms[0], ms[1], ms[1] / ms[0]);
        }
      }
    }
  }

  void tree() {
    Bench.print("| Rows | ariaSnapshot, ms | Redacted tree, ms | Over plain |%n|---|---|---|---|");
    try (Runner runner = runner();
        Plain plain = new Plain(BrowserTest.executable(BrowserTest.SHELL))) {
      for (int rows : ROWS) {
        plain.open(url + "?rows=" + rows);
        try (Session session = runner.open(url + "?rows=" + rows)) {
          String last = "Refund " + (rows - 1);
          double[] ms =
              Bench.medians(
                  rows == 20 ? 60 : 3,
                  rows == 2_000 ? 7 : 21,
                  () -> Bench.require(plain.tree().contains(last), "the baseline's tree is whole"),
                  () -> Bench.require(session.tree().contains(last), "Diwall's tree is whole"));
          Bench.print("| %,d | %.0f | %.0f | %.2f |", rows, ms[0], ms[1], ms[1] / ms[0]);
        }
      }
    }
  }
}
