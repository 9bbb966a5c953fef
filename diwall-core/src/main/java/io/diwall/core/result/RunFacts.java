package io.diwall.core.result;

import io.diwall.Failure;
import io.diwall.Question;
import io.diwall.SentSecret;
import io.diwall.Signals;
import io.diwall.VisionModel;
import io.diwall.Write;
import io.diwall.core.config.Settings;
import io.diwall.internal.ScenarioSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A finished run. Every text is cleaned.
 *
 * @param skipped the steps that a cap left out
 * @param expired whether it was a session that was closed for being idle
 */
public record RunFacts(
    String operationId,
    Path report,
    Duration duration,
    Optional<Failure> failure,
    List<StepFacts> steps,
    List<Integer> skipped,
    boolean expired,
    List<Write> writes,
    List<SentSecret> sentSecrets,
    List<Question> questions,
    Signals signals,
    FinalPage page,
    Optional<SavedLoginFile> savedLogin,
    Optional<Drift> drift,
    Circumstances circumstances) {
  /** Where the login was saved at the end. */
  public record SavedLoginFile(Path file, boolean encrypted) {}

  /** Where a resumed login was sent, and where it arrived. */
  public record Drift(String asked, String reached) {}

  /**
   * What the run was set up with, and what it had to resort to.
   *
   * @param models those that were sent an image
   * @param redactions how many texts were changed to hide a secret
   */
  public record Circumstances(
      Settings settings,
      ScenarioSpec.Header scenario,
      String profile,
      @Nullable String vaultDirectory,
      String vaultSource,
      List<String> relaxedGuards,
      List<VisionModel.Identity> models,
      boolean usedDomClick,
      boolean captureTruncated,
      int redactions) {}
}
