package io.diwall.core.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Toolbox;
import io.diwall.core.mcp.CallQueue.Answer;
import io.diwall.core.support.Json;
import io.diwall.core.support.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One client's tool calls, and the questions that they lead to. Thread-safe.
 *
 * <p>From 2026-07-28 on, a question ends the client's request, and the answer comes with a repeat
 * of it. The call itself runs once: it is suspended with the page's request still held, and the
 * repeat takes it up. The state that the client carries is a random word that means something only
 * here, for one question and one use.
 */
final class ToolCalls {
  private static final String QUESTION_KEY = "approval";

  /** A suspended call must be stopped before the run gives up on its question and goes on. */
  private static final long MILLIS_BEFORE_EXPIRY = 2_000;

  private static final Answer UNANSWERED =
      Answer.error(
          "Failed (%s): the question was not answered in time, so it was refused and the call was stopped. Any steps before it were taken. Call observe to see the page."
              .formatted(ErrorCodes.NOT_APPROVED));

  /** A request of the client that waits for its reply. */
  private record Waiting(JsonNode id, CompletableFuture<JsonNode> reply) {}

  private record Suspension(Call call, Elicitation shown) {}

  private static final class Call {
    final String tool;
    final JsonNode arguments;
    final CompletableFuture<Answer> answer = new CompletableFuture<>();
    Dialect dialect = Dialect.UNKNOWN;

    /** Null once it has been replied to, and while it is suspended. */
    @Nullable Waiting request;

    Call(String tool, JsonNode arguments) {
      this.tool = tool;
      this.arguments = arguments;
    }
  }

  private final CallQueue queue;
  private final Client client;
  private final Consumer<ToolCalls> onStart;
  private final Set<Call> unfinished = new LinkedHashSet<>();
  private final Map<JsonNode, Call> byRequest = new HashMap<>();
  private final Map<String, Suspension> byState = new LinkedHashMap<>();
  private final Map<String, Elicitation> sent = new HashMap<>();

  /** The call that runs, or else that ran last. */
  private @Nullable Call latest;

  /** A question that has to travel as the result of a call. */
  private @Nullable Elicitation open;

  private boolean closed;

  ToolCalls(CallQueue queue, Client client, Consumer<ToolCalls> onStart) {
    this.queue = queue;
    this.client = client;
    this.onStart = onStart;
  }

  synchronized CompletableFuture<JsonNode> call(JsonNode id, JsonNode params, Dialect dialect) {
    String tool = params.path("name").asText();
    List<String> names = queue.tools().stream().map(Toolbox.Tool::name).toList();
    if (!names.contains(tool)) {
      return refuse(
          id,
          JsonRpc.INVALID_PARAMS,
          "Unknown tool. The tools are: " + String.join(", ", names) + ".");
    } else if (byRequest.containsKey(id)) {
      return refuse(id, JsonRpc.INVALID_REQUEST, "A call with this id is under way. Use a new id.");
    } else if (params.hasNonNull("requestState") || !params.path("inputResponses").isEmpty()) {
      return resume(id, params, dialect);
    }
    // The toolbox checks the arguments: it says what to correct, and never quotes a value.
    var call = new Call(tool, argumentsOf(params));
    CompletableFuture<JsonNode> reply = attach(call, id, params, dialect);
    unfinished.add(call);
    var unused = call.answer.whenComplete((answer, cancelled) -> replyIfDue(call));
    queue.submit(
        new CallQueue.Call(tool, call.arguments.toString(), () -> begin(call), call.answer));
    return reply;
  }

  private static JsonNode argumentsOf(JsonNode params) {
    return params.hasNonNull("arguments") ? params.get("arguments") : Json.object();
  }

  private CompletableFuture<JsonNode> resume(JsonNode id, JsonNode params, Dialect dialect) {
    String state = params.path("requestState").asText();
    Suspension suspension = byState.get(state);
    if (suspension == null
        || !dialect.isStateless()
        || !suspension.call().tool.equals(params.path("name").asText())
        || !Json.same(suspension.call().arguments, argumentsOf(params))) {
      return refuse(
          id,
          JsonRpc.INVALID_PARAMS,
          "This requestState is missing, used up or not this call's, so nothing was done.");
    }
    byState.remove(state);
    CompletableFuture<JsonNode> reply = attach(suspension.call(), id, params, dialect);
    JsonNode response = params.path("inputResponses").path(QUESTION_KEY);
    if (response.isObject()) {
      suspension.shown().take(response);
    }
    replyIfDue(suspension.call());
    return reply;
  }

  private CompletableFuture<JsonNode> attach(
      Call call, JsonNode id, JsonNode params, Dialect dialect) {
    var reply = new CompletableFuture<JsonNode>();
    call.request = new Waiting(id, reply);
    call.dialect = dialect;
    byRequest.put(id, call);
    JsonNode token = params.at("/_meta/progressToken");
    if (JsonRpc.isId(token)) {
      client.tellProgress(reply, token);
    }
    return reply;
  }

  /** A question that came up between two calls goes out with the next. */
  private synchronized void begin(Call call) {
    latest = call;
    onStart.accept(this);
    replyIfDue(call);
  }

  private synchronized void replyIfDue(Call call) {
    if (call.answer.isDone()) {
      unfinished.remove(call);
    }
    Waiting request = call.request;
    if (request == null) {
      return;
    }
    JsonNode reply;
    if (call.answer.isCancelled()) {
      reply = JsonRpc.NO_REPLY;
    } else if (call.answer.isDone()) {
      reply = call.dialect.result(request.id(), content(call.answer.join()));
    } else if (call.equals(latest) && open != null && !open.answer().isDone()) {
      if (!call.dialect.isStateless() || !call.dialect.showsForms()) {
        open.answer().completeExceptionally(cannotAsk());
        return;
      }
      reply = call.dialect.result(request.id(), suspend(call, open));
    } else {
      return;
    }
    call.request = null;
    byRequest.remove(request.id());
    request.reply().complete(reply);
  }

  private ObjectNode suspend(Call call, Elicitation question) {
    if (byState.size() >= CallQueue.MAX_WAITING) {
      byState.remove(byState.keySet().iterator().next());
    }
    String state = Tokens.next();
    byState.put(state, new Suspension(call, question));
    ObjectNode result =
        Json.object().put("resultType", "input_required").put("requestState", state);
    result
        .putObject("inputRequests")
        .putObject(QUESTION_KEY)
        .put("method", Elicitation.METHOD)
        .set("params", question.form().put("mode", "form"));
    return result;
  }

  /** Asks the client's user. No tool leads here, so the model cannot answer. */
  Approver.Answer ask(Approver.Request request) {
    var question = new Elicitation(request);
    Optional<String> id = put(question);
    try {
      if (id.isEmpty()) {
        stopIfAbandoned(question);
      }
      return question.answer().get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof DiwallException why ? why : cannotAsk();
    } catch (InterruptedException timeIsUpOrAnsweredElsewhere) {
      Thread.currentThread().interrupt();
      return Approver.Answer.no();
    } finally {
      withdraw(question, id);
    }
  }

  /** Returns the id of the request that asks, in the versions where a server sends one. */
  private synchronized Optional<String> put(Elicitation question) {
    if (closed || latest == null || !latest.dialect.showsForms()) {
      throw cannotAsk();
    } else if (latest.dialect.isStateless()) {
      open = question;
      replyIfDue(latest);
      return Optional.empty();
    }
    String id = "diwall-question-" + Tokens.next();
    sent.put(id, question);
    client.send(JsonRpc.message(Elicitation.METHOD, question.form()).put("id", id));
    return Optional.of(id);
  }

  /** A client cannot cancel a suspended call: when its user presses stop, it just never returns. */
  private void stopIfAbandoned(Elicitation question)
      throws ExecutionException, InterruptedException {
    long left = Duration.between(Instant.now(), question.question().expires()).toMillis();
    try {
      question.answer().get(left - Math.min(MILLIS_BEFORE_EXPIRY, left / 4), TimeUnit.MILLISECONDS);
    } catch (TimeoutException unanswered) {
      synchronized (this) {
        if (!question.answer().isDone() && latest != null && latest.request == null) {
          latest.answer.complete(UNANSWERED);
        }
        question
            .answer()
            .completeExceptionally(
                new DiwallException(ErrorCodes.NOT_APPROVED, "the approver did not answer"));
      }
    }
  }

  private synchronized void withdraw(Elicitation question, Optional<String> id) {
    id.ifPresent(sent::remove);
    if (question.answer().cancel(false) && id.isPresent()) {
      client.send(
          JsonRpc.message("notifications/cancelled", Json.object().put("requestId", id.get())));
    }
  }

  /** Takes the response to a question. One that comes too late, or unasked, is dropped. */
  synchronized void answered(JsonNode response) {
    Optional.ofNullable(sent.get(response.path("id").asText()))
        .ifPresent(question -> question.take(response.path("result")));
  }

  synchronized void cancel(JsonNode id) {
    Optional.ofNullable(byRequest.get(id)).ifPresent(call -> call.answer.cancel(false));
  }

  /** The last call is cancelled first, so that none starts in the place of the one that runs. */
  synchronized void close() {
    closed = true;
    var calls = new ArrayList<>(unfinished);
    Collections.reverse(calls);
    calls.forEach(call -> call.answer.cancel(false));
    var questions = new ArrayList<>(sent.values());
    Optional.ofNullable(open).ifPresent(questions::add);
    questions.forEach(question -> question.answer().completeExceptionally(cannotAsk()));
  }

  private synchronized DiwallException cannotAsk() {
    return new DiwallException(
        ErrorCodes.REQUEST_REFUSED,
        closed
            ? "the MCP client has gone"
            : "this MCP client cannot ask its user: it has no elicitation");
  }

  private static CompletableFuture<JsonNode> refuse(JsonNode id, int code, String message) {
    return completedFuture(JsonRpc.error(id, code, message));
  }

  private static ObjectNode content(Answer answer) {
    ObjectNode result = Json.object();
    ArrayNode content = result.putArray("content");
    content.addObject().put("type", "text").put("text", answer.text());
    if (answer.png() != null) {
      content
          .addObject()
          .put("type", "image")
          .put("data", answer.png())
          .put("mimeType", "image/png");
    }
    return result.put("isError", answer.isError());
  }
}
