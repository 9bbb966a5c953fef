package io.diwall.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;

/** Asks the client's user, by an elicitation. No tool leads here, so the model cannot answer. */
final class McpApprover implements Approver {
  private final McpPeer client;

  McpApprover(McpPeer client) {
    this.client = client;
  }

  @Override
  public boolean approves(Request request) {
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
        .put("title", "Send this request")
        .put("default", false);
    schema.putArray("required").add("approve");
    JsonNode result = client.ask("elicitation/create", params).path("result");
    return result.path("action").asText().equals("accept")
        && result.at("/content/approve").booleanValue();
  }
}
