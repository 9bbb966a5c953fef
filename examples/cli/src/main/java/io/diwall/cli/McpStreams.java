package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Standard input and output as the MCP SDK gets them. Left to itself, the SDK stops reading for
 * good at a line that is no message, drops the last reply when the input ends, and does not tell
 * that it has ended. Nor does it read during a tool call, which may wait for the client's answer.
 */
final class McpStreams {
  private static final long LAST_REPLY_SECONDS = 2;
  private static final int MAX_UNREAD = 1_000;
  private static final String QUESTION = "diwall-question-";
  private static final String END = "";

  final InputStream input = new Messages();
  final OutputStream output = new Replies();

  private final McpJsonMapper mapper;
  private final BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Semaphore replies = new Semaphore(0);
  private final BlockingQueue<String> unread = new LinkedBlockingQueue<>(MAX_UNREAD);
  private final Map<String, CompletableFuture<JsonNode>> asked = new ConcurrentHashMap<>();
  private final AtomicInteger questions = new AtomicInteger();
  private volatile boolean inputEnded;
  private int requests;

  McpStreams(McpJsonMapper mapper) {
    this.mapper = mapper;
    var reader = new Thread(this::readAhead, "diwall-mcp-input");
    reader.setDaemon(true);
    reader.start();
  }

  /** Sends the client a request, and returns its whole response; nothing if there is none. */
  JsonNode ask(String method, ObjectNode params) {
    String id = QUESTION + questions.incrementAndGet();
    var response = new CompletableFuture<JsonNode>();
    asked.put(id, response);
    try {
      send(message(method, params).put("id", id));
      return inputEnded ? Output.object() : response.get();
    } catch (InterruptedException | ExecutionException timeIsUp) {
      send(message("notifications/cancelled", Output.object().put("requestId", id)));
      return Output.object();
    } finally {
      asked.remove(id);
    }
  }

  private static ObjectNode message(String method, ObjectNode params) {
    return Output.object().put("jsonrpc", "2.0").put("method", method).set("params", params);
  }

  private void send(ObjectNode message) {
    synchronized (output) { // The SDK holds this lock while it writes a message.
      Output.OUT.print(message + "\n");
    }
  }

  private void readAhead() {
    try {
      for (String line = nextLine(); line != null; line = nextLine()) {
        if (!line.isBlank() && !takeAnswer(line)) {
          unread.put(line);
        }
      }
      inputEnded = true;
      asked.values().forEach(response -> response.complete(Output.object()));
      unread.put(END);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private @Nullable String nextLine() {
    try {
      return lines.readLine();
    } catch (IOException clientGone) {
      return null;
    }
  }

  /** An answer that comes too late is dropped. */
  private boolean takeAnswer(String line) {
    try {
      JsonNode message = line.contains(QUESTION) ? Output.parse(line) : Output.object();
      String id = message.path("id").asText();
      if (message.has("method") || !id.startsWith(QUESTION)) {
        return false;
      }
      Optional.ofNullable(asked.get(id)).ifPresent(response -> response.complete(message));
      return true;
    } catch (IllegalStateException notJson) {
      return false;
    }
  }

  /** Returns when the client has closed standard input. */
  void awaitEnd() throws InterruptedException {
    ended.await();
  }

  /** Returns no bytes at the end of the input. */
  private byte[] nextMessage() {
    try {
      for (String line = unread.take(); !line.equals(END); line = unread.take()) {
        if (admit(line)) {
          return (line + "\n").getBytes(UTF_8);
        }
      }
      var unused = replies.tryAcquire(requests, LAST_REPLY_SECONDS, TimeUnit.SECONDS);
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
      send(reply);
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

    /** The SDK flushes once a message, and it sends nothing but replies. */
    @Override
    public void flush() {
      Output.OUT.flush();
      replies.release();
    }
  }
}
