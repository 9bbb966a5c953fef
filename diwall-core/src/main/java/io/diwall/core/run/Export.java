package io.diwall.core.run;

import io.diwall.Action;
import io.diwall.Scenario;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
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
    TextGuard cleaner = guards.text();
    Stream.concat(
            Stream.ofNullable(startUrl),
            steps.stream().flatMap(step -> step.find(Arg.URL).stream()))
        .map(RawText::new)
        .filter(cleaner::mayHoldASecret)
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
                                && cleaner.own(text).toString().equals(text))));
    // A name that equals a value must still find its entry.
    BiFunction<Arg.Syntax, String, String> clean =
        (syntax, text) ->
            syntax == Arg.Syntax.VAULT_NAME ? text : clean(syntax, text, cleaner).toString();

    List<Action> actions =
        steps.stream()
            .limit(ScenarioSpec.MAX_ACTIONS)
            .map(step -> step.mapTexts(clean))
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
    return Specs.scenario(
        new ScenarioSpec(
            startUrl == null ? null : clean.apply(Arg.Syntax.URL, startUrl),
            actions,
            header,
            parameters,
            List.of()));
  }

  private static CleanText clean(Arg.Syntax syntax, String text, TextGuard guard) {
    return switch (syntax) {
      case URL -> guard.replayableLink(new RawText(text));
      case PAGE_WORDS -> guard.own(text);
      case PLAIN, VAULT_NAME, CSS, JSON, REGEX, SCRIPT -> guard.literal(text);
    };
  }

  private static @Nullable String label(@Nullable String text, TextGuard guard) {
    return text == null ? null : guard.own(text).toString();
  }
}
