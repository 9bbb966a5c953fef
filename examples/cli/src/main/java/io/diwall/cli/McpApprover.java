package io.diwall.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import org.jspecify.annotations.Nullable;

/** Asks the client's user, by an elicitation. No tool leads here, so the model cannot answer. */
final class McpApprover implements Approver {
  private volatile @Nullable McpStreams client;

  /** Notes a client, if it can show a form. */
  void meet(McpStreams streams, @Nullable ClientCapabilities capabilities) {
    var elicitation = capabilities == null ? null : capabilities.elicitation();
    client =
        elicitation != null && (elicitation.form() != null || elicitation.url() == null)
            ? streams
            : null;
  }

  @Override
  public boolean approves(Request request) {
    McpStreams streams = client;
    if (streams == null) {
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
    JsonNode result = streams.ask("elicitation/create", params).path("result");
    return result.path("action").asText().equals("accept")
        && result.at("/content/approve").booleanValue();
  }
}
