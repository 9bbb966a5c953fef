package io.diwall.core.pipeline;

import io.diwall.Action;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import java.util.Map;

/**
 * An action on its way into the pipeline.
 *
 * @param written as its author wrote it
 * @param action the same with its parameters filled in
 * @param total how many steps its scenario has, or 0 in a session
 * @param holdsPages whether the cap on pages is reached, so that it may load no other
 */
public record Step(
    ActionSpec written,
    ActionSpec action,
    Author author,
    Map<String, String> parameters,
    int total,
    boolean holdsPages) {
  public static Step inSession(ActionSpec written, ActionSpec action, Author author) {
    return new Step(written, action, author, Map.of(), 0, false);
  }

  /**
   * The turn of an owner whom nobody has asked. A replay must ask them. It counts as a model's,
   * whose page it stays, so that what they download is searched for secrets.
   */
  public static Step takeOver() {
    ActionSpec asking =
        Specs.of(Action.askOwner("Please do this part by hand, as when it was recorded."));
    return inSession(asking, asking.without(Arg.TEXT), Author.MODEL);
  }

  boolean isTakeOver() {
    return action.kind() == Kind.ASK_OWNER && action.find(Arg.TEXT).isEmpty();
  }
}
