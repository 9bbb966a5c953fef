package io.diwall.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Question;

/** Asks the client's user, by an elicitation. No tool leads here, so the model cannot answer. */
final class McpApprover implements Approver {
  private final McpPeer client;

  McpApprover(McpPeer client) {
    this.client = client;
  }

  @Override
  public boolean approves(Request request) {
    return answer(request).outcome().isApproval();
  }

  @Override
  public Answer answer(Request request) {
    if (!client.showsForms()) {
      throw new DiwallException(
          ErrorCodes.REQUEST_REFUSED, "this MCP client cannot ask its user: it has no elicitation");
    }
    ObjectNode params = Output.object().put("message", request.summary());
    // A client may accept a form without fields by itself.
    ObjectNode schema = params.putObject("requestedSchema").put("type", "object");
    schema
        .putObject("properties")
        .putObject("approve")
        .put("type", "boolean")
        .put("title", request.kind() == Question.Kind.REQUEST ? "Send this request" : "Allow this")
        .put("default", false);
    if (request.offersAlways()) {
      schema
          .withObject("/properties")
          .putObject("always")
          .put("type", "boolean")
          .put("title", "Always, for this secret and origin")
          .put("default", false);
    }
    schema.putArray("required").add("approve");
    JsonNode result = client.ask("elicitation/create", params).path("result");
    if (!result.path("action").asText().equals("accept")
        || !result.at("/content/approve").booleanValue()) {
      return Answer.no();
    }
    return result.at("/content/always").booleanValue() ? Answer.always() : Answer.yes();
  }
}
