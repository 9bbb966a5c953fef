package io.diwall.core.browser.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.impl.Transport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The driver's output on its way to Playwright's client, less the events of one DevTools session.
 *
 * <p>The client delivers events only while it is being called, reads each into memory whole, and
 * waits for the answer to each command. A paused request can wait for none of that, and its event
 * carries its whole body. So those events are read here, as they arrive and as a stream.
 */
public final class DriverTap extends InputStream {
  private static final Gson GSON = new Gson();

  /** Enough of a message to tell whose it is. */
  private static final int HEAD = 160;

  private static final String REPLY = "{\"id\":";

  /** The client numbers its commands upwards, and this class downwards. */
  private static final String OWN_REPLY = REPLY + "-";

  /** These are half of what the browser says of a request, and nobody listens for them. */
  private static final Pattern UNHEARD =
      Pattern.compile(
          "\\{\"guid\":\"[^\"]+\",\"method\":\"event\",\"params\":\\{\"method\":\"Network\\.\\w+ExtraInfo\"");

  /** Takes a message of the driver. It runs on the thread that reads them all. */
  public interface Listener {
    void read(InputStream message) throws IOException;
  }

  private record Diversion(String start, Listener listener) {}

  private final AtomicInteger commands = new AtomicInteger();
  private final AtomicBoolean news = new AtomicBoolean();
  private InputStream driver = nullInputStream();
  private InputStream passing = nullInputStream();
  private volatile @Nullable Transport transport;
  private volatile @Nullable Diversion diversion;
  private volatile @Nullable Diversion second;

  /** Returns the stream that the client must read in place of the driver's. */
  InputStream over(InputStream output) {
    driver = output;
    passing = nullInputStream();
    return this;
  }

  void sendThrough(Transport client) {
    transport = client;
  }

  /** Gives a session's events to {@code listener}, in place of those of the session before. */
  public void divert(CDPSession session, Listener listener) {
    diversion = diversionOf(session, listener);
  }

  /** Does the same for a second session, until the returned action is run. */
  public Runnable alsoDivert(CDPSession session, Listener listener) {
    second = diversionOf(session, listener);
    return () -> second = null;
  }

  private static Diversion diversionOf(CDPSession session, Listener listener) {
    return new Diversion(
        "{\"guid\":\"" + PlaywrightInternals.require().idOf(session) + "\",\"method\":\"event\"",
        listener);
  }

  /**
   * Whether the client has been sent an event since the last time of asking, or the driver has
   * ended.
   */
  public boolean takeNews() {
    return news.getAndSet(false);
  }

  /** Sends a command from any thread, and does not wait for its answer. */
  public void send(CDPSession session, String method, Map<String, ?> params) {
    var message =
        Map.of(
            "id", -1 - (commands.getAndIncrement() & 0x3FFFFFFF),
            "guid", PlaywrightInternals.require().idOf(session),
            "method", "send",
            "params", Map.of("method", method, "params", params),
            "metadata", Map.of("internal", true));
    sendDespiteInterrupt(GSON.toJsonTree(message).getAsJsonObject());
  }

  /** The transport would drop both the message and the interrupt, and a request stay paused. */
  private void sendDespiteInterrupt(JsonObject message) {
    try {
      requireNonNull(transport).send(message);
    } catch (PlaywrightException e) {
      if (!(e.getCause() instanceof InterruptedException)) {
        throw e;
      }
      sendDespiteInterrupt(message);
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = passing.read(buffer, offset, length);
    while (count < 0 && advance()) {
      count = passing.read(buffer, offset, length);
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    driver.close();
  }

  /** Takes the next message, which is its length and then JSON. False at the end. */
  private boolean advance() throws IOException {
    byte[] size = driver.readNBytes(4);
    if (size.length < 4) {
      news.set(true);
      return false;
    }
    int length = ByteBuffer.wrap(size).order(ByteOrder.LITTLE_ENDIAN).getInt();
    byte[] head = driver.readNBytes(Math.min(length, HEAD));
    var rest = new Rest(length - head.length);
    var message = new SequenceInputStream(new ByteArrayInputStream(head), rest);
    String start = new String(head, UTF_8);
    Diversion current =
        Stream.of(diversion, second)
            .filter(one -> one != null && start.startsWith(one.start()))
            .findFirst()
            .orElse(null);
    if (current != null) {
      try {
        current.listener().read(message);
      } catch (IOException | RuntimeException unreadable) {
        // Its request stays paused, and the messages after it must still get through.
      }
    } else if (!start.startsWith(OWN_REPLY) && !UNHEARD.matcher(start).lookingAt()) {
      if (!start.startsWith(REPLY)) {
        news.set(true);
      }
      passing = new SequenceInputStream(new ByteArrayInputStream(size), message);
      return true;
    }
    // A pipe cannot seek.
    rest.skipNBytes(rest.left);
    return true;
  }

  /** What is left of one message. */
  private final class Rest extends InputStream {
    int left;

    Rest(int length) {
      left = length;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = left == 0 ? -1 : driver.read(buffer, offset, Math.min(length, left));
      left -= Math.max(0, count);
      return count;
    }
  }
}
