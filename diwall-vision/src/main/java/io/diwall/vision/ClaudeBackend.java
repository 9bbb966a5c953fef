package io.diwall.vision;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.core.JsonValue;
import com.anthropic.core.LogLevel;
import com.anthropic.errors.AnthropicIoException;
import com.anthropic.errors.AnthropicServiceException;
import com.anthropic.models.messages.Base64ImageSource;
import com.anthropic.models.messages.ContentBlockParam;
import com.anthropic.models.messages.JsonOutputFormat;
import com.anthropic.models.messages.Message;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.OutputConfig;
import com.anthropic.models.messages.StopReason;
import com.anthropic.models.messages.TextBlock;
import io.diwall.VisionModel;
import io.diwall.internal.Urls;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Talks to Claude. The only class that names Anthropic's SDK, which may be absent. */
final class ClaudeBackend implements Backend {
  private final AnthropicClient client;
  private final String origin;
  private final String model;

  ClaudeBackend(String server, String model, String key, Duration timeout) {
    this.origin = Urls.origin(server);
    this.model = model;
    client =
        AnthropicOkHttpClient.builder()
            .baseUrl(server)
            .apiKey(key)
            .timeout(timeout.plusSeconds(1))
            .logLevel(LogLevel.OFF) // ANTHROPIC_LOG=debug would print the images.
            .openTelemetry(false)
            .build();
  }

  @Override
  public String ask(List<byte[]> pngs, String prompt, Map<String, Object> schema) {
    var blocks = new ArrayList<ContentBlockParam>();
    for (byte[] png : pngs) {
      blocks.add(
          ContentBlockParam.ofImage(
              Base64ImageSource.builder()
                  .mediaType(Base64ImageSource.MediaType.IMAGE_PNG)
                  .data(Base64.getEncoder().encodeToString(png))
                  .build()));
    }
    blocks.add(ContentBlockParam.ofText(prompt));
    var shape = JsonOutputFormat.Schema.builder();
    schema.forEach((key, value) -> shape.putAdditionalProperty(key, JsonValue.from(value)));
    Message reply =
        send(
            MessageCreateParams.builder()
                .model(model)
                .maxTokens(2_048)
                .addUserMessageOfContentBlockParams(blocks)
                .outputConfig(
                    OutputConfig.builder()
                        .format(JsonOutputFormat.builder().schema(shape.build()).build())
                        .build())
                .build());
    if (reply.stopReason().equals(Optional.of(StopReason.REFUSAL))) {
      throw Backend.failed("Claude declined to answer. Reword the request, or use a local model.");
    }
    if (reply.stopReason().equals(Optional.of(StopReason.MAX_TOKENS))) {
      throw Backend.failed("Claude used up its tokens before it answered. Ask for less.");
    }
    return reply.content().stream()
        .flatMap(block -> block.text().stream())
        .map(TextBlock::text)
        .collect(Collectors.joining());
  }

  private Message send(MessageCreateParams request) {
    try {
      return client.messages().create(request);
    } catch (AnthropicServiceException e) {
      String advice =
          switch (e.statusCode()) {
            case 401, 403 -> "Check the API key.";
            case 402 -> "The account has a billing problem: check its credit and payment method.";
            case 400, 404 -> "Check that the account has credit and can use " + model + ".";
            default -> "Try again later.";
          };
      throw Backend.failed(origin + " answered HTTP " + e.statusCode() + ". " + advice);
    } catch (AnthropicIoException e) {
      throw Backend.failed(origin + " could not be reached. Check the network.");
    }
  }

  @Override
  public boolean answersInPixels() {
    return true;
  }

  @Override
  public VisionModel.Identity identity() {
    return new VisionModel.Identity(model, "", "", origin);
  }
}
