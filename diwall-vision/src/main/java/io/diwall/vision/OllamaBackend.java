package io.diwall.vision;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.VisionModel;
import io.diwall.internal.Urls;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Talks to Ollama's chat and listing endpoints. */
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
    ObjectNode request =
        JSON.createObjectNode()
            .put("model", model)
            .put("stream", false)
            .put("think", false)
            .putPOJO("format", schema)
            .putPOJO("options", OPTIONS);
    ArrayNode images =
        request
            .putArray("messages")
            .addObject()
            .put("role", "user")
            .put("content", prompt)
            .putArray("images");
    pngs.forEach(images::add);
    JsonNode reply =
        send(
            HttpRequest.newBuilder(URI.create(server + "/api/chat"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(request.toString())),
            timeout);
    if (reply.path("done_reason").asText().equals("length")) {
      throw Backend.failed(
          model
              + " used up its tokens before it answered. Choose a variant that does not think, such"
              + " as qwen3-vl:2b-instruct.");
    }
    // A thinking model may leave its answer among its thoughts.
    String content = reply.at("/message/content").asText("");
    return content.isBlank()
        ? Replies.conclusion(reply.at("/message/thinking").asText(""))
        : content;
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
      for (JsonNode each :
          BoundedCall.within(
                  LISTING_LIMIT,
                  () ->
                      send(HttpRequest.newBuilder(URI.create(server + "/api/tags")), LISTING_LIMIT))
              .path("models")) {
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

  private JsonNode send(HttpRequest.Builder request, Duration limit) {
    try {
      HttpResponse<InputStream> response =
          HTTP.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
      try (InputStream body = response.body()) {
        // An interrupt does not end a read from a server that has stalled.
        var unused =
            CompletableFuture.runAsync(
                () -> closeQuietly(body),
                CompletableFuture.delayedExecutor(limit.toMillis() + 1_000, TimeUnit.MILLISECONDS));
        byte[] bytes = body.readNBytes(MAX_REPLY_BYTES + 1);
        if (bytes.length > MAX_REPLY_BYTES) {
          throw new DiwallException(
              ErrorCodes.LIMIT_EXCEEDED,
              "The server at " + origin + " answered with more than 4 MB. Check its address.");
        }
        JsonNode reply = JSON.readTree(bytes);
        if (response.statusCode() != 200 || reply.has("error")) {
          throw refused(reply.path("error").asText(""));
        }
        return reply;
      }
    } catch (ConnectException e) {
      throw Backend.failed(
          "No Ollama server answers at " + origin + ". Start one with: ollama serve");
    } catch (IOException e) {
      throw refused("");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DiwallException(ErrorCodes.INTERRUPTED, "Interrupted while waiting for the model.");
    }
  }

  private static void closeQuietly(InputStream body) {
    try {
      body.close();
    } catch (IOException alreadyOver) {
      // Nothing is left to read either way.
    }
  }

  private DiwallException refused(String said) {
    if (OUT_OF_MEMORY.matcher(said).find()) {
      return Backend.failed(
          model + " does not fit in the server's memory. Choose a smaller model.");
    } else if (said.matches("(?s).*model.* not found.*")) {
      return Backend.failed(
          "Ollama at " + origin + " has no model " + model + ". Get it with: ollama pull " + model);
    }
    return Backend.failed(
        "The server at "
            + origin
            + " refused the request, or does not answer like Ollama. Check its log, and that "
            + model
            + " accepts images.");
  }
}
