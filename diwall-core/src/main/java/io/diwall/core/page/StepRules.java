package io.diwall.core.page;

import io.diwall.core.page.input.DataRules;
import io.diwall.core.page.secrets.SecretRules;

/** What the author of a step may do on a page. */
public interface StepRules extends SecretRules, DataRules {
  /** Whether a download that holds a secret goes into the vault, and not into the run's folder. */
  boolean searchesDownloads();

  /**
   * Whether a step waits for what a page loads into itself. An owner's next step may be a wait for
   * the very spinner.
   */
  boolean awaitsContent();
}
