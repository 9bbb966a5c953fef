package io.diwall.cli;

import io.diwall.VisionModel;
import io.diwall.vision.ClaudeBuilder;
import io.diwall.vision.OllamaBuilder;
import io.diwall.vision.VisionModels;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for the choice of a vision model. */
final class ModelOptions {
  enum Vendor {
    LOCAL,
    CLAUDE
  }

  @Option(
      names = "--llm",
      paramLabel = "local|claude",
      description =
          "The vision model: local, on Ollama, or claude, which sends masked captures to"
              + " Anthropic.")
  @Nullable Vendor vendor;

  @Option(
      names = "--llm-model",
      paramLabel = "NAME",
      description = "Default: qwen3-vl:2b, or claude-haiku-5-5.")
  @Nullable String name;

  @Option(
      names = "--llm-url",
      paramLabel = "URL",
      description = "The model's server. Default: http://localhost:11434, or Anthropic's API.")
  @Nullable String server;

  @Option(
      names = "--llm-timeout",
      paramLabel = "MS",
      description = "How long the model has for one answer. Default: 120000.")
  @Nullable Long timeout;

  boolean given() {
    return vendor != null || name != null || server != null;
  }

  VisionModel build() {
    if (vendor == Vendor.CLAUDE) {
      ClaudeBuilder claude = VisionModels.claudeBuilder();
      Optional.ofNullable(name).ifPresent(claude::model);
      Optional.ofNullable(server).ifPresent(claude::server);
      Optional.ofNullable(timeout).map(Duration::ofMillis).ifPresent(claude::timeout);
      return claude.build();
    }
    OllamaBuilder ollama = VisionModels.ollamaBuilder();
    Optional.ofNullable(name).ifPresent(ollama::model);
    Optional.ofNullable(server).ifPresent(ollama::server);
    Optional.ofNullable(timeout).map(Duration::ofMillis).ifPresent(ollama::timeout);
    return ollama.build();
  }
}
