package io.diwall.core.pipeline;

import io.diwall.ErrorCodes;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.text.ScriptAssertions;
import io.diwall.core.observe.Matching;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Regexes;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.Urls;

/** What can be refused from a step alone, before it goes near a browser. */
public record Preflight(Settings.Steps settings, Guards guards) {
  void check(ActionSpec action) {
    boolean scripts = settings.scripts();
    if (action.kind() == Kind.ASK_OWNER && settings.console() == null) {
      throw new Fault(
          ErrorCodes.DEPENDENCY_MISSING,
          "a console to ask the owner in",
          "none is configured",
          "Give the runner one with console(...), or pass --console.");
    }
    if (!scripts && action.kind() == Kind.EVALUATE) {
      throw new Fault(
          ErrorCodes.SCRIPTS_DISABLED,
          "no script",
          "an evaluate step, while scripts are turned off",
          "Use read or an expectation instead.");
    }
    if (!scripts && action.is(Arg.DOM_FALLBACK)) {
      throw new Fault(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "no DOM fallback (repli_js) while scripts are off",
          "a click that asks for it",
          "Drop one of the two.");
    }
    action.find(Arg.URL).ifPresent(Urls::origin);
    action.mapTargets(
        target -> {
          Specs.of(target).withContainers().forEach(Matching::requireKnownRole);
          return target;
        });
    action.find(Arg.PATTERN).ifPresent(Regexes::requireValid);
    if (action.is(Arg.DUMMY) && !guards.secrets().findVaultValues(action.get(Arg.TEXT)).isEmpty()) {
      throw PlaintextCheck.refusal("a dummy value that is a real secret");
    }
    if (action.kind().impact == Kind.Impact.WRITES
        && action.find(Arg.TEXT).filter(Placeholders::isIn).isPresent()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "the text to type",
          "a placeholder, which only stands for something hidden",
          "Nothing was done. Give the real text, or type a secret by its name.");
    }
    guards.plaintext().check(action);
    ScriptAssertions.validate(action);
  }

  /** A scenario must be able to hide what it will store from its very first capture. */
  public void checkInScenario(ActionSpec action) {
    check(action);
    if (action.storedTargets().stream()
        .anyMatch(target -> Specs.of(target).by() == TargetSpec.By.MARK)) {
      throw new Fault(
          ErrorCodes.SCENARIO_INVALID,
          "a selector, label or role for what is stored",
          "a mark, which only exists once a capture has shown the value",
          "Name the element another way.");
    }
  }
}
