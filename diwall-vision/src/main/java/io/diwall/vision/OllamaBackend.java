package io.diwall.vision;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.VisionModel;
import io.diwall.internal.Urls;
import io.github.ollama4j.exceptions.OllamaException;
import io.github.ollama4j.models.chat.OllamaChatMessage;
import io.github.ollama4j.models.chat.OllamaChatMessageRole;
import io.github.ollama4j.models.chat.OllamaChatRequest;
import io.github.ollama4j.models.chat.OllamaChatResponseModel;
import io.github.ollama4j.models.request.OllamaChatEndpointCaller;
import io.github.ollama4j.models.request.ThinkMode;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Talks to Ollama through Ollama4j. */
final class OllamaBackend implements Backend {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration LISTING_LIMIT = Duration.ofSeconds(5);
  private static final int MAX_REPLY_BYTES = 4 << 20;
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile(
          "(?i)system memory|out.of.memory|insufficient memory|not enough memory|failed to"
              + " allocate");
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  // Ollama's default context would silently drop the first of two images.
  private static final Map<String, Object> OPTIONS =
      Map.of("num_ctx", 8_192, "num_predict", 4_096, "temperature", 0);

  private final String server;
  private final String origin;
  private final String model;
  private final Duration timeout;

  OllamaBackend(String server, String model, Duration timeout) {
    this.server = server;
    this.origin = Urls.origin(server);
    this.model = model;
    this.timeout = timeout;
  }

  @Override
  public String ask(List<byte[]> pngs, String prompt, Map<String, Object> schema) {
    var question = new OllamaChatMessage(OllamaChatMessageRole.USER, prompt);
    question.setImages(pngs);
    var request = new OllamaChatRequest(model, ThinkMode.DISABLED, List.of(question));
    request.setFormat(schema);
    request.setOptions(OPTIONS);
    OllamaChatResponseModel reply = chat(new UnloggedChat(request));
    if ("length".equals(reply.getDoneReason())) {
      throw Backend.failed(
          model
              + " used up its tokens before it answered. Choose a variant that does not think, such"
              + " as qwen3-vl:2b-instruct.");
    }
    // A thinking model may leave its answer among its thoughts.
    String content = requireNonNullElse(reply.getMessage().getResponse(), "");
    String thinking = requireNonNullElse(reply.getMessage().getThinking(), "");
    if (content.length() + thinking.length() > MAX_REPLY_BYTES) {
      throw new DiwallException(
          ErrorCodes.LIMIT_EXCEEDED,
          "The server at " + origin + " answered with more than 4 MB. Check its address.");
    }
    return content.isBlank() ? Replies.conclusion(thinking) : content;
  }

  private OllamaChatResponseModel chat(OllamaChatRequest request) {
    try {
      // Ollama4j's facade would add a tool loop and need the MCP SDK. The caller's own deadline
      // comes first.
      return new OllamaChatEndpointCaller(server, null, timeout.toSeconds() + 2)
          .callSync(request)
          .getResponseModel();
    } catch (ConnectException e) {
      throw Backend.failed(
          "No Ollama server answers at " + origin + ". Start one with: ollama serve");
    } catch (OllamaException | JsonProcessingException e) {
      throw refused(e instanceof OllamaException ? String.valueOf(e.getMessage()) : "", request);
    } catch (IOException | RuntimeException e) {
      throw notOllama("");
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Qwen2.5-VL answers in pixels of the image as the server has resized it. */
  @Override
  public boolean answersInPixels() {
    return model.matches("(?i).*qwen2\\.5-?vl.*");
  }

  @Override
  public int sideMultiple() {
    return answersInPixels() ? 28 : 1;
  }

  @Override
  public int fewestPatches() {
    return answersInPixels() ? 1_024 : 0;
  }

  /** Asks each time, since a pull can put other weights, or another host, under the same name. */
  @Override
  public VisionModel.Identity identity() {
    JsonNode listed = listed();
    // A local server passes the images on for a remote model.
    String remote = listed.path("remote_host").asText("");
    String endpoint =
        !remote.isBlank()
            ? Urls.findOrigin(remote).orElse("https://remote.invalid")
            : model.matches("(?i).*[:-]cloud") ? "https://ollama.com" : origin;
    return new VisionModel.Identity(
        model,
        listed.path("digest").asText(""),
        listed.at("/details/quantization_level").asText(""),
        endpoint);
  }

  private JsonNode listed() {
    String tagged =
        model.substring(model.lastIndexOf('/') + 1).contains(":") ? model : model + ":latest";
    try {
      for (JsonNode each : BoundedCall.within(LISTING_LIMIT, this::listing).path("models")) {
        if (tagged
            .replaceFirst("^(registry\\.ollama\\.ai/)?library/", "")
            .equalsIgnoreCase(each.path("name").asText())) {
          return each;
        }
      }
    } catch (DiwallException unreachable) {
      // The question itself will say what is wrong.
    }
    return JSON.missingNode();
  }

  /** Ollama4j's own listing drops {@code remote_host}, which tells where the images go. */
  private JsonNode listing() {
    try (InputStream body = send(HttpRequest.newBuilder(URI.create(server + "/api/tags"))).body()) {
      return JSON.readTree(body.readNBytes(MAX_REPLY_BYTES));
    } catch (IOException e) {
      throw notOllama("");
    }
  }

  /** Ollama4j drops the status of a refusal, so the request is repeated to learn it. */
  private String statusOf(OllamaChatRequest request) {
    try {
      HttpResponse<InputStream> response =
          send(
              HttpRequest.newBuilder(URI.create(server + OllamaChatEndpointCaller.endpoint))
                  .header("Content-Type", "application/json")
                  .POST(request.getBodyPublisher()));
      response.body().close();
      return response.statusCode() == 200 ? "" : " with HTTP " + response.statusCode();
    } catch (IOException e) {
      return "";
    }
  }

  private static HttpResponse<InputStream> send(HttpRequest.Builder request) throws IOException {
    try {
      return HTTP.send(
          request.timeout(LISTING_LIMIT).build(), HttpResponse.BodyHandlers.ofInputStream());
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static DiwallException interrupted() {
    Thread.currentThread().interrupt();
    return new DiwallException(ErrorCodes.INTERRUPTED, "Interrupted while waiting for the model.");
  }

  private DiwallException refused(String said, OllamaChatRequest request) {
    if (OUT_OF_MEMORY.matcher(said).find()) {
      return Backend.failed(
          model + " does not fit in the server's memory. Choose a smaller model.");
    } else if (said.matches("(?s).*model.* not found.*")) {
      return Backend.failed(
          "Ollama at " + origin + " has no model " + model + ". Get it with: ollama pull " + model);
    }
    return notOllama(statusOf(request));
  }

  private DiwallException notOllama(String status) {
    return Backend.failed(
        "The server at "
            + origin
            + " refused the request"
            + status
            + ", or does not answer like Ollama. Check its log, and that "
            + model
            + " accepts images.");
  }
}
