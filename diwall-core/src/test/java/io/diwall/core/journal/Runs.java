package io.diwall.core.journal;

import static io.diwall.Target.css;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.Scenario;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.result.RunStart;
import io.diwall.core.support.Json;
import io.diwall.core.wire.StepJson;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records runs without a browser. As a program: FOLDER COUNT, printing each finished run's number.
 */
final class Runs {
  private Runs() {}

  public static void main(String[] args) {
    RunArchive archive = archive(Path.of(args[0]), null);
    int count = Integer.parseInt(args[1]);
    try {
      for (int i = 0; i < count; i++) {
        finish(begin(archive));
        System.out.println(i);
      }
      if (count == 0) {
        begin(archive).step(StepJson.read(step("remplir #q=<saisie>")));
      }
    } catch (DiwallException e) {
      System.out.println(e.code());
    }
  }

  static RunArchive archive(Path folder, @Nullable Duration retention) {
    var settings = new Settings.Archive(folder, null, retention);
    return new RunArchive(settings, new Environment(Map.of("HOME", folder.toString())));
  }

  static RunRecord begin(RunArchive archive) {
    return archive.begin(
        new RunStart(
            "test",
            Optional.empty(),
            "https://wiki.example/",
            Optional.of("Edit the runbook"),
            Optional.empty(),
            List.of(),
            List.of()));
  }

  static ObjectNode step(String words) {
    return Json.object()
        .put("index", 0)
        .put("type", "remplir")
        .put("description", words)
        .put("resume", words)
        .put("succes", true)
        .put("ecriture", true);
  }

  static RunRecord finish(RunRecord run) {
    ObjectNode result = Json.object().put("succes", true);
    result.putArray("etapes").add(step("cliquer #save"));
    run.finish(result, Scenario.at("https://wiki.example/?id=1").click(css("#save")));
    return run;
  }
}
