package io.diwall.core.run;

import io.diwall.Action;
import io.diwall.ActionHook;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Specs;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Asks the host's hooks whether an action may run. */
record Hooks(List<ActionHook> hooks, Supplier<CleanText> pageLink) {
  private record Request(Action action, String pageUrl, String description)
      implements ActionHook.Request {}

  Optional<Fault> refusal(ActionSpec action, CleanText description) {
    for (ActionHook hook : hooks) {
      Optional<String> refusal;
      try {
        String url = pageLink.get().toString();
        refusal =
            hook.refusal(
                    new Request(
                        Specs.action(action),
                        url.equals("about:blank") ? "" : url,
                        description.toString()))
                .map(String::valueOf);
      } catch (Fault fault) {
        return Optional.of(fault);
      } catch (RuntimeException e) {
        refusal = Optional.of("its hook threw " + e.getClass().getName());
      }
      if (refusal.isPresent()) {
        return Optional.of(
            new Fault(
                ErrorCodes.REFUSED_BY_HOST,
                "the host to allow the action",
                "it refused: " + refusal.get(),
                "Nothing was done."));
      }
    }
    return Optional.empty();
  }
}
