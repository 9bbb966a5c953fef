package io.diwall.core.pipeline;

import io.diwall.Action;
import io.diwall.ActionHook;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Specs;
import java.util.List;
import java.util.Optional;

/** Asks the host's hooks whether an action may run. */
final class Hooks {
  private record Request(Action action, String pageUrl, String description)
      implements ActionHook.Request {}

  private Hooks() {}

  /** Throws the first refusal. A hook that throws refuses too. */
  static void ask(
      List<ActionHook> hooks, ActionSpec action, CleanText link, CleanText description) {
    String url = link.toString().equals("about:blank") ? "" : link.toString();
    var request = new Request(Specs.action(action), url, description.toString());
    for (ActionHook hook : hooks) {
      Optional<String> refusal;
      try {
        refusal = hook.refusal(request).map(String::valueOf);
      } catch (RuntimeException e) {
        refusal = Optional.of("its hook threw " + e.getClass().getName());
      }
      if (refusal.isPresent()) {
        throw new Fault(
            ErrorCodes.REFUSED_BY_HOST,
            "the host to allow the action",
            "it refused: " + refusal.get(),
            "Nothing was done.");
      }
    }
  }
}
