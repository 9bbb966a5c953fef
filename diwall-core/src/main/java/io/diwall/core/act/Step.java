package io.diwall.core.act;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.CompileTimeConstant;
import io.diwall.Effect;
import io.diwall.EffectTypes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One action under way, and what it has produced so far. */
public final class Step {
  /** A capture taken during a wait. */
  public record Frame(long millis, Path file) {}

  public final ActionSpec action;
  public final List<Effect> effects = new ArrayList<>();
  public final List<Frame> frames = new ArrayList<>();

  /** The cleaned value that was read or computed. */
  public @Nullable JsonNode value;

  public boolean valueWasStringified;

  /** The same value, if it is a table. */
  public List<List<String>> rows = List.of();

  /** A capture that the action itself took. */
  public @Nullable Path capture;

  /** The control that a click on the picture turned out to hit, for replaying it. */
  public @Nullable Target hit;

  /** What lay at each of its points when the hooks were asked. */
  public final Map<Target, Element> announced = new HashMap<>();

  /** Whether it answered a dialog that the step before had opened. */
  public boolean answeredOpenDialog;

  /** Whether a model asked for it through a toolbox. Other steps are the owner's word. */
  public boolean fromModel;

  /** Whether the host lets that model put a secret into any field. */
  public boolean anyField;

  /** Whether it left a piece of a secret in a field for a moment, which the page may have sent. */
  public volatile boolean cutASecret;

  /** Whether the cap on pages is reached, so that this step may load no other. */
  public boolean holdsPages;

  /** Whether it tried to. */
  public boolean metPageCap;

  final Map<String, String> parameters;
  final Optional<Duration> captureInterval;

  /**
   * Set just before input is sent. From then on a dialog or a closing tab is an effect, not a
   * failure.
   */
  volatile boolean acted;

  public Step(
      ActionSpec action, Map<String, String> parameters, Optional<Duration> defaultInterval) {
    this.action = action;
    this.parameters = parameters;
    this.captureInterval = action.find(Arg.CAPTURE_INTERVAL).or(() -> defaultInterval);
  }

  /** Whether anything was sent to the page. */
  public boolean hasActed() {
    return acted;
  }

  Target target() {
    return action.get(Arg.TARGET);
  }

  @Nullable String account() {
    return action.find(Arg.ACCOUNT).orElse(null);
  }

  void noteStored(CleanText entry) {
    effects.add(
        new StepEffect(EffectTypes.SECRET_STORED, CleanText.of("stored %s in the vault", entry)));
  }

  void note(@CompileTimeConstant String template, CleanText... parts) {
    effects.add(new StepEffect(EffectTypes.NOTE, CleanText.of(template, parts)));
  }
}
