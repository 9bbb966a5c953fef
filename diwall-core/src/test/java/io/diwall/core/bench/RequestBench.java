package io.diwall.core.bench;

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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Opening a page of 100 requests, none of which is cached, beside plain Playwright. */
record RequestBench(Site site, Path output) {
  private static final RunOptions NO_CAPTURES =
      RunOptions.defaults().captures(RunOptions.Captures.NONE);

  /** 69 images, 20 scripts, 5 style sheets, and 4 reads and a write from a script. */
  private String page() {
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
    serve("/style", "text/css", "p{margin:0}");
    serve("/script", "text/javascript", "window.loaded = 1");
    serve(
        "/image",
        "image/svg+xml",
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>");
    return site.page(
        "/many",
        html
            + "<script>for (const i of [1, 2, 3, 4]) fetch('/data?' + i); fetch('/seen', {method:"
            + " 'POST', body: 'a=1'})</script>");
  }

  private void serve(String path, String type, String body) {
    site.route(
        path,
        exchange -> {
          exchange.getResponseHeaders().add("Cache-Control", "no-store");
          Site.reply(exchange, 200, type, body);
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
        Runner hunting = builder.get().vault(vault).build();
        Runner confining = builder.get().vault(vault).confineSecrets().build();
        Session recorded = bare.open(start, NO_CAPTURES);
        Session ruled = bare.open(start, NO_CAPTURES.addRequestPolicy(rules));
        Session hunted = hunting.open(typed, NO_CAPTURES);
        Session confined = confining.open(typed, NO_CAPTURES)) {
      double[] ms =
          Bench.medians(
              5,
              21,
              whole(() -> plain.open(url)),
              whole(() -> open(recorded, url)),
              whole(() -> open(hunted, url)),
              whole(() -> open(ruled, url)),
              whole(() -> open(confined, url)));
      Bench.print("| Opening a page of 100 requests | ms | Over plain |%n|---|---|---|");
      List<String> names =
          List.of(
              "Plain",
              "Recording",
              "Recording while a secret is hunted",
              "With rules",
              "With confineSecrets");
      for (int i = 0; i < ms.length; i++) {
        Bench.print("| %s | %.0f | %.2f |", names.get(i), ms[i], ms[i] / ms[0]);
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
