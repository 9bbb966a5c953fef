package io.diwall.vision;

import io.diwall.VisionModel;
import io.diwall.internal.Checks;
import java.time.Duration;

/** Configures a model on an Ollama server. Not thread-safe. */
public final class OllamaBuilder {
  private String server = "http://localhost:11434";
  private String model = "qwen3-vl:2b";
  private Duration timeout = Duration.ofMinutes(2);

  OllamaBuilder() {}

  /** Sets the server. One that is not on loopback is flagged {@code vision_externe} in results. */
  public OllamaBuilder server(String url) {
    server = Backend.baseUrl(url);
    return this;
  }

  /** Sets the model, which must have been pulled and must accept images. */
  public OllamaBuilder model(String name) {
    model = Checks.notBlank(name, "model name").strip();
    return this;
  }

  /** Sets the deadline for one answer. The default is 2 minutes. */
  public OllamaBuilder timeout(Duration timeout) {
    this.timeout = Checks.positive(timeout, "timeout");
    return this;
  }

  /** Builds the model. */
  public VisionModel build() {
    return new PromptedModel(new OllamaBackend(server, model, timeout), timeout);
  }
}
