package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;
import io.diwall.core.McpServer;
import io.diwall.core.PrivateSocket;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The other end of {@link SocketServer}. */
final class SocketClient {
  private SocketClient() {}

  static byte[] line(JsonNode message) {
    return (message + "\n").getBytes(UTF_8);
  }

  static void requireFits(byte[] message) {
    if (message.length > McpServer.MAX_MESSAGE_BYTES) {
      throw new Refusal(
          ErrorCodes.LIMIT_EXCEEDED,
          2,
          "A call has %d MiB at most, so nothing was done. Send less at a time."
              .formatted(McpServer.MAX_MESSAGE_BYTES >> 20));
    }
  }

  /** Stays connected until the response: to the server, hanging up is cancelling. */
  static JsonNode exchange(Path socket, String method, ObjectNode params) {
    params
        .putObject("_meta")
        .put("io.modelcontextprotocol/protocolVersion", "2026-07-28")
        .putObject("io.modelcontextprotocol/clientCapabilities");
    ObjectNode request = Output.object().put("jsonrpc", "2.0").put("id", 1).put("method", method);
    byte[] line = line(request.set("params", params));
    requireFits(line);
    try (SocketChannel server = connect(socket)) {
      Channels.newOutputStream(server).write(line);
      String reply = new BufferedReader(Channels.newReader(server, UTF_8)).readLine();
      JsonNode response = new ObjectMapper().readTree(reply == null ? "" : reply);
      if (response.has("result") || response.has("error")) {
        return response;
      }
    } catch (IOException serverGone) {
      // The same to the user as no reply.
    }
    throw noServer(
        "The server at "
            + socket
            + " hung up without a reply. The call may have run: its journal says which steps did.");
  }

  private static SocketChannel connect(Path socket) {
    String start = " Start one with: diwall serve --socket " + socket;
    if (socket.toString().getBytes(UTF_8).length > PrivateSocket.MAX_PATH_BYTES) {
      throw noServer("The path " + socket + " is too long for a socket. Give a relative one.");
    }
    try {
      return SocketChannel.open(UnixDomainSocketAddress.of(socket));
    } catch (IOException e) {
      if (Files.notExists(socket)) {
        throw noServer("There is no server at " + socket + "." + start);
      } else if (Files.isRegularFile(socket) || Files.isDirectory(socket)) {
        throw noServer(socket + " is not a socket. Give the path that diwall serve was given.");
      } else if (e instanceof ConnectException) {
        throw noServer("The socket " + socket + " is stale: its server has ended." + start);
      }
      throw noServer(
          "This user may not use "
              + socket
              + ". Its owner must start the server with --group and a group of yours, in a folder"
              + " that you can enter.");
    }
  }

  private static Refusal noServer(String message) {
    return new Refusal(ErrorCodes.BROWSER_MISSING, 3, message);
  }
}
