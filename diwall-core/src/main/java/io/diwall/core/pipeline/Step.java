package io.diwall.core.pipeline;

import io.diwall.internal.ActionSpec;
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
}
