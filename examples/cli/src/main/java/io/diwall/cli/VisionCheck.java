package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Region;
import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.Still;
import io.diwall.Target;
import io.diwall.VisionModel;
import io.diwall.core.Diwall;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall vision-check}. */
@Command(
    name = "vision-check",
    description = {"Measure how often a vision model finds known targets on generated pages.", ""})
final class VisionCheck implements Callable<Integer> {
  private static final Target TARGET = Target.css("#target");

  @Option(names = "--pages", paramLabel = "N", description = "How many pages to try. Default: 20.")
  int pages = 20;

  @Option(names = "--seed", paramLabel = "N", description = "The seed of the pages. Default: 1.")
  long seed = 1;

  @Mixin ModelOptions options = new ModelOptions();

  @Override
  public Integer call() throws IOException {
    if (pages < 1 || pages > 10_000) {
      throw new IllegalArgumentException("--pages takes a number from 1 to 10000.");
    }
    VisionModel model = options.build();
    var random = new Random(seed);
    List<VisionTrial> trials =
        IntStream.range(0, pages).mapToObj(i -> VisionTrial.number(i, random)).toList();
    HttpServer site = serve(trials);
    var outcomes = new ArrayList<ObjectNode>();
    try (Runner runner = Diwall.runner().build();
        Session session = runner.open(url(site, 0))) {
      for (int i = 0; i < pages; i++) {
        session.perform(Action.navigate(url(site, i))).orThrow();
        ObjectNode outcome = attempt(model, trials.get(i), session.still(List.of(TARGET)));
        outcomes.add(outcome);
        Output.note(
            (i + 1)
                + "/"
                + pages
                + (outcome.path("juste").asBoolean() ? " right: " : " wrong: ")
                + trials.get(i).description());
        // An absent server or model is not an accuracy of zero.
        if (outcomes.size() == Math.min(pages, 3)
            && outcomes.stream().allMatch(o -> o.has("erreur"))) {
          throw new DiwallException(ErrorCodes.VISION_FAILED, outcome.path("erreur").asText());
        }
      }
    } finally {
      site.stop(0);
    }
    return Output.print(summary(model, outcomes), 0);
  }

  private static ObjectNode attempt(VisionModel model, VisionTrial trial, Still page) {
    ObjectNode outcome =
        Output.object().put("genre", trial.kind()).put("description", trial.description());
    List<Region> targets = page.regionsOf(TARGET);
    targets.forEach(
        r -> outcome.putArray("cible").add(r.x()).add(r.y()).add(r.width()).add(r.height()));
    long start = System.nanoTime();
    try {
      Optional<VisionModel.Point> point = model.locate(page.image(), trial.description());
      point.ifPresent(p -> outcome.putArray("point").add(p.x()).add(p.y()));
      outcome.put(
          "juste",
          point
              .map(p -> targets.stream().anyMatch(new Region(p.x(), p.y(), 1, 1)::intersects))
              .orElse(targets.isEmpty()));
    } catch (DiwallException e) {
      outcome.put("juste", false).put("erreur", e.getMessage());
    }
    return outcome.put("duree_ms", (System.nanoTime() - start) / 1_000_000);
  }

  private static ObjectNode summary(VisionModel model, List<ObjectNode> outcomes) {
    ObjectNode json = Output.success();
    json.set("modele", Output.parse(Diwall.modelJson(model.identity(), "localisation_clic")));
    score(json, outcomes);
    json.put(
        "duree_mediane_ms",
        outcomes.stream()
            .mapToLong(o -> o.path("duree_ms").asLong())
            .sorted()
            .toArray()[outcomes.size() / 2]);
    ObjectNode kinds = json.putObject("par_genre");
    outcomes.stream()
        .collect(
            Collectors.groupingBy(o -> o.path("genre").asText(), TreeMap::new, Collectors.toList()))
        .forEach((kind, group) -> score(kinds.putObject(kind), group));
    json.putArray("essais").addAll(outcomes);
    return json;
  }

  private static void score(ObjectNode json, List<ObjectNode> outcomes) {
    json.put("justes", outcomes.stream().filter(o -> o.path("juste").asBoolean()).count())
        .put("total", outcomes.size());
  }

  private static HttpServer serve(List<VisionTrial> trials) throws IOException {
    HttpServer site =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    site.createContext(
        "/page",
        exchange -> {
          String html = trials.get(Integer.parseInt(exchange.getRequestURI().getQuery())).html();
          exchange.getResponseHeaders().set("Content-Type", "text/html");
          exchange.sendResponseHeaders(200, 0);
          try (var out = exchange.getResponseBody()) {
            out.write(
                ("<!doctype html><body style='font-family:sans-serif'>" + html).getBytes(UTF_8));
          }
        });
    site.start();
    return site;
  }

  private static String url(HttpServer site, int page) {
    return "http://127.0.0.1:" + site.getAddress().getPort() + "/page?" + page;
  }
}
