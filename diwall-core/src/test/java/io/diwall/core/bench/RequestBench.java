package io.diwall.core.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.Action;
import io.diwall.RequestPolicy;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Site;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javax.imageio.ImageIO;

/** Opening a page of 100 requests, none of which is cached, beside plain Playwright. */
record RequestBench(Site site, Path output, AtomicInteger latency) {
  private static final RunOptions NO_CAPTURES =
      RunOptions.defaults().captures(RunOptions.Captures.NONE);

  /** 69 images, 20 scripts, 5 style sheets, and 4 reads and a write from a script. */
  private String page() throws IOException {
    var html = new StringBuilder(BrowserTest.PASSWORD_FIELD);
    for (int i = 0; i < 94; i++) {
      // A third come from another origin, so that they are searched for secrets.
      String origin = i % 3 == 0 ? "STRANGER" : "";
      html.append(
          (i < 5
                  ? "<link rel=stylesheet href=%s/style?%d>"
                  : i < 25 ? "<script defer src=%s/script?%d></script>" : "<img src=%s/image?%d>")
              .formatted(origin, i));
    }
    var png = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB), "png", png);
    serve("/style", "text/css", "p{margin:0}".getBytes(UTF_8));
    serve("/script", "text/javascript", "window.loaded = 1".getBytes(UTF_8));
    serve("/image", "image/png", png.toByteArray());
    return site.page(
        "/many",
        html
            + "<script>for (const i of [1, 2, 3, 4]) fetch('/data?' + i); fetch('/seen', {method:"
            + " 'POST', body: 'a=1'})</script>");
  }

  private void serve(String path, String type, byte[] body) {
    site.route(
        path,
        exchange -> {
          LockSupport.parkNanos(latency.get() * 1_000_000L);
          exchange.getResponseHeaders().add("Cache-Control", "no-store");
          exchange.getResponseHeaders().add("Content-Type", type);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
        });
  }

  void run() throws IOException {
    String url = page();
    Path browser = BrowserTest.executable(BrowserTest.SHELL);
    WritableVault vault = Diwall.inMemoryVault();
    vault.put(site.origin(), "key", Secret.copyOf(BrowserTest.SECRET.toCharArray()));
    RequestPolicy rules =
        Diwall.readRules(
            Files.writeString(
                output.resolve("rules.yaml"),
                "allow: [POST SITE/seen, POST SITE/typed]\ndeny: ['* SITE/** do=delete', '* SITE/admin/**']"
                    .replace("SITE", site.origin())));
    Supplier<RunnerBuilder> builder =
        () -> Diwall.runner().outputDirectory(output).browser(browser);
    Scenario start = Scenario.at(url);
    Scenario typed = start.fillSecret(Target.css("#pw"), "key");
    try (Plain plain = new Plain(browser);
        Runner bare = builder.get().build();
        Runner guarding = builder.get().vault(vault).build();
        Runner confining = builder.get().vault(vault).confineSecrets().build();
        Session recorded = bare.open(start, NO_CAPTURES);
        Session ruled = bare.open(start, NO_CAPTURES.addRequestPolicy(rules));
        Session loggedIn = guarding.open(typed, NO_CAPTURES);
        Session confined = confining.open(typed, NO_CAPTURES)) {
      for (int millis : new int[] {0, 40}) {
        latency.set(millis);
        double[] ms =
            Bench.medians(
                millis == 0 ? 5 : 0,
                7,
                whole(() -> plain.open(url)),
                whole(() -> open(recorded, url)),
                whole(() -> open(loggedIn, url)),
                whole(() -> open(ruled, url)),
                whole(() -> open(confined, url)));
        String row = "A latency of " + millis + " ms";
        Figures.report(row, "Plain, ms", ms[0]);
        Figures.report(row, "Recording", ms[1] / ms[0]);
        Figures.report(row, "After a login", ms[2] / ms[0]);
        Figures.report(row, "With rules", ms[3] / ms[0]);
        Figures.report(row, "With `confineSecrets`", ms[4] / ms[0]);
      }
    }
  }

  private static void open(Session session, String url) {
    Bench.require(
        !session.perform(Action.navigate(url)).orThrow().writes().isEmpty(),
        "the write is on record");
  }

  private Runnable whole(Runnable opening) {
    return () -> {
      site.requests().clear();
      opening.run();
      Bench.require(site.requests().size() >= 95, "the page's requests were made");
    };
  }
}
