package io.diwall.vision;

import io.diwall.DiwallException;
import io.diwall.VisionModel;

/** Creates vision models. None contacts its server before it is used, and none pulls a model. */
public final class VisionModels {
  private VisionModels() {}

  /** Returns {@code qwen3-vl:2b} on the Ollama server at {@code http://localhost:11434}. */
  public static VisionModel ollama() {
    return ollamaBuilder().build();
  }

  /** Starts configuring a model on Ollama. */
  public static OllamaBuilder ollamaBuilder() {
    return new OllamaBuilder();
  }

  /**
   * Returns Claude Haiku 4.5, with the key in {@code ANTHROPIC_API_KEY}. Masked captures then leave
   * this machine.
   *
   * @throws DiwallException if Anthropic's SDK or the key is missing
   */
  public static VisionModel claude() {
    return claudeBuilder().build();
  }

  /** Starts configuring a Claude model. */
  public static ClaudeBuilder claudeBuilder() {
    return new ClaudeBuilder();
  }
}
