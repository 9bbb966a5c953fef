package io.diwall.cli;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.MaskedImage;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Toolbox;
import io.diwall.VisionModel;
import io.diwall.Watch;
import io.diwall.Watcher;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Site;
import io.diwall.watch.Watchers;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Lists the names that scripts and agents depend on, as the product has them today. */
final class Names {
  private Names() {}

  static Set<String> flags() {
    var names = new TreeSet<String>();
    Main.COMMANDS.forEach(command -> flags("", new CommandLine(command), names));
    return names;
  }

  private static void flags(String parent, CommandLine line, Set<String> names) {
    String command = parent + line.getCommandName();
    names.add(command);
    for (OptionSpec option : line.getCommandSpec().options()) {
      for (String name : option.names()) {
        names.add(command + " " + name + (option.arity().min() > 0 ? " VALUE" : ""));
        if (option.type().isEnum()) {
          option
              .completionCandidates()
              .forEach(value -> names.add(command + " " + name + " " + value));
        }
      }
    }
    line.getSubcommands().values().forEach(sub -> flags(command + " ", sub, names));
  }

  static Set<String> errorCodes() throws IllegalAccessException {
    var names = new TreeSet<>(List.of(Refusal.MISSING_ARGUMENT, Refusal.INVALID_ARGUMENT));
    for (Field field : ErrorCodes.class.getFields()) {
      String code = (String) field.get(null);
      names.add(field.getName() + " " + code + " exit " + Output.exitStatus(code));
    }
    return names;
  }

  static Set<String> tools(Path folder) {
    var names = new TreeSet<String>();
    try (Runner runner = Diwall.runner().outputDirectory(folder).vision(new Model()).build();
        Toolbox toolbox = Diwall.toolbox(runner).allowScripts().allowImages().build()) {
      for (Toolbox.Tool tool : toolbox.tools()) {
        JsonNode schema = Output.parse(tool.inputSchema());
        names.add(tool.name());
        for (var argument : schema.path("properties").properties()) {
          String name = tool.name() + " " + argument.getKey();
          names.add(name + " " + argument.getValue().path("type").asText());
          argument
              .getValue()
              .path("enum")
              .forEach(value -> names.add(name + " = " + value.asText()));
        }
        schema
            .path("required")
            .forEach(key -> names.add(tool.name() + " requires " + key.asText()));
      }
    }
    return names;
  }

  /** Plays runs and checks that between them meet most of what a result can report. */
  static Set<String> resultKeys(Path folder) throws IOException {
    var names = new TreeSet<String>();
    Path login = folder.resolve("login.json");
    Path journal = folder.resolve("journal.jsonl");
    try (var site = new Site();
        Runner runner =
            Diwall.runner()
                .outputDirectory(folder)
                .journal(journal)
                .vision(new Model())
                .allowOrigins(site.origin())
                .insecureIgnoreTlsErrors()
                .insecureDisableValueFilter()
                .ignoreWaf()
                .maxActions(7)
                .build()) {
      String url =
          site.home(
              "<table><tr><td>Ada<td><input type=checkbox checked aria-label=Admin></table>"
                  + "<a download=a.txt href=/file>Export</a><img src=STRANGER/pixel>"
                  + "<script>console.error('logged'); throw Error('thrown')</script>"
                  + "<button style='margin-top:2000px'>Far</button>");
      site.page("/file", "content");
      Duration brief = Duration.ofMillis(50);
      Scenario busy =
          Scenario.at(url)
              .intention("List the keys")
              .loggedInWhen(text("Order"))
              .waitUntil(LoadState.DOM_CONTENT_LOADED)
              .include(Scenario.atSavedLogin().named("part").evaluate("1 + 1"))
              .capture("middle")
              .then(Action.pause(brief.multipliedBy(4)).capturingEvery(brief))
              .download(text("Export"))
              .clickDescribed("the order")
              .read(css("td").nth(0))
              .check(label("Admin"))
              .reload();
      RunOptions quick = RunOptions.defaults().captures(RunOptions.Captures.NONE).marks(false);
      keys("run", runner.run(busy, RunOptions.defaults().saveLogin(login)).toJson(), names);
      keys("run", runner.run(Scenario.at(url)).toJson(), names);
      Scenario failing =
          Scenario.at(site.redirect("/moved", "/"))
              .read(text("Ada"))
              .then(Action.click(text("Absent")).timeout(brief));
      keys("run", runner.run(failing, RunOptions.defaults().resumeLogin(login)).toJson(), names);
      for (int status : List.of(401, 403)) {
        String refused = site.route("/no", reply -> Site.reply(reply, status, "text/html", "No"));
        keys("run", runner.run(Scenario.at(refused), quick).toJson(), names);
      }
      try (var entries = Diwall.journal(journal).entries()) {
        entries.forEach(entry -> keys("journal", entry.toJson(), names));
      }

      Watcher watcher =
          Watchers.builder(runner)
              .references(folder)
              .heatMap(32)
              .vision(new Model())
              .notifier(message -> {})
              .build();
      Watch watch = Watch.of(site.page("/price", "18")).named("price");
      keys("watch", watcher.check(watch).toJson(), names);
      keys("watch", watcher.saveReference(watch).toJson(), names);
      site.page("/price", "19");
      keys("watch", watcher.check(watch).toJson(), names);
    }
    var shell = new Shell(folder);
    keys("refusal", shell.run("rpa --scenario absent").out(), names);
    return names;
  }

  private static void keys(String kind, String json, Set<String> names) {
    keys(kind + " ", Output.parse(json), names);
  }

  private static void keys(String path, JsonNode json, Set<String> names) {
    if (json.isArray()) {
      json.forEach(item -> keys(path + "[]", item, names));
    } else if (json.isObject()) {
      json.properties().forEach(key -> keys(path + "." + key.getKey(), key.getValue(), names));
    } else {
      names.add(path);
    }
  }

  /** A host's own model, so that results have one to name. */
  private static final class Model implements VisionModel {
    @Override
    public Optional<Point> locate(MaskedImage image, String description) {
      return Optional.of(new Point(20, 25));
    }

    @Override
    public Comparison compare(MaskedImage before, MaskedImage after, String instructions) {
      return new Comparison(true, "The price rose.", true);
    }

    @Override
    public Identity identity() {
      return new Identity("model:1b", "digest", "Q4", "https://model.example");
    }
  }
}
