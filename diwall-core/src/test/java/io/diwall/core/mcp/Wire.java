package io.diwall.core.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.diwall.core.McpServer;
import io.diwall.core.testing.Evidence;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A client that writes its messages by hand, with single quotes for double ones.
 *
 * <p>With {@code -Dmcp.schemas=FOLDER}, the {@code schema} folder of the specification's
 * repository, what the server sends is also checked against the published schemas.
 */
final class Wire implements AutoCloseable {
  private static final String SCHEMAS = System.getProperty("mcp.schemas");

  private final Pipe requests = Pipe.open();
  private final BufferedReader replies;
  private final Thread serving;
  String version = Dialect.STATELESS;
  String capabilities = "{'elicitation':{}}";

  Wire(McpServer server) throws IOException {
    Pipe back = Pipe.open();
    replies = new BufferedReader(Channels.newReader(back.source(), UTF_8));
    serving =
        new Thread(
            () ->
                server.serve(
                    Channels.newInputStream(requests.source()),
                    Channels.newOutputStream(back.sink())));
    serving.start();
  }

  void agree(String wanted) throws IOException {
    version = wanted;
    if (!wanted.equals(Dialect.STATELESS)) {
      request(0, "initialize", "'protocolVersion':'" + wanted + "','capabilities':" + capabilities);
      assertThat(result(0, "InitializeResult").path("protocolVersion").asText()).isEqualTo(wanted);
    }
  }

  void send(String line) throws IOException {
    Channels.newOutputStream(requests.sink())
        .write((line.replace('\'', '"') + "\n").getBytes(UTF_8));
  }

  void request(int id, String method, String members) throws IOException {
    var params = (ObjectNode) Evidence.json(("{" + members + "}").replace('\'', '"'));
    if (version.equals(Dialect.STATELESS) && !params.has("_meta")) {
      params
          .putObject("_meta")
          .put(Dialect.META + "protocolVersion", version)
          .set(Dialect.META + "clientCapabilities", Evidence.json(capabilities.replace('\'', '"')));
    }
    send("{'jsonrpc':'2.0','id':%d,'method':'%s','params':%s}".formatted(id, method, params));
  }

  JsonNode unchecked() throws IOException {
    return Evidence.json(replies.readLine());
  }

  JsonNode next() throws IOException {
    JsonNode message = unchecked();
    assertThat(breaches(message, "JSONRPCMessage")).as(message.toString()).isEmpty();
    return message;
  }

  JsonNode result(int id, String type) throws IOException {
    JsonNode reply = next();
    assertThat(reply.path("id") + " " + reply.has("result"))
        .as(reply.toString())
        .isEqualTo(id + " true");
    assertThat(breaches(reply.get("result"), type)).as(reply.toString()).isEmpty();
    return reply.get("result");
  }

  int errorCode() throws IOException {
    return next().at("/error/code").asInt();
  }

  private List<?> breaches(JsonNode value, String type) throws IOException {
    if (SCHEMAS == null) {
      return List.of();
    }
    var schema =
        (ObjectNode) Evidence.json(Files.readString(Path.of(SCHEMAS, version, "schema.json")));
    String reference = (schema.has("$defs") ? "#/$defs/" : "#/definitions/") + type;
    schema.putArray("allOf").addObject().put("$ref", reference);
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(schema)
        .validate(value);
  }

  @Override
  public void close() throws IOException {
    requests.sink().close();
    try {
      serving.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
