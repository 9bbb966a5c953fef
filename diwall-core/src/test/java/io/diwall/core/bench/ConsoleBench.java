package io.diwall.core.bench;

import io.diwall.Action;
import io.diwall.OwnerConsole;
import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.core.Diwall;
import io.diwall.core.testing.OwnersBrowser;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.util.Arrays;

/** What a console costs a step, and how quickly a page that is taken over answers. */
final class ConsoleBench {
  private static final String TOGGLE =
      "<body onclick=\"style.background = style.background == 'black' ? 'white' : 'black'\""
          + " style=height:100vh>";
  private static final String MOVING =
      "<style>@keyframes go{to{margin-left:900px}}</style><h1 style='animation:go 2s linear"
          + " infinite'>Moving</h1>";

  /** From the pointer's release until a frame with the other colour is decoded. */
  private static final String TIME_THE_NEXT_CLICK =
      """
      view => {
        const canvas = new OffscreenCanvas(1, 1).getContext('2d');
        const dark = () => (canvas.drawImage(view, -400, -400), canvas.getImageData(0, 0, 1, 1).data[0] < 128);
        const before = dark();
        window.took = new Promise(done => view.addEventListener('pointerup', up => {
          view.onload = () => dark() != before && done(performance.now() - up.timeStamp);
        }, {once: true}));
      }\
      """;

  private ConsoleBench() {}

  static void run(Site site, Path output) {
    try (OwnerConsole console = Diwall.console().start();
        Runner with = Diwall.runner().outputDirectory(output).console(console).build();
        Runner without = Diwall.runner().outputDirectory(output).build()) {

      unwatched(
          with,
          without,
          site.page("/button", "<button onclick=textContent+='.' id=go>Go</button>"));
      try (var browser = new OwnersBrowser();
          OwnersBrowser.Tab owner = browser.open(console.link())) {
        clicks(with, owner, site.page("/toggle", TOGGLE));
        frames(with, owner, site.page("/moving", MOVING));
      }
    }
  }

  private static void unwatched(Runner with, Runner without, String url) {
    try (Session shown = with.open(url);
        Session plain = without.open(url)) {
      Action click = Action.click(Target.css("#go"));
      double[] medians =
          Bench.medians(
              20, 100, () -> shown.perform(click).orThrow(), () -> plain.perform(click).orThrow());
      Figures.report(
          "A click with an unwatched console, over one with none",
          "Measured",
          medians[0] / medians[1]);
    }
  }

  private static void clicks(Runner runner, OwnersBrowser.Tab owner, String url) {
    try (Session unused = runner.open(url)) {
      owner.sees(url);
      owner.takeOver();
      double[] times = new double[40];
      for (int i = 0; i < times.length; i++) {
        owner.pointAt(400 + 10 * (i % 2), 300);
        owner.view().evaluate(TIME_THE_NEXT_CLICK);
        owner.page().mouse().down();
        owner.page().mouse().up();
        times[i] = ((Number) owner.page().evaluate("took")).doubleValue();
      }
      Arrays.sort(times);
      Figures.report("From a click to its effect in the console, ms", "Measured", times[20]);
      Figures.report("Its 90th percentile, ms", "Measured", times[36]);
    }
  }

  private static void frames(Runner runner, OwnersBrowser.Tab owner, String url) {
    try (Session unused = runner.open(url)) {
      owner.sees(url);
      owner.takeOver();
      Object frames =
          owner
              .view()
              .evaluate(
                  "view => new Promise(done => { let count = 0; view.onload = () => count++;"
                      + " setTimeout(() => done(count), 5000) })");
      Figures.report(
          "Frames a second of a moving page", "Measured", ((Number) frames).doubleValue() / 5);
    }
  }
}
