package io.diwall.core.run;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.act.ScriptAssertions;
import io.diwall.core.config.Settings;
import io.diwall.core.secrets.Guards;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.Urls;
import java.util.stream.Stream;

/** What can be refused from a step alone, before it goes near a browser. */
record Preflight(Settings settings, Guards guards) {
  void check(ActionSpec action) {
    if (!settings.scripts && action.kind() == Kind.EVALUATE) {
      throw new Fault(
          ErrorCodes.SCRIPTS_DISABLED,
          "no script",
          "an evaluate step, while scripts are turned off",
          "Use read or an expectation instead.");
    }
    if (!settings.scripts && action.is(Arg.DOM_FALLBACK)) {
      throw new Fault(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "no DOM fallback (repli_js) while scripts are off",
          "a click that asks for it",
          "Drop one of the two.");
    }
    action.find(Arg.URL).ifPresent(Urls::origin);
    guards.plaintext().check(action);
    ScriptAssertions.validate(action);
  }

  /** A scenario must be able to hide what it will store from its very first capture. */
  void checkInScenario(ActionSpec action) {
    check(action);
    if (toStore(action).anyMatch(target -> Specs.of(target).by() == TargetSpec.By.MARK)) {
      throw new Fault(
          ErrorCodes.SCENARIO_INVALID,
          "a selector, label or role for what is stored",
          "a mark, which only exists once a capture has shown the value",
          "Name the element another way.");
    }
  }

  static Stream<Target> toStore(ActionSpec action) {
    return Stream.concat(
        action.find(Arg.STORE_TARGET).stream(),
        action.kind() == Kind.STORE_SECRET ? action.find(Arg.TARGET).stream() : Stream.empty());
  }
}
