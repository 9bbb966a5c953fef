package io.diwall.vision;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.diwall.Secret;
import io.diwall.VisionModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server that answers like Ollama and like Claude, and keeps what it was sent. */
final class StandIn implements AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();

  final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  volatile String authorization = "";
  volatile String content = "";
  volatile String error = "";
  volatile String remoteHost = "";
  volatile String thinking = "";
  volatile String stopReason = "stop";
  volatile int status = 200;
  volatile String errorPage = "";
  volatile boolean stallsAfterHeaders;
  private final HttpServer server;

  StandIn() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/api/tags",
        exchange ->
            reply(
                exchange,
                "{\"models\":[{\"name\":\"qwen3-vl:2b\",\"remote_host\":\""
                    + remoteHost
                    + "\",\"digest\":\"0635d9d8\",\"details\":{\"quantization_level\":\"Q4_K_M\"}}]}"));
    server.createContext(
        "/api/chat",
        exchange -> {
          requests.add(JSON.readTree(exchange.getRequestBody()));
          ObjectNode reply =
              JSON.createObjectNode().put("done", true).put("done_reason", stopReason);
          reply
              .putObject("message")
              .put("role", "assistant")
              .put("content", content)
              .put("thinking", thinking);
          reply(
              exchange,
              (error.isEmpty() ? reply : JSON.createObjectNode().put("error", error)).toString());
        });
    server.createContext(
        "/v1/messages",
        exchange -> {
          requests.add(JSON.readTree(exchange.getRequestBody()));
          authorization = exchange.getRequestHeaders().getFirst("Authorization");
          ObjectNode reply =
              JSON.createObjectNode().put("type", "message").put("stop_reason", stopReason);
          reply.putArray("content").addObject().put("type", "text").put("text", content);
          reply(exchange, reply.toString());
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  VisionModel ollama() {
    return VisionModels.ollamaBuilder().server(url()).build();
  }

  VisionModel claude() {
    return VisionModels.claudeBuilder()
        .server(url())
        .apiKey(Secret.copyOf("canary-key".toCharArray()))
        .build();
  }

  /** Returns the images of the last request, whichever its format. */
  List<byte[]> images() {
    JsonNode message = requests.get(requests.size() - 1).at("/messages/0");
    var encoded = new ArrayList<>(message.findValuesAsText("data"));
    message.path("images").forEach(image -> encoded.add(image.asText()));
    return encoded.stream().map(Base64.getDecoder()::decode).toList();
  }

  private void reply(HttpExchange exchange, String body) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().flush();
    if (!stallsAfterHeaders) {
      try (var out = exchange.getResponseBody()) {
        out.write((errorPage.isEmpty() ? body : errorPage).getBytes(UTF_8));
      }
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
