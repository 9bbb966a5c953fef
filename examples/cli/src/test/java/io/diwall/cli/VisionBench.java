package io.diwall.cli;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.MaskedImage;
import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.VisionModel;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.Watcher;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Site;
import io.diwall.watch.Watchers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Has a real model click by description, and judge changes, on pages with a known answer. */
@Command(name = "scripts/bench vision", mixinStandardHelpOptions = true)
public final class VisionBench implements Callable<Integer> {
  private static final String SHOP =
      """
      <body style='font:28px sans-serif;margin:40px'><h1>Desk lamp</h1><p>Price: 18 EUR
      <p style='color:green'>In stock<p><button style='font-size:28px'>Add to basket</button>
      <p style='color:grey'>Seen by 120 visitors<p style='color:grey'>Copyright 2025\
      """;
  private static final String INSTRUCTIONS =
      "Someone should look at once if the price or the stock changed, or the shop is broken.";

  /**
   * A change to the shop.
   *
   * @param telling what a right description has in it
   */
  private record Change(String from, String to, boolean important, String telling) {}

  private static final List<Change> CHANGES =
      List.of(
          new Change("18 EUR", "45 EUR", true, "45|price"),
          new Change("120 visitors", "387 visitors", false, "387|visitor"),
          new Change("green'>In stock", "red'>Sold out", true, "sold out|stock"),
          new Change("Copyright 2025", "Copyright 2026", false, "2026|copyright|year"),
          new Change("<button ", "<button hidden ", true, "button|basket"),
          new Change("<h1>", "<h1 style='color:blue'>", false, "blue|colou?r"));

  @Mixin ModelOptions options = new ModelOptions();

  @Option(names = "--clicks", paramLabel = "N", description = "Pages to click on. Default: 20.")
  int clicks = 20;

  @Option(names = "--changes", paramLabel = "N", description = "Changes to judge. Default: all 6.")
  int changes = CHANGES.size();

  public static void main(String[] args) {
    Output.reportFailuresOnStandardError();
    System.exit(
        new CommandLine(new VisionBench())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler((e, command, parsed) -> Output.failure(e))
            .execute(args));
  }

  @Override
  public Integer call() throws IOException {
    var model = new Recorded(options.build());
    Path output = Files.createTempDirectory("diwall-vision-bench");
    try (var site = new Site();
        Runner runner = Diwall.runner().vision(model).outputDirectory(output).build();
        Session session = runner.open(site.home(SHOP))) {
      System.out.println("| Asked | Right | Answer |\n|---|---|---|");
      var random = new Random(1);
      int hits = 0;
      for (int i = 0; i < clicks; i++) {
        hits += click(VisionTrial.number(i, random), site, session) ? 1 : 0;
      }
      Watcher watcher =
          Watchers.builder(runner)
              .references(output.resolve("references"))
              .history(output.resolve("history"))
              .vision(model, INSTRUCTIONS)
              .build();
      List<Change> judged = CHANGES.stream().limit(changes).toList();
      long verdicts = judged.stream().filter(each -> judge(each, site, watcher, model)).count();
      System.out.printf(
          "%n%s got %d of %d clicks and %d of %d verdicts right. The captures are in %s%n",
          model.identity().name(), hits, clicks, verdicts, judged.size(), output);
    }
    return 0;
  }

  /** The page says what was clicked. With no target, only a click that was not made is right. */
  private static boolean click(VisionTrial trial, Site site, Session session) {
    String page =
        "<body style='font-family:sans-serif'><script>hit = 'nothing'; onclick = event => hit ="
            + " event.target.closest('#target') ? 'the target' : 'at ' + event.x + ', ' + event.y"
            + "</script>"
            + trial.html();
    session
        .perform(Action.navigate(site.page("/" + Math.abs((long) page.hashCode()), page)))
        .orThrow();
    StepResult step = session.perform(Action.clickDescribed(trial.description()));
    Optional<Failure> unusable =
        step.failure().filter(failure -> failure.code().equals(ErrorCodes.VISION_FAILED));
    unusable.ifPresent(VisionBench::requireModel);
    String hit = session.perform(Action.evaluate("hit")).orThrow().value().orElseThrow();
    boolean right =
        trial.kind().equals("absent")
            ? hit.contains("nothing") && unusable.isEmpty()
            : hit.contains("the target");
    row(
        trial.description() + (trial.kind().equals("absent") ? ", which is absent" : ""),
        right,
        unusable.isPresent() ? "an unusable reply" : "clicked " + hit.replace("\"", ""));
    return right;
  }

  /** A verdict is right if it sees a change, names it and gives it the right priority. */
  private static boolean judge(Change change, Site site, Watcher watcher, Recorded model) {
    var html = new AtomicReference<>(SHOP);
    Watch watch =
        Watch.of(
            site.route(
                "/shop" + CHANGES.indexOf(change),
                exchange -> Site.reply(exchange, 200, "text/html", html.get())));
    watcher.saveReference(watch).orThrow();
    html.set(SHOP.replace(change.from(), change.to()));
    model.verdict = Optional.empty();
    WatchResult result = watcher.check(watch);
    result.failure().ifPresent(VisionBench::requireModel);
    boolean right =
        model
            .verdict
            .filter(verdict -> verdict.changed() && verdict.important() == change.important())
            .filter(verdict -> verdict.description().matches("(?is).*(" + change.telling() + ").*"))
            .isPresent();
    row(
        "`" + change.from() + "` became `" + change.to() + "`",
        right,
        model.verdict.map(Object::toString).orElse("no verdict: " + result.state()));
    return right;
  }

  /** An absent server or model is not a score of zero. */
  private static void requireModel(Failure failure) {
    if (!failure.message().matches("(?s).*(The model's reply|used up its tokens).*")) {
      throw new DiwallException(failure.code(), failure.message());
    }
  }

  private static void row(String asked, boolean right, String answer) {
    System.out.printf(
        "| %s | %s | %s |%n", asked, right ? "yes" : "no", Output.inert(answer).replace('|', '/'));
  }

  /** A watch result has the description only, and not the model's whole verdict. */
  private static final class Recorded implements VisionModel {
    private final VisionModel model;
    volatile Optional<Comparison> verdict = Optional.empty();

    Recorded(VisionModel model) {
      this.model = model;
    }

    @Override
    public Optional<Point> locate(MaskedImage image, String description) {
      return model.locate(image, description);
    }

    @Override
    public Comparison compare(MaskedImage before, MaskedImage after, String instructions) {
      verdict = Optional.of(model.compare(before, after, instructions));
      return verdict.orElseThrow();
    }

    @Override
    public Identity identity() {
      return model.identity();
    }
  }
}
