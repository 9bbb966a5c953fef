package io.diwall.vision;

import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.VisionModel;
import io.diwall.internal.Checks;
import io.diwall.internal.Urls;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Configures a Claude model. Not thread-safe. */
public final class ClaudeBuilder {
  private String server = "https://api.anthropic.com";
  private String model = "claude-haiku-5-5";
  private Duration timeout = Duration.ofMinutes(2);
  private @Nullable Secret apiKey;

  ClaudeBuilder() {}

  /** Sets the API key. The default is {@code ANTHROPIC_API_KEY}. */
  public ClaudeBuilder apiKey(Secret key) {
    apiKey = requireNonNull(key, "key");
    return this;
  }

  /** Sets a gateway to use instead of Anthropic's API. Off loopback it must be https. */
  public ClaudeBuilder server(String url) {
    if (Urls.origin(url).startsWith("http:") && !Urls.isLoopback(url)) {
      throw new IllegalArgumentException(
          "The API key is not sent unencrypted to " + Urls.origin(url) + ". Use https://.");
    }
    server = Backend.baseUrl(url);
    return this;
  }

  /** Sets the model's identifier. */
  public ClaudeBuilder model(String id) {
    model = Checks.notBlank(id, "model name").strip();
    return this;
  }

  /** Sets the deadline for one answer, retries included. The default is 2 minutes. */
  public ClaudeBuilder timeout(Duration timeout) {
    this.timeout = Checks.positive(timeout, "timeout");
    return this;
  }

  /**
   * Builds the model.
   *
   * @throws DiwallException if Anthropic's SDK or the key is missing
   */
  public VisionModel build() {
    try {
      Class.forName(
          "com.anthropic.client.okhttp.AnthropicOkHttpClient", false, getClass().getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new DiwallException(
          ErrorCodes.DEPENDENCY_MISSING,
          "Claude needs Anthropic's SDK. Add the dependency com.anthropic:anthropic-java:3.19.0."
              + " For the command line, build it with: mvn -Pclaude -DskipTests clean package");
    }
    String key =
        apiKey == null ? System.getenv("ANTHROPIC_API_KEY") : new String(apiKey.insecureReveal());
    if (key == null || !key.strip().matches("[!-~]+")) {
      throw new DiwallException(
          ErrorCodes.DEPENDENCY_MISSING,
          "Claude needs an API key, in ASCII and without spaces. Set ANTHROPIC_API_KEY.");
    }
    return new PromptedModel(new ClaudeBackend(server, model, key.strip(), timeout), timeout);
  }
}
