package io.diwall.core.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import io.diwall.Action;
import io.diwall.Failure;
import io.diwall.Mark;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.View;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The measures of {@code scripts/public-suites}, on copies of suites that are not in this
 * repository. Prints each miss, then the count.
 */
public final class PublicSuites {
  private static final RunOptions QUICK =
      RunOptions.defaults().captures(RunOptions.Captures.NONE).marks(false).tree(false);
  private static final Pattern FIRST_MATCH =
      Pattern.compile("matches: (\\w+)(?: \"((?:[^\"\\\\]|\\\\.)*)\")?");

  private PublicSuites() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[1]).toRealPath();
    boolean tasks = args[0].equals("miniwob");
    try (Site site = new Site();
        Runner runner =
            Diwall.runner().outputDirectory(Path.of("target", "public-suites")).build();
        Stream<Path> files = Files.walk(folder)) {
      var pages = new ArrayList<String>();
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        String path = "/" + folder.relativize(file);
        String url = site.route(path, exchange -> serve(exchange, file));
        if (path.matches(tasks ? "/miniwob/.*\\.html" : "(?!.*(manual|tentative)).*\\.html")) {
          pages.add(url);
        }
      }
      var outcomes = new ArrayList<Boolean>();
      for (String url : pages) {
        try (Session session = runner.open(Scenario.at(url), QUICK)) {
          outcomes.addAll(
              tasks
                  ? List.of(marksEveryControl(session, url))
                  : findsEach(session, args[0].equals("names")));
        }
      }
      Bench.print("%d of %d", Collections.frequency(outcomes, true), outcomes.size());
    }
  }

  private static void serve(HttpExchange exchange, Path file) throws IOException {
    byte[] body = Files.readAllBytes(file);
    if (file.toString().endsWith(".html")) {
      try (InputStream script = PublicSuites.class.getResourceAsStream("public-suites.js")) {
        String head =
            "<meta charset=utf-8><script>" + new String(script.readAllBytes(), UTF_8) + "</script>";
        body =
            new String(body, UTF_8)
                .replaceFirst("(?i)^\\s*(<!doctype html>)?", "$0" + Matcher.quoteReplacement(head))
                .getBytes(UTF_8);
      }
      exchange.getResponseHeaders().add("Content-Type", "text/html");
    }
    exchange.sendResponseHeaders(200, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  private static JsonNode ask(Session session, String script) throws IOException {
    return new ObjectMapper()
        .readTree(session.perform(Action.evaluate(script)).orThrow().value().orElseThrow());
  }

  private static boolean marksEveryControl(Session session, String url) throws IOException {
    ask(session, "suites.startTask()");
    String marks =
        session.observe(View.page().withoutImage().maxCharacters(100_000)).marks().stream()
            .map(Mark::bounds)
            .map(box -> List.of(box.x(), box.y(), box.width(), box.height()))
            .toList()
            .toString();
    JsonNode missed = ask(session, "suites.unmarked(" + marks + ")");
    if (!missed.isEmpty()) {
      Bench.print("%s: %s", url.substring(url.lastIndexOf('/') + 1), missed);
    }
    return missed.isEmpty();
  }

  /** An ambiguous target is the public way to learn what Diwall calls any one element. */
  private static List<Boolean> findsEach(Session session, boolean names) throws IOException {
    var outcomes = new ArrayList<Boolean>();
    for (JsonNode each :
        ask(session, "suites.cases('" + (names ? "expectedlabel" : "expectedrole") + "')")) {
      String expected = each.get("expected").asText();
      Action ambiguous =
          Action.hover(Target.css("[data-case='" + outcomes.size() + "'],#last-of-all"))
              .timeout(Duration.ofMillis(200));
      Matcher found =
          FIRST_MATCH.matcher(session.perform(ambiguous).failure().map(Failure::found).orElse(""));
      boolean held = found.find();
      if (held && names) {
        String name = Objects.toString(found.group(2), "").replaceAll("\\\\(.)", "$1");
        held =
            (name.equals(expected)
                    || (name.endsWith("…")
                        && expected.startsWith(name.substring(0, name.length() - 1))))
                && Stream.of(found.group(1), "generic")
                    .anyMatch(role -> finds(session, Target.role(role, expected)));
      } else if (held) {
        held =
            (found.group(1).equals(expected.replace("image", "img"))
                    || (expected.equals("generic")
                        && found.group(1).equals(each.get("tag").asText())))
                && finds(session, Target.role(expected));
      }
      if (!held) {
        Bench.print(
            "%s: %s, not %s",
            each.get("title").asText(), found.find(0) ? found.group() : "nothing", expected);
      }
      outcomes.add(held);
    }
    return outcomes;
  }

  private static boolean finds(Session session, Target target) {
    return session
        .perform(Action.expectVisible(target).timeout(Duration.ofMillis(100)))
        .succeeded();
  }
}
