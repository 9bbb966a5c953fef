package io.diwall.vision;

import static java.util.Objects.requireNonNullElse;

import io.diwall.DiwallException;
import io.diwall.VisionModel;
import io.diwall.internal.Urls;
import io.github.ollama4j.Ollama;
import io.github.ollama4j.exceptions.OllamaException;
import io.github.ollama4j.models.chat.OllamaChatMessage;
import io.github.ollama4j.models.chat.OllamaChatMessageRole;
import io.github.ollama4j.models.chat.OllamaChatRequest;
import io.github.ollama4j.models.chat.OllamaChatResponseModel;
import io.github.ollama4j.models.request.ThinkMode;
import io.github.ollama4j.models.response.Model;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Talks to Ollama through Ollama4j. */
final class OllamaBackend implements Backend {
  private static final Duration LISTING_LIMIT = Duration.ofSeconds(5);

  // Ollama's default context would silently drop the first of two images.
  private static final Map<String, Object> OPTIONS =
      Map.of("num_ctx", 8_192, "num_predict", 4_096, "temperature", 0);

  private final Ollama client;
  private final String origin;
  private final String model;

  OllamaBackend(String server, String model, Duration timeout) {
    this.origin = Urls.origin(server);
    this.model = model;
    client = new Ollama(server);
    client.setRequestTimeoutSeconds(timeout.toSeconds() + 2);
    client.setMaxChatToolCallRetries(0);
  }

  @Override
  public String ask(List<byte[]> pngs, String prompt, Map<String, Object> schema) {
    var question = new OllamaChatMessage(OllamaChatMessageRole.USER, prompt);
    question.setImages(pngs);
    OllamaChatRequest request =
        OllamaChatRequest.builder()
            .withModel(model)
            .withMessages(new ArrayList<>(List.of(question)))
            .withThinking(ThinkMode.DISABLED)
            .withUseTools(false);
    request.setFormat(schema);
    request.setOptions(OPTIONS);
    OllamaChatResponseModel reply;
    try {
      reply = client.chat(request, null).getResponseModel();
    } catch (OllamaException e) {
      throw explained(e);
    }
    if ("length".equals(reply.getDoneReason())) {
      throw Backend.failed(
          model
              + " used up its tokens before it answered. Choose a variant that does not think,"
              + " such as qwen3-vl:2b-instruct.");
    }
    // A thinking model may leave its answer among its thoughts.
    String content = requireNonNullElse(reply.getMessage().getResponse(), "");
    return content.isBlank()
        ? Replies.conclusion(requireNonNullElse(reply.getMessage().getThinking(), ""))
        : content;
  }

  /** Qwen2.5-VL answers in pixels of the image once its sides are multiples of 28. */
  @Override
  public boolean answersInPixels() {
    return model.matches("(?i).*qwen2\\.5-?vl.*");
  }

  @Override
  public int sideMultiple() {
    return answersInPixels() ? 28 : 1;
  }

  /** Asks each time, since a pull can put other weights under the same name. */
  @Override
  public VisionModel.Identity identity() {
    // A local server passes the images on for a cloud model.
    String endpoint = model.matches("(?i).*[:-]cloud") ? "https://ollama.com" : origin;
    Optional<Model> listed;
    try {
      listed = BoundedCall.within(LISTING_LIMIT, this::listed);
    } catch (DiwallException unreachable) {
      listed = Optional.empty();
    }
    return new VisionModel.Identity(
        model,
        listed.map(Model::getDigest).orElse(""),
        listed.map(Model::getModelMeta).map(meta -> meta.getQuantizationLevel()).orElse(""),
        endpoint);
  }

  private Optional<Model> listed() {
    String tagged = model.contains(":") ? model : model + ":latest";
    try {
      return client.listModels().stream()
          .filter(m -> tagged.equalsIgnoreCase(m.getName()))
          .findFirst();
    } catch (OllamaException e) {
      throw explained(e);
    }
  }

  private DiwallException explained(OllamaException failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String said = String.valueOf(cause.getMessage());
      if (cause instanceof ConnectException) {
        return Backend.failed(
            "No Ollama server answers at " + origin + ". Start one with: ollama serve");
      }
      if (said.matches("(?s).*model .* not found.*")) {
        return Backend.failed(
            "Ollama at "
                + origin
                + " has no model "
                + model
                + ". Get it with: ollama pull "
                + model);
      }
      if (said.contains("more system memory")) {
        return Backend.failed(
            model + " does not fit in the server's memory. Choose a smaller model.");
      }
    }
    return Backend.failed(
        "The server at "
            + origin
            + " refused the request, or does not answer like Ollama. Check"
            + " its log, and that "
            + model
            + " accepts images.");
  }
}
