package io.diwall.core.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.support.Daemon;
import io.diwall.core.support.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Writes to a client, on a thread of its own. So a client that does not read holds up no other
 * client, and cancelling a call cannot interrupt a write, which would close a channel.
 */
final class Client {
  private static final long LAST_WRITES_SECONDS = 5;

  private final OutputStream out;
  private final ScheduledThreadPoolExecutor writer =
      new ScheduledThreadPoolExecutor(
          1, work -> Daemon.of("diwall-mcp-writer", work), new ThreadPoolExecutor.DiscardPolicy());

  Client(OutputStream out) {
    this.out = out;
  }

  void send(JsonNode message) {
    writer.execute(() -> write(message));
  }

  /** Waits for what has been sent so far, so that replies do not pile up unread. */
  void awaitBacklog() {
    if (writer.getQueue().size() > 2 * CallQueue.MAX_WAITING + 10) {
      CompletableFuture.runAsync(() -> {}, writer).join();
    }
  }

  /** Counts the seconds until the reply. No progress follows it, since one thread writes both. */
  void tellProgress(CompletableFuture<?> reply, JsonNode token) {
    var seconds = new AtomicInteger();
    Future<?> ticks =
        writer.scheduleWithFixedDelay(
            () -> {
              if (!reply.isDone()) {
                write(
                    JsonRpc.message(
                        "notifications/progress",
                        Json.object()
                            .put("progress", seconds.incrementAndGet())
                            .set("progressToken", token)));
              }
            },
            1,
            1,
            TimeUnit.SECONDS);
    var unused = reply.whenComplete((sent, failed) -> ticks.cancel(false));
  }

  private void write(JsonNode message) {
    byte[] json = Json.bytes(message);
    byte[] line = Arrays.copyOf(json, json.length + 1);
    line[json.length] = '\n';
    try {
      out.write(line);
      out.flush();
    } catch (IOException clientGone) {
      // Its input ends too, which cancels its calls.
    }
  }

  void close() {
    writer.shutdown();
    try {
      writer.awaitTermination(LAST_WRITES_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
