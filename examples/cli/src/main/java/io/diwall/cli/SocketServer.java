package io.diwall.cli;

import io.diwall.ErrorCodes;
import io.diwall.core.McpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Semaphore;

/** Speaks MCP with each client of a socket. */
final class SocketServer {
  private static final int MAX_CLIENTS = 100;

  private final McpServer server;
  private final Semaphore room = new Semaphore(MAX_CLIENTS);

  /** The client is the agent, so nothing that it can send may answer a question for the owner. */
  SocketServer(McpServer server) {
    this.server = server.withoutElicitation();
  }

  /** Serves until the process is stopped. */
  void serve(ServerSocketChannel socket) {
    try {
      while (true) {
        SocketChannel client = socket.accept();
        if (room.tryAcquire()) {
          var thread = new Thread(() -> attend(client), "diwall-client");
          thread.setDaemon(true);
          thread.start();
        } else {
          turnAway(client);
        }
      }
    } catch (ClosedChannelException stopped) {
      // The process is ending.
    } catch (IOException e) {
      throw new Refusal(
          ErrorCodes.INTERNAL, 1, "The socket failed: " + e.getMessage() + ". Start it again.");
    }
  }

  private static void turnAway(SocketChannel client) {
    var reply = Output.object().put("jsonrpc", "2.0");
    reply
        .putObject("error")
        .put("code", -32600)
        .put(
            "message",
            "Failed (%s): %d clients are connected, so this was not done. Wait for their replies."
                .formatted(ErrorCodes.LIMIT_EXCEEDED, MAX_CLIENTS));
    try (client) {
      new ToClient(client).write(SocketClient.line(reply));
    } catch (IOException clientGone) {
      // Nobody is left to tell.
    }
  }

  private void attend(SocketChannel client) {
    try (client) {
      server.serve(Channels.newInputStream(client), new ToClient(client));
    } catch (IOException clientGone) {
      // Nobody is left to tell.
    } finally {
      room.release();
    }
  }

  /** In Java 17 a channel's own stream would wait for the read that is under way. */
  private static final class ToClient extends OutputStream {
    private final SocketChannel client;

    ToClient(SocketChannel client) {
      this.client = client;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length);
      while (rest.hasRemaining()) {
        client.write(rest);
      }
    }
  }
}
