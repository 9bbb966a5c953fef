package io.diwall.core.export;

import io.diwall.Action;
import io.diwall.Scenario;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import io.diwall.internal.Syntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the steps that succeeded, in a form that replays with no model and holds no secret. */
public final class Export {
  private final List<ActionSpec> steps = new ArrayList<>();

  private int lastOpener;
  private final PageBusyTime busyTime = new PageBusyTime();

  public PageBusyTime busyTime() {
    return busyTime;
  }

  /** A scenario answers a dialog before the step that opens it; a session answers it afterwards. */
  public void add(ActionSpec action, boolean answeredOpenDialog) {
    if (steps.size() > ScenarioSpec.MAX_ACTIONS) {
      return;
    }
    if (!answeredOpenDialog && !action.kind().waits()) {
      steps.addAll(busyTime.waits());
    }
    steps.add(answeredOpenDialog ? Math.min(lastOpener, steps.size()) : steps.size(), action);
    lastOpener = answeredOpenDialog ? lastOpener + 1 : steps.size() - 1;
  }

  public Scenario toScenario(
      ScenarioSpec original, @Nullable String startUrl, Guards guards, Consumer<String> warn) {
    if (steps.size() > ScenarioSpec.MAX_ACTIONS) {
      warn.accept("The export stops at 10,000 steps, the limit of a scenario.");
    }
    TextGuard cleaner = guards.text();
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
                                && cleaner.own(text).toString().equals(text))));
    var texts = new ExportParameters(parameters, steps, cleaner, warn);
    String url = startUrl == null ? null : texts.clean(Syntax.URL, startUrl);

    List<Action> actions =
        Stream.concat(steps.stream(), steps.isEmpty() ? Stream.empty() : busyTime.waits().stream())
            .limit(ScenarioSpec.MAX_ACTIONS)
            .map(step -> step.mapTexts(texts::clean))
            .map(Specs::action)
            .toList();
    ScenarioSpec.Header old = original.header();
    var header =
        new ScenarioSpec.Header(
            label(old.name(), cleaner),
            label(old.description(), cleaner),
            label(old.intention(), cleaner),
            null,
            old.loggedIn(),
            old.loggedOut(),
            old.waitUntil(),
            old.httpCredentials());
    return Specs.scenario(new ScenarioSpec(url, actions, header, parameters, List.of()));
  }

  private static @Nullable String label(@Nullable String text, TextGuard guard) {
    return text == null ? null : guard.own(text).toString();
  }
}
