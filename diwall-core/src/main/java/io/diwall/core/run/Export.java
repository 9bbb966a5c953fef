package io.diwall.core.run;

import io.diwall.Action;
import io.diwall.Scenario;
import io.diwall.core.secrets.Cleaner;
import io.diwall.core.secrets.Guards;
import io.diwall.core.secrets.Placeholders;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the steps that succeeded, in a form that replays with no model and holds no secret. */
final class Export {
  private final List<ActionSpec> steps = new ArrayList<>();
  private int lastOpener;

  /** A scenario answers a dialog before the step that opens it; a session answers it afterwards. */
  void add(ActionSpec action, boolean answeredOpenDialog) {
    steps.add(answeredOpenDialog ? Math.min(lastOpener, steps.size()) : steps.size(), action);
    lastOpener = answeredOpenDialog ? lastOpener + 1 : steps.size() - 1;
  }

  Scenario toScenario(
      ScenarioSpec original, @Nullable String startUrl, Guards guards, Consumer<String> warn) {
    if (steps.size() > ScenarioSpec.MAX_ACTIONS) {
      warn.accept("The export stops at 10,000 steps, the limit of a scenario.");
    }
    Cleaner cleaner = guards.cleaner();
    Stream.concat(
            Stream.ofNullable(startUrl),
            steps.stream().flatMap(step -> step.find(Arg.URL).stream()))
        .filter(url -> cleaner.replayableLink(url).contains(Placeholders.PARAMETER))
        .findFirst()
        .ifPresent(
            url ->
                warn.accept(
                    "The export leaves out a part of "
                        + cleaner.url(url)
                        + " that may be a secret, so that step may not replay."));
    var parameters = new LinkedHashMap<String, Optional<String>>();
    original
        .parameters()
        .forEach(
            (name, value) ->
                parameters.put(
                    name,
                    value.filter(
                        text ->
                            !guards.secrets().words().isSensitive(name)
                                && cleaner.text(text).equals(text))));
    List<Action> actions =
        steps.stream()
            .limit(ScenarioSpec.MAX_ACTIONS)
            .map(step -> Specs.action(clean(step, cleaner)))
            .toList();
    ScenarioSpec.Header old = original.header();
    var header =
        new ScenarioSpec.Header(
            clean(old.name(), cleaner),
            clean(old.description(), cleaner),
            clean(old.intention(), cleaner),
            null,
            old.loggedIn(),
            old.loggedOut(),
            old.waitUntil(),
            old.httpCredentials());
    return Specs.scenario(
        new ScenarioSpec(
            startUrl == null ? null : replayable(startUrl, cleaner),
            actions,
            header,
            parameters,
            List.of()));
  }

  private static @Nullable String clean(@Nullable String text, Cleaner cleaner) {
    return text == null ? null : cleaner.text(text);
  }

  private static ActionSpec clean(ActionSpec action, Cleaner cleaner) {
    ActionSpec clean = Parameters.map(action, Arg.URL, url -> replayable(url, cleaner));
    for (Arg<String> arg :
        List.of(
            Arg.TEXT, Arg.SCRIPT, Arg.EXPECTED_JSON, Arg.EXPECTED_PART, Arg.PATTERN, Arg.NAME)) {
      clean = Parameters.map(clean, arg, cleaner::literal);
    }
    return Parameters.mapTargets(
        clean,
        target -> {
          TargetSpec spec = Specs.of(target);
          return spec.by() == TargetSpec.By.MARK
              ? target
              : Specs.target(
                  new TargetSpec(
                      spec.by(),
                      cleaner.literal(spec.value()),
                      clean(spec.name(), cleaner),
                      clean(spec.row(), cleaner),
                      spec.index(),
                      spec.frames()));
        });
  }

  /** Keeps a URL's harmless parameters, and drops the others rather than replay a placeholder. */
  static String replayable(String url, Cleaner cleaner) {
    return cleaner
        .replayableLink(url)
        .replaceAll("(?<=[?&#])[^=&#?]*=[^&#]*" + Placeholders.PARAMETER + "[^&#]*&?", "")
        .replaceFirst("[?&#]+$", "");
  }
}
