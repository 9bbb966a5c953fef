package io.diwall.core.bench;

import static io.diwall.Target.css;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Action;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.Diwall;
import io.diwall.core.io.HtmlText;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Counts what is hidden of two public sets. docs/reference/measurements.md says where they come
 * from.
 */
public final class DetectionBench {
  private static final String SHOW_AND_FILL =
      """
      [...document.querySelectorAll('input[data-manual-scoring]')]
        .filter(field => /^(text|email|tel|search|url)$/.test(field.type) && field.offsetWidth > 1
          && field.checkVisibility({visibilityProperty: true, opacityProperty: true}))
        .map((field, i) => (field.value = `probe ${i} end`, field.dataset.was + ' ' + field.dataset.manualScoring[0].toUpperCase()
          + field.dataset.manualScoring.slice(1).replace('assword', '')))
      """;

  private final Map<String, List<String>> missed = new TreeMap<>();
  private final Map<String, Integer> totals = new TreeMap<>();

  private DetectionBench() {}

  /** Takes a file of samples, a JSON object a line, and a folder of forms. */
  public static void main(String[] args) throws IOException {
    var bench = new DetectionBench();
    try (var site = new Site();
        Runner runner =
            Diwall.runner()
                .outputDirectory(Path.of("target/runs"))
                .allowOrigins(site.origin())
                .build()) {
      bench.samples(
          runner, site, Files.readAllLines(Path.of(args[0])).stream().map(Evidence::json).toList());
      try (Stream<Path> files = Files.list(Path.of(args[1]))) {
        bench.forms(
            runner,
            site,
            files.filter(file -> file.toString().endsWith(".html")).sorted().toList());
      }
    }
    bench.totals.forEach(
        (set, total) ->
            System.out.printf(
                "%s: %d of %d. Not: %s%n",
                set, total - bench.missed.get(set).size(), total, bench.missed.get(set)));
  }

  /** Each way gets a session of its own, since a value that was learnt once stays hidden. */
  private void samples(Runner runner, Site site, List<JsonNode> samples) {
    Map.of(
            "hidden alone",
            "%s",
            "hidden in XML",
            "<serviceToken>%s</serviceToken>",
            "hidden under a label",
            "API token: %s")
        .forEach(
            (way, template) -> {
              try (Session session = runner.open(site.home(""))) {
                for (JsonNode sample : samples) {
                  String secret = sample.get("secret").asText().strip();
                  if (!way.endsWith("alone") || sample.get("selfEvident").asBoolean()) {
                    String url =
                        site.page(
                            "/sample",
                            "<pre>" + HtmlText.escape(template.formatted(secret)) + "</pre>");
                    String shown =
                        session.perform(Action.navigate(url)).succeeded()
                            ? session
                                .perform(Action.read(css("pre")))
                                .orThrow()
                                .value()
                                .orElseThrow()
                            : secret;
                    count(
                        way,
                        !shown.contains(
                            secret.substring(
                                secret.length() / 2,
                                Math.min(secret.length(), secret.length() / 2 + 6))),
                        sample.get("rule").asText());
                  }
                }
              }
            });
  }

  /** Password fields are revealed before Diwall first sees them. */
  private void forms(Runner runner, Site site, List<Path> forms) throws IOException {
    for (Path form : forms) {
      String html =
          new String(Files.readAllBytes(form), UTF_8)
              .replaceAll("type=[\"']?password[\"']?", "type=text data-was=dots");
      String url = serve(site, html);
      RunResult result =
          runner.run(
              Scenario.at(url).evaluate(SHOW_AND_FILL),
              RunOptions.defaults().captures(RunOptions.Captures.NONE).marks(false).tree(true));
      JsonNode fields =
          Evidence.json(
              result.steps().stream().findFirst().flatMap(StepResult::value).orElse("[]"));
      for (int i = 0; i < fields.size(); i++) {
        String kind = fields.get(i).asText();
        boolean hidden = !result.tree().orElseThrow().contains("probe " + i + " end");
        String name = form.getFileName() + "#" + i;
        if (kind.matches("dots P(\\..*)?")) {
          count("revealed passwords known", hidden, name);
        } else if (!kind.matches(
            "dots .*|.* (P(\\..*)?|CardNumber|CardSecurityCode|Totp|Unknown)")) {
          count("ordinary fields left readable", !hidden, name);
        }
      }
    }
  }

  /** Serves a saved page so that it runs no script and loads nothing. */
  static String serve(Site site, String html) {
    return site.route(
        "/form",
        exchange -> {
          exchange
              .getResponseHeaders()
              .add("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
          Site.reply(exchange, 200, "text/html; charset=utf-8", html);
        });
  }

  private void count(String set, boolean right, String name) {
    totals.merge(set, 1, Integer::sum);
    missed
        .computeIfAbsent(set, unused -> new ArrayList<>())
        .addAll(right ? List.of() : List.of(name));
  }
}
