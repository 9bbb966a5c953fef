package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Standard input and output as the MCP SDK gets them. Left to itself, the SDK stops reading for
 * good at a line that is no message, drops the last reply when the input ends, and does not tell
 * that it has ended.
 */
final class McpStreams {
  private static final long LAST_REPLY_SECONDS = 2;

  final InputStream input = new Messages();
  final OutputStream output = new Replies();

  private final McpJsonMapper mapper;
  private final BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Semaphore replies = new Semaphore(0);
  private int requests;

  McpStreams(McpJsonMapper mapper) {
    this.mapper = mapper;
  }

  /** Returns when the client has closed standard input. */
  void awaitEnd() throws InterruptedException {
    ended.await();
  }

  /** Returns no bytes at the end of the input. */
  private byte[] nextMessage() {
    try {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.isBlank() && admit(line)) {
          return (line + "\n").getBytes(UTF_8);
        }
      }
      var unused = replies.tryAcquire(requests, LAST_REPLY_SECONDS, TimeUnit.SECONDS);
    } catch (IOException clientGone) {
      // The same as the end of its input.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    ended.countDown();
    return new byte[0];
  }

  /** The error does not quote the line, which may hold a secret. */
  private boolean admit(String line) {
    try {
      if (McpSchema.deserializeJsonRpcMessage(mapper, line) instanceof McpSchema.JSONRPCRequest) {
        requests++;
      }
      return true;
    } catch (IOException | RuntimeException e) {
      var reply = Output.object().put("jsonrpc", "2.0").putNull("id");
      reply
          .putObject("error")
          .put(
              "code",
              e instanceof JsonParseException
                  ? McpSchema.ErrorCodes.PARSE_ERROR
                  : McpSchema.ErrorCodes.INVALID_REQUEST)
          .put("message", "Send one JSON-RPC message a line.");
      synchronized (output) { // The SDK holds this lock while it writes a message.
        Output.OUT.print(reply + "\n");
      }
      return false;
    }
  }

  private final class Messages extends InputStream {
    private ByteArrayInputStream message = new ByteArrayInputStream(new byte[0]);

    @Override
    public int read() {
      return current().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      return current().read(buffer, offset, length);
    }

    private ByteArrayInputStream current() {
      if (message.available() == 0) {
        message = new ByteArrayInputStream(nextMessage());
      }
      return message;
    }
  }

  private final class Replies extends OutputStream {
    @Override
    public void write(int value) {
      Output.OUT.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      Output.OUT.write(bytes, offset, length);
    }

    /** The SDK flushes once a message, and this server sends nothing but replies. */
    @Override
    public void flush() {
      Output.OUT.flush();
      replies.release();
    }
  }
}
