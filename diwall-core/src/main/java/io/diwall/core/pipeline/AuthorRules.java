package io.diwall.core.pipeline;

import io.diwall.core.page.StepRules;
import io.diwall.internal.ActionSpec;

/** What the author of a step may do. The pipeline applies them, and no handler knows the author. */
interface AuthorRules extends StepRules {
  /** Returns the action as it will be carried out, or refuses it. */
  ActionSpec admit(ActionSpec action);
}
