package io.diwall.core.page.events;

import com.google.errorprone.annotations.CompileTimeConstant;
import io.diwall.Effect;
import io.diwall.EffectTypes;
import io.diwall.VisionModel;
import io.diwall.core.result.TimedCapture;
import io.diwall.core.text.CleanText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What the page's commands have done during one step. They note it as they go, so that it is known
 * however the step ends. The request gate reads the two flags from its own threads.
 */
public final class StepActivity {
  private final List<Effect> effects = new ArrayList<>();
  private final List<TimedCapture> film = new ArrayList<>();
  private final Set<VisionModel.Identity> models = new LinkedHashSet<>();
  private final Runnable onInput;
  private volatile boolean acted;
  private volatile boolean cutASecret;
  private boolean usedDomClick;

  /**
   * Begins a step.
   *
   * @param onInput runs before each input
   */
  public StepActivity(Runnable onInput) {
    this.onInput = onInput;
  }

  /** Whether input was sent. From then on a dialog or a closing tab is an effect, not a failure. */
  public boolean hasActed() {
    return acted;
  }

  /** Whether a field held a piece of a secret for a moment, which the page may have sent. */
  public boolean hasCutASecret() {
    return cutASecret;
  }

  public boolean hasUsedDomClick() {
    return usedDomClick;
  }

  public List<Effect> effects() {
    return List.copyOf(effects);
  }

  public List<TimedCapture> film() {
    return List.copyOf(film);
  }

  /** The models that were sent an image. */
  public List<VisionModel.Identity> models() {
    return List.copyOf(models);
  }

  /** Comes just before input is sent. */
  public void markActed() {
    onInput.run();
    acted = true;
  }

  /** Takes {@link #markActed} back, for a click that reached nothing. */
  public void markNotActed() {
    acted = false;
  }

  public void markCutASecret() {
    cutASecret = true;
  }

  public void markDomClick() {
    markActed();
    usedDomClick = true;
  }

  public void addFrame(TimedCapture frame) {
    film.add(frame);
  }

  public void addModel(VisionModel.Identity model) {
    models.add(model);
  }

  public void addEffect(String type, CleanText words) {
    effects.add(new StepEffect(type, words));
  }

  public void addNote(@CompileTimeConstant String template, CleanText... parts) {
    addEffect(EffectTypes.NOTE, CleanText.of(template, parts));
  }
}
