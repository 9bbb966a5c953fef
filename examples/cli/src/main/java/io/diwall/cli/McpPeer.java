package io.diwall.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** The MCP client, as something to tell and to ask. Thread-safe. */
final class McpPeer {
  private final PrintStream out;
  private final Map<String, CompletableFuture<JsonNode>> asked = new ConcurrentHashMap<>();
  private final AtomicInteger questions = new AtomicInteger();
  private volatile boolean showsForms;

  McpPeer(PrintStream out) {
    this.out = out;
  }

  void declares(JsonNode capabilities) {
    JsonNode elicitation = capabilities.path("elicitation");
    showsForms =
        elicitation.isObject()
            && (elicitation.hasNonNull("form") || !elicitation.hasNonNull("url"));
  }

  boolean showsForms() {
    return showsForms;
  }

  synchronized void send(JsonNode message) {
    out.print(message + "\n");
  }

  /** Checks under the lock of {@link #send}, since no progress may follow the call's reply. */
  synchronized void tellProgress(Future<?> call, JsonNode token, int progress) {
    if (!call.isDone()) {
      ObjectNode params = Output.object().put("progress", progress).set("progressToken", token);
      send(message("notifications/progress", params));
    }
  }

  /** Sends a request and returns its whole response, or an empty object once interrupted. */
  JsonNode ask(String method, ObjectNode params) {
    String id = "diwall-question-" + questions.incrementAndGet();
    var response = new CompletableFuture<JsonNode>();
    asked.put(id, response);
    try {
      send(message(method, params).put("id", id));
      return response.get();
    } catch (InterruptedException | ExecutionException timeIsUp) {
      send(message("notifications/cancelled", Output.object().put("requestId", id)));
      return Output.object();
    } finally {
      asked.remove(id);
    }
  }

  /** An answer that comes too late is dropped. */
  void answers(JsonNode response) {
    Optional.ofNullable(asked.get(response.path("id").asText()))
        .ifPresent(question -> question.complete(response));
  }

  private static ObjectNode message(String method, ObjectNode params) {
    return Output.object().put("jsonrpc", "2.0").put("method", method).set("params", params);
  }
}
