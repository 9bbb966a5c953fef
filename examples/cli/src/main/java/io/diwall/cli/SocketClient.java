package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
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

  /** Stays connected until the reply: to the server, hanging up is cancelling. */
  static JsonNode exchange(Path socket, JsonNode request) {
    byte[] line = (request + "\n").getBytes(UTF_8);
    MessageReader.requireFits(line);
    try (SocketChannel server = connect(socket)) {
      Channels.newOutputStream(server).write(line);
      JsonNode reply = MessageReader.parse(Channels.newInputStream(server).readAllBytes());
      if (reply.has("text")) {
        return reply;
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
    if (SocketFile.tooLong(socket)) {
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
