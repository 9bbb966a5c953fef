package io.diwall.cli;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RunOptions;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.core.Diwall;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall shot}. */
@Command(
    name = "shot",
    description = {
      "Open a page, take some actions, and print the result as JSON.",
      "",
      "  diwall shot --url https://example.org --marks --a11y --save-login login.json",
      "  diwall shot --resume-login login.json --action '{\"type\":\"cliquer_som\",\"id\":3}'",
      "",
      "diwall rpa --help lists the actions.",
      ""
    },
    footer = Play.EXIT_CODES)
final class Shot implements Callable<Integer> {
  @Option(
      names = "--actions",
      paramLabel = "FILE|JSON",
      description = "A list of actions, or a scenario.")
  @Nullable String actions;

  @Option(names = "--action", paramLabel = "JSON", description = "One action, or a list.")
  @Nullable String action;

  @Option(
      names = "--wait-for",
      paramLabel = "SELECTOR",
      description = "Wait for this before the actions. It becomes the first step.")
  @Nullable String awaited;

  @Mixin Play play = new Play();

  @Override
  public Integer call() {
    Scenario scenario = scenario();
    if (!play.knowsWhereToStart(scenario)) {
      throw new Refusal(Refusal.MISSING_ARGUMENT, 1, "Give --url or --resume-login.");
    }
    if (awaited != null) {
      scenario = scenario.startingWith(Action.waitFor(Target.css(awaited)));
    }
    return Output.print(play.run(scenario, RunOptions.defaults().tool("shot")));
  }

  private Scenario scenario() {
    if (actions != null && action != null) {
      throw Refusal.incompatible("Give either --actions or --action.");
    }
    try {
      if (action != null) {
        return Diwall.parseScenario(action, Places.scenarios());
      } else if (actions == null) {
        return Scenario.atSavedLogin();
      } else if (actions.matches("(?s)\\s*\\[\\s*]\\s*")) {
        return Scenario.atSavedLogin();
      }
      // Text with a brace is never taken for a path, which an error would quote.
      return actions.matches("(?s)\\s*\\[.*|.*\\{.*")
          ? Diwall.parseScenario(actions, Places.scenarios())
          : Diwall.readScenario(Path.of(actions), Places.scenarios());
    } catch (DiwallException e) {
      if (e.code().equals(ErrorCodes.SCENARIO_INVALID)) {
        throw new Refusal(
            action != null ? ErrorCodes.ACTION_INVALID : Refusal.INVALID_ACTIONS,
            1,
            e.getMessage());
      }
      throw e;
    }
  }
}
