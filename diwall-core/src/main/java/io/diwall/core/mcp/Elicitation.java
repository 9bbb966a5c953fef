package io.diwall.core.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Approver;
import io.diwall.Question;
import io.diwall.core.support.Json;
import java.util.concurrent.CompletableFuture;

/** One question as a form for the client's user, and what comes back. Only one answer counts. */
record Elicitation(Approver.Request question, CompletableFuture<Approver.Answer> answer) {
  static final String METHOD = "elicitation/create";

  Elicitation(Approver.Request question) {
    this(question, new CompletableFuture<>());
  }

  ObjectNode form() {
    ObjectNode params = Json.object().put("message", question.summary());
    ObjectNode schema = params.putObject("requestedSchema").put("type", "object");
    // A client may accept a form without fields by itself.
    ObjectNode fields = schema.putObject("properties");
    fields.set(
        "approve",
        checkbox(question.kind() == Question.Kind.REQUEST ? "Send this request" : "Allow this"));
    if (question.offersAlways()) {
      fields.set("always", checkbox("Always, for this secret and origin"));
    }
    schema.putArray("required").add("approve");
    return params;
  }

  private static ObjectNode checkbox(String title) {
    return Json.object().put("type", "boolean").put("title", title).put("default", false);
  }

  /** Anything but a plain yes is a no. */
  void take(JsonNode result) {
    boolean approved =
        result.path("action").asText().equals("accept")
            && result.at("/content/approve").booleanValue();
    answer.complete(
        !approved
            ? Approver.Answer.no()
            : result.at("/content/always").booleanValue()
                ? Approver.Answer.always()
                : Approver.Answer.yes());
  }
}
