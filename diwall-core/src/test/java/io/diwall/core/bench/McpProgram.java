package io.diwall.core.bench;

import static io.diwall.core.bench.TaskBench.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;

/** An MCP server in a process of its own. */
final class McpProgram implements AutoCloseable {
  private final Process server;
  private final BufferedReader replies;
  private int id;

  McpProgram(ProcessBuilder command) throws IOException {
    server = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    replies = server.inputReader(UTF_8);
    ObjectNode hello = JSON.createObjectNode().put("protocolVersion", "2025-06-18");
    hello.putObject("capabilities");
    hello.putObject("clientInfo").put("name", "bench").put("version", "1");
    request("initialize", hello);
    send(JSON.createObjectNode().put("method", "notifications/initialized"));
  }

  String call(String tool, ObjectNode arguments) throws IOException {
    JsonNode result =
        request(
            "tools/call", JSON.createObjectNode().put("name", tool).set("arguments", arguments));
    Bench.require(!result.path("isError").asBoolean(), result.toString());
    return result.at("/content/0/text").asText();
  }

  private JsonNode request(String method, ObjectNode params) throws IOException {
    send(JSON.createObjectNode().put("id", ++id).put("method", method).set("params", params));
    JsonNode reply;
    do {
      reply = JSON.readTree(replies.readLine());
    } while (reply.path("id").asInt() != id || reply.has("method"));
    return reply.path("result");
  }

  private void send(ObjectNode message) throws IOException {
    server.getOutputStream().write((message.put("jsonrpc", "2.0") + "\n").getBytes(UTF_8));
    server.getOutputStream().flush();
  }

  @Override
  public void close() {
    server.descendants().forEach(ProcessHandle::destroy);
    server.destroy();
  }
}
