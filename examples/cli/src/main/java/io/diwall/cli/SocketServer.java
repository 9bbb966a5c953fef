package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.Toolbox;
import io.diwall.cli.CallQueue.Answer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;

/**
 * Takes one request and gives one reply a connection, each a line of JSON. The client is the agent,
 * so nothing that it can send answers a question for the owner.
 */
final class SocketServer {
  private final CallQueue calls;
  private final Semaphore room = new Semaphore(CallQueue.MAX_WAITING);

  SocketServer(CallQueue calls) {
    this.calls = calls;
  }

  /** Serves until the process is stopped. */
  void serve(ServerSocketChannel socket) {
    try {
      while (true) {
        SocketChannel client = socket.accept();
        if (room.tryAcquire()) {
          Daemons.create("diwall-client", () -> attend(client)).start();
        } else {
          turnAway(client);
        }
      }
    } catch (IOException e) {
      throw new Refusal(
          ErrorCodes.INTERNAL, 1, "The socket failed: " + e.getMessage() + ". Start it again.");
    }
  }

  private static void turnAway(SocketChannel client) {
    try (client) {
      send(
          client,
          Answer.error(
              "Failed (%s): %d clients are connected, so this was not done. Wait for their replies."
                  .formatted(ErrorCodes.LIMIT_EXCEEDED, CallQueue.MAX_WAITING)));
    } catch (IOException clientGone) {
      // Nobody is left to tell.
    }
  }

  private void attend(SocketChannel client) {
    try (client) {
      try {
        JsonNode request = new MessageReader(Channels.newInputStream(client)).next();
        if (request != null) {
          send(client, answer(request, client));
        }
      } catch (MessageReader.TooLong e) {
        send(client, Answer.error(MessageReader.TOO_LONG));
      }
    } catch (IOException | CancellationException clientGone) {
      // Nobody is left to tell.
    } finally {
      room.release();
    }
  }

  private Answer answer(JsonNode request, SocketChannel client) {
    String tool = request.path("tool").asText();
    if (request.path("list").asBoolean()) {
      return list(tool);
    } else if (tool.isEmpty()) {
      return Answer.error("Send one line such as {\"tool\":\"click\",\"arguments\":{\"mark\":3}}.");
    }
    var call = calls.submit(tool, request.path("arguments").toString());
    Daemons.create("diwall-hang-up", () -> cancelOnHangUp(client, call)).start();
    return call.join();
  }

  private Answer list(String name) {
    List<Toolbox.Tool> tools =
        calls.tools().stream().filter(tool -> name.isEmpty() || tool.name().equals(name)).toList();
    return tools.isEmpty()
        ? Answer.error("There is no such tool. Use --list alone to see them all.")
        : new Answer(
            tools.stream().map(Toolbox.Tool::toJson).collect(Collectors.joining("\n")),
            false,
            null);
  }

  private static void cancelOnHangUp(SocketChannel client, Future<?> call) {
    var ignored = ByteBuffer.allocate(1024);
    try {
      while (client.read(ignored) >= 0) {
        ignored.clear();
      }
    } catch (IOException closed) {
      // By us after the reply, when cancelling does nothing, or by the client.
    }
    call.cancel(true);
  }

  /** Not through a stream, which in Java 17 would wait for the read that is under way. */
  private static void send(SocketChannel client, Answer answer) throws IOException {
    var reply = Output.object().put("text", answer.text()).put("isError", answer.isError());
    if (answer.png() != null) {
      reply.put("png", answer.png());
    }
    ByteBuffer line = UTF_8.encode(reply + "\n");
    while (line.hasRemaining()) {
      client.write(line);
    }
  }
}
