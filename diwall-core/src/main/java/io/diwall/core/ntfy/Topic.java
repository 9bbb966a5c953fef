package io.diwall.core.ntfy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.Secret;
import io.diwall.internal.Urls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One topic on one server. Whoever knows its name can read it, so no message here names it. */
final class Topic {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern NAME = Pattern.compile("[-_A-Za-z0-9]{1,64}");
  private static final Duration REQUEST_LIMIT = Duration.ofSeconds(10);
  private static final int ATTEMPTS = 3;
  private static final int MAX_LINE_BYTES = 65_536;

  /** Past its rate limit ntfy accepts one request every 5 seconds, and sends no Retry-After. */
  private static final Duration REFILL = Duration.ofMillis(5_200);

  // From 4,096 bytes ntfy makes a text an attachment, and it reads 8,192 bytes of JSON at most.
  private static final int MAX_TEXT_BYTES = 3_500;
  private static final int MAX_TITLE_BYTES = 250;

  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(REQUEST_LIMIT)
          .build();

  /** A message as the server recorded it; {@code time} is in seconds, on the server's clock. */
  record Posted(String id, long time, String text) {}

  /** A failure that may be over at the next try. */
  static final class Unavailable extends Exception {
    private static final long serialVersionUID = 1L;

    private final boolean rateLimited;

    private Unavailable(String reason) {
      this(reason, false);
    }

    private Unavailable(String reason, boolean rateLimited) {
      super(reason);
      this.rateLimited = rateLimited;
    }
  }

  private final String origin;
  private final URI root;
  private final String name;
  private final @Nullable Secret token;

  Topic(String server, String name, @Nullable Secret token) {
    this.origin = Urls.origin(server);
    this.name = name;
    this.token = token;
    if (!NAME.matcher(name).matches()) {
      throw failed("An ntfy topic has 1 to 64 letters, digits, - or _. This one does not.");
    }
    try {
      root = new URI(Urls.withoutQuery(server.strip()).replaceFirst("/*$", "/"));
      HttpRequest.newBuilder(root);
    } catch (URISyntaxException | IllegalArgumentException quotesTheUrl) {
      throw failed("The ntfy server's address is not valid. Write it like https://ntfy.example.");
    }
    if (token != null
        && !CharBuffer.wrap(token.insecureReveal()).chars().allMatch(c -> c > ' ' && c < 127)) {
      throw failed("The ntfy access token has a space or a non-ASCII character. Copy it again.");
    }
    if (token != null && origin.startsWith("http:") && !Urls.isLoopback(origin)) {
      throw failed("An access token is not sent unencrypted to " + origin + ". Use https://.");
    }
  }

  static Topic at(String topicUrl, @Nullable Secret token) {
    Urls.origin(topicUrl);
    String url = topicUrl.strip().replaceFirst("/+$", "");
    int slash = url.lastIndexOf('/');
    if (slash < "https://".length() || url.contains("?") || url.contains("#")) {
      throw new DiwallException(
          ErrorCodes.NTFY_FAILED,
          "An ntfy URL ends with the topic and has no query, like https://ntfy.example/my-topic.");
    }
    return new Topic(url.substring(0, slash), url.substring(slash + 1), token);
  }

  String url() {
    return root + name;
  }

  String origin() {
    return origin;
  }

  /** Posts JSON, since headers cannot carry every character. Tries three times at most. */
  Posted publish(Notifier.Message message, List<String> tags, Duration limit) {
    return publish(message, tags, List.of(), limit);
  }

  Posted publish(
      Notifier.Message message, List<String> tags, List<ObjectNode> buttons, Duration limit) {
    ObjectNode body =
        JSON.createObjectNode()
            .put("topic", name)
            .put("title", cut(message.title().replaceAll("\\s+", " "), MAX_TITLE_BYTES))
            .put("message", cut(message.text(), MAX_TEXT_BYTES))
            .put("priority", message.urgent() ? 4 : 3);
    tags.forEach(body.putArray("tags")::add);
    if (!buttons.isEmpty()) {
      body.putArray("actions").addAll(buttons);
    }
    var request =
        HttpRequest.newBuilder(root)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
    long deadline = System.nanoTime() + limit.toNanos();
    for (int attempt = 1; ; attempt++) {
      Unavailable outage;
      try {
        Duration left =
            Duration.ofNanos(Math.min(deadline - System.nanoTime(), REQUEST_LIMIT.toNanos()));
        return exchange(request, left, posted -> true).orElseThrow(this::notNtfy);
      } catch (TimeoutException e) {
        outage = new Unavailable("did not answer in time");
      } catch (Unavailable e) {
        outage = e;
      }
      Duration pause = outage.rateLimited ? REFILL : Duration.ofMillis(400L * attempt);
      if (attempt == ATTEMPTS || System.nanoTime() + pause.toNanos() >= deadline) {
        throw unavailable(outage);
      }
      sleep(pause);
    }
  }

  /**
   * Follows the topic from that second on, until a message is wanted, the time is up or the server
   * hangs up.
   */
  Optional<Posted> subscribe(long since, Duration limit, Predicate<Posted> wanted)
      throws Unavailable {
    try {
      return exchange(
          HttpRequest.newBuilder(URI.create(root + name + "/json?since=" + since)), limit, wanted);
    } catch (TimeoutException nothingCame) {
      return Optional.empty();
    }
  }

  DiwallException unavailable(Unavailable why) {
    return failed(
        "The ntfy server at " + origin + " " + why.getMessage() + ". Check that it is running.");
  }

  static void sleep(Duration pause) {
    try {
      TimeUnit.NANOSECONDS.sleep(pause.toNanos());
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /**
   * Returns the first wanted message of the answer. A request's own timeout would cover only
   * headers.
   */
  private Optional<Posted> exchange(
      HttpRequest.Builder builder, Duration limit, Predicate<Posted> wanted)
      throws Unavailable, TimeoutException {
    if (token != null) {
      builder.setHeader("Authorization", "Bearer " + new String(token.insecureReveal()));
    }
    long deadline = System.nanoTime() + limit.toNanos();
    var pending = HTTP.sendAsync(builder.build(), HttpResponse.BodyHandlers.ofInputStream());
    try {
      HttpResponse<InputStream> response = pending.get(limit.toNanos(), TimeUnit.NANOSECONDS);
      try (InputStream body = response.body()) {
        requireOk(response.statusCode());
        var reading = new FutureTask<>(() -> firstWanted(body, wanted));
        var thread = new Thread(reading, "diwall-ntfy");
        thread.setDaemon(true);
        thread.start();
        return reading.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      throw interrupted();
    } catch (ExecutionException | IOException e) {
      if (e.getCause() instanceof DiwallException known) {
        throw known;
      }
      throw new Unavailable(
          e.getCause() instanceof javax.net.ssl.SSLException
              ? "could not be reached over TLS with a trusted certificate"
              : "could not be reached");
    } finally {
      pending.cancel(true);
    }
  }

  private void requireOk(int status) throws Unavailable {
    if (status == 200) {
      return;
    }
    if (status == 429 || status >= 500) {
      throw new Unavailable("answered HTTP " + status, status == 429);
    }
    throw failed(
        "The ntfy server at "
            + origin
            + " answered HTTP "
            + status
            + ". "
            + (status == 401 || status == 403
                ? "Check the access token and the topic's permissions."
                : "Check its address, and that the topic's name is not a reserved one."));
  }

  private Optional<Posted> firstWanted(InputStream body, Predicate<Posted> wanted)
      throws IOException {
    var line = new ByteArrayOutputStream();
    for (int next = 0; next >= 0; ) {
      next = body.read();
      if (next >= 0 && next != '\n') {
        line.write(next);
        if (line.size() > MAX_LINE_BYTES) {
          throw new DiwallException(
              ErrorCodes.LIMIT_EXCEEDED,
              "The server at " + origin + " sent a message of more than 64 KB. Check its address.");
        }
      } else {
        Optional<Posted> message = parse(line.toString(UTF_8)).filter(wanted);
        if (message.isPresent()) {
          return message;
        }
        line.reset();
      }
    }
    return Optional.empty();
  }

  private Optional<Posted> parse(String line) {
    try {
      return Optional.of(JSON.readTree(line))
          .filter(event -> event.path("event").asText().equals("message"))
          .map(
              event ->
                  new Posted(
                      event.path("id").asText(),
                      event.path("time").asLong(),
                      event.path("message").asText()));
    } catch (JsonProcessingException e) {
      throw notNtfy();
    }
  }

  /** Cuts between characters, counting two bytes for those that JSON escapes. */
  private static String cut(String text, int maxBytes) {
    var kept = new StringBuilder();
    int bytes = 0;
    for (int c : text.replaceAll("[\\p{Cntrl}&&[^\n]]", " ").codePoints().toArray()) {
      bytes += "\"\\\n".indexOf(c) >= 0 ? 2 : Character.toString(c).getBytes(UTF_8).length;
      if (bytes > maxBytes) {
        return kept + "…";
      }
      kept.appendCodePoint(c);
    }
    return kept.toString();
  }

  private DiwallException notNtfy() {
    return failed("The server at " + origin + " does not answer like ntfy. Check its address.");
  }

  private static DiwallException interrupted() {
    Thread.currentThread().interrupt();
    return new DiwallException(ErrorCodes.INTERRUPTED, "Interrupted while waiting for ntfy.");
  }

  private static DiwallException failed(String message) {
    return new DiwallException(ErrorCodes.NTFY_FAILED, message);
  }
}
